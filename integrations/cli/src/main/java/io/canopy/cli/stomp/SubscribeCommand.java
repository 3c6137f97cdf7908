package io.canopy.cli.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompClient;
import io.canopy.cli.option.FilterArgument;
import io.canopy.cli.option.LimitOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.format.body.ContentType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "subscribe",
    description = "Prints the events that a filter receives from a router, as they arrive.",
    footer = "%nExample:%n  canopy subscribe quotes \"price > 100\"")
public final class SubscribeCommand implements Callable<Integer> {
  private static final Duration BEAT = Duration.ofSeconds(5);

  @Parameters(
      index = "0",
      paramLabel = "TOPIC",
      converter = NetworkValues.Topic.class,
      description = "NAME or /topic/NAME. The router's status is in canopy.status.")
  private String topic = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILTER",
      description = FilterArgument.DESCRIPTION + " Without one, all events.")
  private String filter = "";

  @Option(
      names = "--count",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Ends after so many events.")
  private @Nullable Integer count;

  @Option(
      names = "--thinning",
      paramLabel = "SPEC",
      description = "Asks for no more of them than this needs, as in DC1(price, 5, 2).")
  private @Nullable String thinning;

  @Mixin private DialectOption dialect = new DialectOption();
  @Mixin private ClientOptions client = new ClientOptions();

  private final Terminal terminal;
  private boolean toldOfBytes;

  public SubscribeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    client.talk(terminal, BEAT, this::listen);
    return ExitCode.OK;
  }

  private void listen(StompClient router) throws IOException {
    router.request(
        new Frame("SUBSCRIBE")
            .with("id", 1)
            .with("destination", topic)
            .with(Names.SELECTOR, filter)
            .with(Names.THINNING, thinning)
            .with(Names.DIALECT, dialect.header(filter)));
    terminal.tell("subscribed to " + Wording.oneLine(topic));
    try {
      for (long printed = 0; count == null || printed < count; printed++) {
        print(next(router));
      }
    } finally {
      terminal.flush();
    }
  }

  private Frame next(StompClient router) throws IOException {
    Frame arrived = router.poll();
    if (arrived != null) {
      return arrived;
    }
    terminal.flush();
    return router.receive();
  }

  private void print(Frame message) throws IOException {
    String dropped = message.header(Names.DROPPED);
    if (dropped != null) {
      terminal.tell(
          "warning: the output stalled, and the router overwrote %s events"
              .formatted(Wording.oneLine(dropped)));
    }
    String text = text(message);
    terminal.print(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
  }

  /** Returns a body as its charset has it, since the output is UTF-8. */
  private String text(Frame message) {
    try {
      String type = message.header("content-type");
      Charset charset = type == null ? null : ContentType.parse(type).charset();
      ByteBuffer body = ByteBuffer.wrap(message.body());
      return requireNonNullElse(charset, UTF_8).newDecoder().decode(body).toString();
    } catch (CharacterCodingException | IllegalArgumentException undecodable) {
      if (!toldOfBytes && !Utf8.isWellFormed(message.body())) {
        toldOfBytes = true;
        terminal.tell("warning: a body is not text in its charset, so some bytes print as U+FFFD");
      }
      return message.text();
    }
  }
}
