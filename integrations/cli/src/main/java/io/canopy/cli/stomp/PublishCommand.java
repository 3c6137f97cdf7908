package io.canopy.cli.stomp;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompClient;
import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.JsonLine;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.EventReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "publish",
    description = "Feeds files of events to a router, or changes its router-wide filter.",
    footer = "%nExample:%n  canopy publish quotes docs/examples/quotes.jsonl")
public final class PublishCommand implements Callable<Integer> {
  /** A cell that JSON can hold without quotes. */
  private static final Pattern LITERAL =
      Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d{1,2})?");

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "TOPIC",
      converter = NetworkValues.Topic.class,
      description = "NAME or /topic/NAME.")
  private @Nullable String topic;

  @Parameters(
      index = "1..*",
      paramLabel = "EVENTS",
      description = "JSON, CSV, TSV or XML files, plain or .gz. None or - is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--set-filter",
      paramLabel = "FILTER",
      description = "Sets the router-wide filter, in place of publishing. '' lets all pass.")
  private @Nullable String filter;

  @Mixin private DialectOption dialect = new DialectOption();
  @Mixin private ClientOptions client = new ClientOptions();
  @Mixin private EventOptions events = new EventOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;
  private final EventFeed feed;

  public PublishCommand(Terminal terminal) {
    this.terminal = terminal;
    this.feed = new EventFeed(terminal);
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    if (filter != null && topic == null) {
      Frame change =
          new Frame("SEND")
              .with("destination", Names.FILTER_TOPIC)
              .with(Names.DIALECT, dialect.header(filter))
              .withBody(filter);
      client.talk(terminal, Duration.ZERO, router -> router.request(change));
      terminal.finish("the router-wide filter is " + (filter.isBlank() ? "off" : "set"));
      return ExitCode.OK;
    } else if (topic == null || filter != null) {
      throw new ParameterException(spec.commandLine(), "name a TOPIC, or else use --set-filter");
    } else if (topic.startsWith(Names.OWN_TOPIC)) {
      throw new ParameterException(spec.commandLine(), topic + " takes no events");
    }
    client.talk(terminal, Duration.ZERO, this::publish);
    terminal.finish(
        "%s published to %s%s"
            .formatted(Wording.count(feed.goodEvents(), "event"), topic, feed.describeFaults()));
    return feed.exitStatus();
  }

  private void publish(StompClient router) throws IOException {
    try {
      feed.run(
          events.files(Limits.DEFAULT),
          files,
          (number, event, source) -> send(router, frame(event, source)));
    } catch (UncheckedIOException lost) {
      router.receive(); // Throws the router's ERROR, if it sent one, which says more.
      throw lost.getCause();
    }
    router.request(new Frame("DISCONNECT"));
  }

  /** A failure is unchecked, so that the feed does not blame it on the file. */
  private void send(StompClient router, Frame frame) {
    try {
      if (feed.goodEvents() == 1) {
        router.request(frame); // So a bad topic shows at once, on a slow stream too.
      } else {
        router.send(frame);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Frame frame(Notification event, EventReader source) throws IOException {
    // A router does not know a table's header, so a row is sent as JSON.
    String text =
        source.header().isPresent()
            ? JsonLine.of(event, cell -> LITERAL.matcher(cell.toString()).matches())
            : source.text();
    return new Frame("SEND")
        .with("destination", topic)
        .with("content-type", text.startsWith("<") ? "application/xml" : "application/json")
        .withBody(text);
  }
}
