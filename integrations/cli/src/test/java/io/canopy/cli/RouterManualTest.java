package io.canopy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the commands of the router's page in their order, with free ports in place of its own. */
@Timeout(120)
class RouterManualTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\./canopy (.*?)( &)? *(#.*)?$");

  private record Started(Thread thread, ByteArrayOutputStream out, ByteArrayOutputStream err) {
    String port() {
      return out.toString(UTF_8).strip().replaceAll(".*:", "");
    }
  }

  private final Deque<Started> started = new ArrayDeque<>();
  private final List<String> ports = new ArrayList<>();

  @Test
  void theCommandsWorkAndTheSubscribersPrintWhatTheyAskedFor() throws Exception {
    List<Started> subscribers = new ArrayList<>();
    Object[] publish = {};
    for (String[] command : commands()) {
      String[] arguments = withFreePorts(command);
      switch (command[0]) {
        case "serve" -> ports.add(start(arguments).port());
        case "subscribe" -> subscribers.add(start(arguments));
        default -> {
          assertThat(Run.of("", (Object[]) arguments).status()).isZero();
          publish = command[1].equals("quotes") ? arguments : publish;
        }
      }
    }

    assertThat(subscribers).hasSize(2);
    for (Started subscriber : subscribers) {
      assertThat(subscriber.err().toString(UTF_8)).startsWith("subscribed to /topic/quotes");
      // A filter takes a moment to cross a link.
      while (subscriber.out().size() == 0) {
        assertThat(Run.of("", publish).status()).isZero();
        Thread.sleep(20);
      }
      assertThat(subscriber.out().toString(UTF_8)).containsPattern("\"price\": ?1\\d\\d");
    }
  }

  private static List<String[]> commands() throws IOException {
    return COMMAND
        .matcher(Files.readString(Path.of("../../docs/broker.md")))
        .results()
        .map(line -> ManualTest.arguments(line.group(1)))
        .toList();
  }

  /** Returns a command once its routers have started. The first is 61613, and the second 61614. */
  private String[] withFreePorts(String[] command) {
    List<String> words = new ArrayList<>(List.of(command));
    if (!words.contains("--port")) {
      words.addAll(List.of("--port", "61613"));
    }
    for (int i = 0; i < 2; i++) {
      String shown = Integer.toString(61_613 + i);
      String free = i < ports.size() ? ports.get(i) : "0";
      words.replaceAll(word -> word.replace(shown, free));
    }
    return words.toArray(String[]::new);
  }

  /** Returns a command that goes on running, once it has said something. */
  private Started start(String[] arguments) throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), out, err);
    Started command = new Started(new Thread(() -> Canopy.run(terminal, arguments)), out, err);
    started.add(command);
    command.thread().start();
    while (out.size() + err.size() == 0) {
      Thread.sleep(2);
    }
    return command;
  }

  /** An interrupt ends a router, and with it its subscribers. */
  @AfterEach
  void stop() throws InterruptedException {
    started.forEach(command -> command.thread().interrupt());
    for (Started command : started) {
      command.thread().join();
    }
  }
}
