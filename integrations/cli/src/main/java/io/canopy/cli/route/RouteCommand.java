package io.canopy.cli.route;

import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.option.FilterOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Progress;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.EventAudit;
import io.canopy.format.EventFiles;
import io.canopy.format.EventReader;
import io.canopy.format.NamedFilter;
import io.canopy.routing.FilterIndex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "route",
    description = "Matches events against filters, as the events arrive.",
    footer = "%nExample:%n  canopy route docs/examples/alerts.txt docs/examples/readings.jsonl")
public final class RouteCommand implements Callable<Integer> {
  @Option(
      names = "--output",
      paramLabel = "WHAT",
      description =
          "matches (default), the matching events, the unmatched ones, or counts for each filter.")
  private Output kind = Output.MATCHES;

  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private EventOptions events = new EventOptions();

  @Parameters(
      index = "1..*",
      paramLabel = "EVENTS",
      description = "JSON, CSV, TSV or XML files, plain or .gz. None or - is standard input.")
  private List<String> eventFiles = new ArrayList<>();

  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;
  private final EventFeed feed;

  /** A filter's key is its position among the names. */
  private final FilterIndex<Integer> index = FilterIndex.create();

  private final IntList found = new IntArrayList();
  private long matchedEvents;
  private long matches;

  /** The values of {@code --output}. */
  private enum Output {
    MATCHES(RouteOutput.Kind.MATCHES),
    EVENTS(RouteOutput.Kind.EVENTS),
    UNMATCHED(RouteOutput.Kind.EVENTS),
    COUNTS(RouteOutput.Kind.COUNTS);

    final RouteOutput.Kind printedAs;

    Output(RouteOutput.Kind printedAs) {
      this.printedAs = printedAs;
    }
  }

  public RouteCommand(Terminal terminal) {
    this.terminal = terminal;
    this.feed = new EventFeed(terminal);
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    EventFeed.checkStandardInputIsReadOnce(spec, "filters", filters.file(), eventFiles);
    Schema schema = filters.readSchema(terminal);
    List<NamedFilter> named = filters.readValid(terminal, schema);
    List<Filter> wanted = named.stream().map(NamedFilter::filter).toList();
    load(wanted);
    RouteOutput output =
        kind.printedAs.to(terminal, named.stream().map(NamedFilter::name).toList());
    EventAudit audit = new EventAudit(wanted);
    EventFiles settings =
        events
            .files(filters.limits().withOverrunListener(feed::reportOverrun))
            .schema(schema)
            .selecting(index.attributes())
            .expecting(wanted);
    feed.run(
        settings,
        eventFiles,
        (number, event, source) -> {
          audit.observe(event, feed.file(), source);
          route(number, event, source, output);
        });
    output.finish();
    terminal.flush();
    audit.warnings().forEach(terminal::warn);
    terminal.finish(
        "%s, %s: %s, %s%s"
            .formatted(
                Wording.count(index.size(), "filter"),
                Wording.count(feed.goodEvents(), "event"),
                Wording.count(matchedEvents, "event") + " matched",
                Wording.count(matches, "match", "matches") + " in all",
                feed.describeFaults()));
    return feed.exitStatus();
  }

  private void load(List<Filter> wanted) {
    try (Progress progress = terminal.progress("Indexing filters", wanted.size())) {
      for (int key = 0; key < wanted.size(); key++) {
        index.put(key, wanted.get(key));
        progress.advance(1);
      }
    }
  }

  private void route(long number, Notification event, EventReader source, RouteOutput output)
      throws IOException {
    found.clear();
    index.match(event, key -> found.add(key.intValue()));
    matchedEvents += found.isEmpty() ? 0 : 1;
    matches += found.size();
    if (found.isEmpty() == (kind == Output.UNMATCHED)) {
      output.matched(number, output.keep(source), found);
    }
  }
}
