package io.canopy.cli.thin;

import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.option.LimitOptions;
import io.canopy.cli.option.TypedFileOptions;
import io.canopy.cli.route.RouteOutput;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.Strategy;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.defaults.UsualBatch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "thin",
    description = "Serves a group of applications from the fewest tuples of a stream.",
    footer = {
      "%nA specification is one of these, and then [BY key] [TIME attribute] [WHERE selector]:",
      "  DC1(attribute, delta, slack)             a value has changed by delta",
      "  DC2(attribute, delta, slack)             its trend has",
      "  DC3(attribute, ..., delta, slack)        the average has",
      "  EUCLIDEAN(attribute, ..., delta, slack)  the point has moved by delta",
      "  SS(attribute, interval, threshold, high percent, low percent)  a sample of each interval",
      "%nExample:%n  canopy thin docs/examples/needs.txt docs/examples/tank.csv"
    })
public final class ThinCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "SPECS",
      description = "A file with lines such as 'slow: DC1(temperature, 0.5, 0.2)'.")
  private String file = "";

  @Parameters(
      index = "1..*",
      paramLabel = "EVENTS",
      description = "The stream, in files as for route. None or - is standard input.")
  private List<String> eventFiles = new ArrayList<>();

  @Option(
      names = "--batch",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most tuples that are held back (default: ${DEFAULT-VALUE}).")
  private int batch = UsualBatch.TUPLES;

  @Option(
      names = "--latency",
      paramLabel = "MILLIS",
      converter = LimitOptions.Positive.class,
      description = "Longest that a tuple is held back, for a live stream (default: no bound).")
  private @Nullable Integer latency;

  @Option(
      names = "--self-interested",
      description = "Let each application pick alone: the baseline.")
  private boolean selfInterested;

  @Option(names = "--utility", description = "Share by the paper's rule of group utility.")
  private boolean utility;

  @Option(
      names = "--output",
      paramLabel = "WHAT",
      description = "matches (default), the events sent, or counts for each application.")
  private RouteOutput.Kind kind = RouteOutput.Kind.MATCHES;

  @Mixin private TypedFileOptions typed = new TypedFileOptions();
  @Mixin private EventOptions events = new EventOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;

  public ThinCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    EventFeed.checkStandardInputIsReadOnce(spec, "specifications", file, eventFiles);
    ThinningGroup.Builder settings = settings();
    Map<String, Specification> named = new SpecificationFile(terminal, file, typed).read();
    RouteOutput format = kind.to(terminal, List.copyOf(named.keySet()));
    ThinOutput output = new ThinOutput(terminal, format, settings, named.values());
    ThinAudit audit = new ThinAudit(named, output::skipped);
    EventFeed feed = new EventFeed(terminal);
    feed.run(
        audit.prepare(events.files(typed.limits().withOverrunListener(feed::reportOverrun))),
        eventFiles,
        (number, event, source) -> {
          output.offer(number, event, source);
          audit.observe(event, feed.file(), source);
        });
    String sent = output.finish();
    audit.warnings().forEach(terminal::warn);
    terminal.finish(
        "%s, %s: %s%s"
            .formatted(
                Wording.count(named.size(), "application"),
                Wording.count(feed.goodEvents(), "event"),
                sent,
                feed.describeFaults()));
    return feed.exitStatus();
  }

  private ThinningGroup.Builder settings() {
    if (selfInterested && utility) {
      throw new ParameterException(
          spec.commandLine(), "choose --self-interested or --utility, not both");
    }
    Strategy strategy =
        selfInterested ? Strategy.SELF_INTERESTED : utility ? Strategy.UTILITY : Strategy.FEWEST;
    ThinningGroup.Builder settings = ThinningGroup.builder().strategy(strategy).batch(batch);
    return latency == null
        ? settings
        : settings.latency(Duration.ofMillis(latency), System::nanoTime);
  }
}
