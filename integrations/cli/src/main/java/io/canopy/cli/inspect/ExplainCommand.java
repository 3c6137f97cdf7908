package io.canopy.cli.inspect;

import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.option.FilterArgument;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.filter.Explanation;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.format.EventException;
import io.canopy.format.EventFiles;
import io.canopy.format.JsonEvents;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Shows which conditions of a filter an event meets, and which it does not.",
    footer = "%nExample:%n  canopy explain \"celsius < 2 AND house = 'fern'\" '{\"celsius\": 1.1}'")
public final class ExplainCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FILTER", description = FilterArgument.DESCRIPTION)
  private String filterText = "";

  @Parameters(
      index = "1",
      paramLabel = "EVENT",
      description = "A JSON object, or else a file, of which each event is explained.")
  private String event = "";

  @Mixin private FilterArgument filters = new FilterArgument();
  @Mixin private EventOptions events = new EventOptions();

  private final Terminal terminal;

  public ExplainCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    Filter filter = filters.parse("FILTER", filterText);
    Limits limits = filters.limits().withOverrunListener(this::reportOverrun);
    EventFeed feed = new EventFeed(terminal);
    if (event.stripLeading().startsWith("{")) {
      explainText(filter, events.limits(limits));
    } else {
      EventFiles settings =
          events.files(limits).selecting(filter.attributes()).expecting(List.of(filter));
      feed.run(
          settings,
          List.of(event),
          (number, each, source) ->
              terminal.print("event " + number + " " + Explanation.of(filter, each)));
    }
    terminal.flush();
    return feed.exitStatus();
  }

  private void explainText(Filter filter, Limits limits) throws IOException, BadInputException {
    try {
      terminal.print(
          Explanation.of(filter, JsonEvents.all().withLimits(limits).read(event)).toString());
    } catch (EventException bad) {
      throw new BadInputException("EVENT, " + bad.problem());
    }
  }

  private void reportOverrun(Filter condition) {
    terminal.tell("warning: a search passed the limit of --max-steps, so it counts as met");
  }
}
