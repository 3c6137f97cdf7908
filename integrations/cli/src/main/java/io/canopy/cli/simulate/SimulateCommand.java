package io.canopy.cli.simulate;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.canopy.cli.option.MergeOptions;
import io.canopy.cli.option.TypedFileOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.JsonLine;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.routing.Budget;
import io.canopy.routing.RouterNetwork;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Statistics;
import io.canopy.routing.Structure;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "simulate",
    description = {
      "Runs a script on a network of routing tables, and prints who gets each event.",
      "Nothing is merged unless an option says so. Imperfect merging tolerates 10%% by default."
    },
    footer = "%nExample:%n  canopy simulate --merge perfect docs/examples/network.txt")
public final class SimulateCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCRIPT",
      description =
          "Lines such as 'link A B', 'subscribe alice@B: x > 1', 'publish A: {\"x\": 2}'.")
  private String file = "";

  @Option(
      names = "--structure",
      paramLabel = "NAME",
      converter = StructureName.class,
      description = "poset, forest (default), balanced-forest or non-redundant-forest.")
  private @Nullable Structure structure;

  @Mixin private MergeOptions merge = new MergeOptions(MergeOptions.Mode.NONE);
  @Mixin private TypedFileOptions typed = new TypedFileOptions();

  private final Terminal terminal;
  private long events;
  private long deliveries;

  public SimulateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    RoutingTable.Builder<RouterNetwork.Endpoint> tables = RoutingTable.builder();
    tables.merging(merge.merging(Budget.UNLIMITED));
    if (structure != null) {
      tables.structure(structure);
    }
    List<ScriptStep> steps = Script.read(terminal, file, typed);
    tables.advertisements(steps.stream().anyMatch(ScriptStep.Advertisement.class::isInstance));
    RouterNetwork network = RouterNetwork.of(tables);
    for (ScriptStep step : steps) {
      run(step, network);
    }
    terminal.finish(summary(network));
    return ExitCode.OK;
  }

  private void run(ScriptStep step, RouterNetwork network) throws IOException {
    if (step instanceof ScriptStep.Link link) {
      if (link.adds()) {
        network.link(link.a(), link.b());
      } else {
        network.unlink(link.a(), link.b());
      }
    } else if (step instanceof ScriptStep.Subscription change) {
      if (change.adds()) {
        network.subscribe(change.router(), change.client(), change.filter());
      } else {
        network.unsubscribe(change.router(), change.client(), change.filter());
      }
    } else if (step instanceof ScriptStep.Advertisement change) {
      if (change.adds()) {
        network.advertise(change.router(), change.client(), change.filter());
      } else {
        network.unadvertise(change.router(), change.client(), change.filter());
      }
    } else if (step instanceof ScriptStep.Publication publication) {
      print(network.publish(publication.router(), publication.event()));
    }
  }

  private void print(RouterNetwork.Journey journey) throws IOException {
    deliveries += journey.clients().size();
    terminal.print(
        JsonLine.of(
            json -> {
              json.writeNumberField("event", ++events);
              json.writeArrayFieldStart("matches");
              for (String client : journey.clients()) {
                json.writeString(client);
              }
              json.writeEndArray();
              json.writeNumberField("hops", journey.hops());
            }));
  }

  private String summary(RouterNetwork network) {
    List<Statistics> tables =
        network.tables().values().stream().map(RoutingTable::statistics).toList();
    RouterNetwork.Totals totals = network.totals();
    return String.format(
        Locale.ROOT,
        "%s: %s in all tables, %,d in the largest, %,d forwarded%n%s of %s as text, %,d encoded%n%s: %s, %s, %s",
        Wording.count(tables.size(), "router"),
        Wording.count(tables.stream().mapToLong(Statistics::subscriptions).sum(), "filter"),
        tables.stream().mapToInt(Statistics::subscriptions).max().orElse(0),
        tables.stream().mapToLong(Statistics::forwarded).sum(),
        Wording.count(totals.controlMessages(), "control message"),
        Wording.count(totals.controlBytes(), "byte"),
        network.encodedBytes(),
        Wording.count(events, "event"),
        Wording.count(deliveries, "journey", "deliveries"),
        Wording.count(totals.hops(), "hop"),
        Wording.count(totals.falsePositiveHops(), "false-positive hop"));
  }

  /** Reads a structure's name, written with hyphens. */
  static final class StructureName implements ITypeConverter<Structure> {
    @Override
    public Structure convert(String text) {
      for (Structure structure : Structure.values()) {
        if (Ascii.equalsIgnoreCase(Wording.constant(structure), text)) {
          return structure;
        }
      }
      String known = Stream.of(Structure.values()).map(Wording::constant).collect(joining(", "));
      throw new TypeConversionException("'" + text + "' is no structure; they are " + known);
    }
  }
}
