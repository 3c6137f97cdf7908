package io.canopy.nats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A real {@code nats-server} on loopback. Without the program, a test that starts one is skipped.
 */
final class Server implements AutoCloseable {
  /** Debian installs it in /usr/sbin, which is not on every user's path. */
  private static final Optional<Path> PROGRAM =
      Splitter.on(File.pathSeparator)
          .splitToStream(System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
          .map(folder -> Path.of(folder, "nats-server"))
          .filter(Files::isExecutable)
          .findFirst();

  private static final AtomicBoolean TOLD = new AtomicBoolean();

  private List<String> options;
  private Process process;
  private String port = "-1";
  private String routePort;

  Server(String... options) throws IOException {
    this.options = List.of(options);
    start();
  }

  /** Starts a member of a cluster, with routes to the earlier ones. */
  static Server clustered(List<Server> earlier) throws IOException {
    List<String> options =
        new ArrayList<>(List.of("--cluster_name", "test", "--cluster", "nats://127.0.0.1:-1"));
    if (!earlier.isEmpty()) {
      List<String> routes = earlier.stream().map(e -> "nats://127.0.0.1:" + e.routePort).toList();
      options.addAll(List.of("--routes", String.join(",", routes)));
    }
    return new Server(options.toArray(String[]::new));
  }

  /** Starts the process, on the same port if it has run before, and waits until it serves. */
  void start() throws IOException {
    List<String> command = new ArrayList<>(List.of(program(), "-a", "127.0.0.1", "-p", port));
    command.addAll(options);
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    BufferedReader log = process.inputReader(UTF_8);
    boolean isReady = false;
    List<String> lines = new ArrayList<>();
    while (!isReady || (options.contains("--cluster") && routePort == null)) {
      String line = log.readLine();
      if (line == null) {
        throw new IOException("nats-server ended: " + lines);
      } else if (line.contains("Listening for client connections")) {
        port = line.substring(line.lastIndexOf(':') + 1);
      } else if (line.contains("Listening for route connections")) {
        routePort = line.substring(line.lastIndexOf(':') + 1);
      }
      isReady |= line.contains("Server is ready");
      lines.add(line);
    }
  }

  private static String program() {
    if (PROGRAM.isPresent()) {
      return PROGRAM.get().toString();
    } else if ("1".equals(System.getenv("CANOPY_REQUIRE_TOOLS"))) {
      return fail("nats-server is not installed, and CANOPY_REQUIRE_TOOLS=1 forbids skipping");
    }
    String message = "Skipping the tests of the bus on NATS: nats-server is not installed";
    if (!TOLD.getAndSet(true)) {
      System.err.println(message);
    }
    return abort(message);
  }

  /** Kills the process, and starts another on its port with other options. */
  void restart(String... others) throws IOException {
    close();
    options = List.of(others);
    start();
  }

  /** Sends the process a signal, such as {@code STOP}. */
  void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  String url() {
    return "nats://127.0.0.1:" + port;
  }

  /** Kills the process, with no word to its clients. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
