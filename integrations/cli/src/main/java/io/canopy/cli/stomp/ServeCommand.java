package io.canopy.cli.stomp;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.canopy.broker.Broker;
import io.canopy.cli.option.LimitOptions;
import io.canopy.cli.option.MergeOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.format.EventFiles;
import io.canopy.routing.Budget;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.defaults.UsualBatch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = {
      "Runs a content-based router for STOMP clients, over TCP and WebSocket.",
      "It keeps no messages on disk, and delivery is at most once."
    },
    footer = "%nExample:%n  canopy serve --port 61614 --link localhost:61613")
public final class ServeCommand implements Callable<Integer> {
  /** Notices past so many are lost, so that a blocked standard error never blocks the router. */
  private static final int MOST_WAITING_NOTICES = 1000;

  /** Made beforehand, since there may be no memory to make it with. */
  private static final byte[] OUT_OF_MEMORY =
      "canopy: the router has run out of memory, and exits; give it more heap (JAVA_OPTS=-Xmx2g), or lower its limits\n"
          .getBytes(StandardCharsets.UTF_8);

  @Option(
      names = "--port",
      paramLabel = "P",
      converter = NetworkValues.Port.class,
      description = "For STOMP, WebSocket, /metrics and /health (default: ${DEFAULT-VALUE}).")
  private int port = NetworkValues.USUAL_PORT;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where to listen (default: ${DEFAULT-VALUE}).")
  private String bind = "127.0.0.1";

  @Option(
      names = "--link",
      paramLabel = "HOST:PORT",
      converter = NetworkValues.Peer.class,
      description = "Another router to link to. May be repeated.")
  private List<HostAndPort> links = new ArrayList<>();

  @Mixin private MergeOptions merge = new MergeOptions(MergeOptions.Mode.PERFECT);

  @Option(
      names = "--source",
      paramLabel = "HOST:PORT",
      converter = NetworkValues.Peer.class,
      description = "An upstream that sends a raw XML stream. May be repeated.")
  private List<HostAndPort> sources = new ArrayList<>();

  @Option(
      names = "--source-topic",
      paramLabel = "TOPIC",
      converter = NetworkValues.Topic.class,
      description = "Where its events are published (default: ${DEFAULT-VALUE}).")
  private String sourceTopic = "/topic/xml";

  @Option(
      names = "--records",
      paramLabel = "NAME",
      description = "The elements that are its events (default: the root's children).")
  private @Nullable String records;

  @Option(
      names = "--filter",
      paramLabel = "FILTER",
      description = "The router-wide filter to start with; see publish --set-filter.")
  private String filter = "";

  @Option(
      names = "--batch",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most events that are held back for thinning (default: ${DEFAULT-VALUE}).")
  private int batch = UsualBatch.TUPLES;

  @Option(
      names = "--latency",
      paramLabel = "MILLIS",
      converter = LimitOptions.Positive.class,
      description = "Longest that one is held back (default: ${DEFAULT-VALUE}).")
  private int latency = UsualBatch.LATENCY_MILLIS;

  @Option(
      names = "--text-as-json",
      description = "Reads a JSON object that is sent as text/plain, or with no type.")
  private boolean textAsJson;

  @Option(
      names = "--xml-lists",
      paramLabel = "KIND",
      description = "Repeated XML elements are flat (default), or nested as in JSON.")
  private EventFiles.XmlLists xmlLists = EventFiles.XmlLists.FLAT;

  @Mixin private DialectOption dialect = new DialectOption();
  @Mixin private AccessOptions access = new AccessOptions();
  @Mixin private QueueOptions queues = new QueueOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;

  public ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Returns only if the thread is interrupted. A signal ends the process, with status 0. */
  @Override
  public Integer call() throws IOException, BadInputException {
    BlockingQueue<String> notices = new ArrayBlockingQueue<>(MOST_WAITING_NOTICES);
    try (Broker router = start(notices)) {
      Thread onSignal = new Thread(() -> stop(router));
      Runtime.getRuntime().addShutdownHook(onSignal);
      try {
        InetSocketAddress address = router.address();
        String host = InetAddresses.toUriString(address.getAddress());
        terminal.print("listening on " + host + ":" + address.getPort());
        terminal.flush();
        while (true) {
          terminal.tell(Wording.oneLine(notices.take()));
        }
      } catch (InterruptedException interrupted) {
        return ExitCode.OK;
      } finally {
        Runtime.getRuntime().removeShutdownHook(onSignal);
      }
    }
  }

  private static void stop(Broker router) {
    router.close();
    Runtime.getRuntime().halt(ExitCode.OK);
  }

  private static void exitForLackOfMemory(OutOfMemoryError full) {
    try {
      System.err.write(OUT_OF_MEMORY, 0, OUT_OF_MEMORY.length);
    } finally {
      Runtime.getRuntime().halt(ExitCode.SOFTWARE);
    }
  }

  private Broker start(BlockingQueue<String> notices) throws IOException, BadInputException {
    try {
      Broker.Builder router =
          Broker.builder()
              .bind(InetAddress.getByName(bind))
              .port(port)
              .merging(merge.merging(Budget.UNLIMITED))
              .thinning(
                  ThinningGroup.builder()
                      .batch(batch)
                      .latency(Duration.ofMillis(latency), System::nanoTime))
              .textAsJson(textAsJson)
              .nestedXmlLists(xmlLists == EventFiles.XmlLists.NESTED)
              .onOutOfMemory(ServeCommand::exitForLackOfMemory)
              .onNotice(notices::offer);
      if (!filter.isBlank()) {
        router.filter(dialect.parse("--filter", filter));
      }
      links.forEach(link -> router.link(link.getHost(), link.getPort()));
      sources.forEach(from -> router.source(from.getHost(), from.getPort(), sourceTopic, records));
      access.applyTo(router, terminal);
      queues.applyTo(router);
      return router.start();
    } catch (UnknownHostException unknown) {
      throw new BadInputException("cannot listen on '" + bind + "': the host is unknown");
    } catch (IllegalArgumentException unusable) {
      throw new ParameterException(spec.commandLine(), String.valueOf(unusable.getMessage()));
    }
  }
}
