package io.canopy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.broker.Broker;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.StompClient;
import io.canopy.cli.terminal.Terminal;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RouterCommandsTest {
  @TempDir Path folder;

  private static Broker.Builder router() {
    return Broker.builder().port(0).onNotice(notice -> {});
  }

  private static String port(Broker router) {
    return "--port=" + router.address().getPort();
  }

  /** Returns a {@code subscribe} that has said that it is subscribed, or has ended. */
  private static Future<Run> subscribe(String... arguments) throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] command =
        Stream.concat(Stream.of("subscribe"), Stream.of(arguments)).toArray(String[]::new);
    Future<Run> run =
        CompletableFuture.supplyAsync(
            () -> {
              int status =
                  Canopy.run(new Terminal(InputStream.nullInputStream(), out, err), command);
              return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
            },
            task -> new Thread(task).start());
    while (err.size() == 0) {
      Thread.sleep(2);
    }
    return run;
  }

  @Test
  void aSubscriberPrintsWhatItsFilterReceivesFromFilesOfEachFormat() throws Exception {
    Path csv = Files.writeString(folder.resolve("a.csv"), "zip,p,up\n007,1,true\n008,2.5,false\n");
    Path xml = Files.writeString(folder.resolve("a.xml"), "<r><e p='1'/><e><p>3</p></e></r>");
    try (Broker router = router().start()) {
      Future<Run> subscriber = subscribe("/topic/t", "p > 1", "--count=3", port(router));
      Run publisher =
          Run.of("{\"p\": 1}\n{bad\n{\"p\": 4}\n", "publish", "t", csv, xml, "-", port(router));

      assertThat(subscriber.get().lines())
          .containsExactly(
              "{\"zip\":\"008\",\"p\":2.5,\"up\":false}", "<e><p>3</p></e>", "{\"p\": 4}");
      assertThat(subscriber.get().status()).isZero();
      assertThat(publisher.err()).contains("6 events published to /topic/t; 1 bad event skipped");
      assertThat(publisher.status()).isEqualTo(1);
    }
  }

  @Test
  void aSubscriberCanAskForAThinnedStream() throws Exception {
    try (Broker router = router().start()) {
      Future<Run> subscriber = subscribe("t", "--thinning=DC1(p, 5, 0)", "--count=2", port(router));
      Run.of("{\"p\":1} {\"p\":2} {\"p\":7}", "publish", "t", port(router));

      assertThat(subscriber.get().lines()).containsExactly("{\"p\":1}", "{\"p\":7}");
    }
  }

  @Test
  void aSubscriberReadsABodyInItsCharsetAndWarnsOnceOfThoseThatAreNoText() throws Exception {
    try (Broker router = router().start();
        StompClient publisher =
            new StompClient(StompClient.dial("127.0.0.1", router.address().getPort()))) {
      Future<Run> subscriber = subscribe("t", "--count=3", port(router));
      publisher.logIn(StompClient.greeting("127.0.0.1"), Duration.ZERO);
      for (String type : List.of("text/plain;charset=iso-8859-1", "image/png", "no type")) {
        Frame frame = new Frame("SEND").with("destination", "/topic/t").with("content-type", type);
        publisher.request(frame.withBody("café".getBytes(ISO_8859_1)));
      }

      assertThat(subscriber.get().lines()).containsExactly("café", "caf\uFFFD", "caf\uFFFD");
      assertThat(subscriber.get().err()).containsOnlyOnce("warning: a body is not text");
    }
  }

  @Test
  void publishSetsTheRouterWideFilter() throws Exception {
    try (Broker router = router().start()) {
      Future<Run> subscriber = subscribe("t", "--count=1", port(router));
      Run change = Run.of("", "publish", "--set-filter", "{\"p\": [2]}", port(router));
      Run.of("{\"p\":1} {\"p\":2}", "publish", "t", port(router));

      assertThat(change.status()).isZero();
      assertThat(subscriber.get().lines()).containsExactly("{\"p\":2}");
    }
  }

  @Test
  void whatTheRouterRefusesIsShownWithItsCause() throws IOException {
    String port;
    try (Broker router = router().maxFrameSize(1000).start()) {
      port = port(router);
      assertThat(Run.of("", "subscribe", "t", "p == 1", port).err()).contains("bad selector", "^");
      assertThat(Run.of("{}", "publish", "/queue/q", port).err()).contains("/topic/NAME");
      Run large = Run.of("{} {\"a\":\"" + "x".repeat(1000) + "\"} {}", "publish", "t", port);
      assertThat(large.err()).contains("larger than the limit").doesNotContain("published");
      assertThat(large.status()).isEqualTo(1);
    }
    assertThat(Run.of("", "subscribe", "t", port).err()).startsWith("canopy: cannot connect to");
  }

  private Process serve(String heap, String option) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Xmx" + heap,
            "-cp",
            System.getProperty("java.class.path"),
            Canopy.class.getName(),
            "serve",
            "--port=0",
            option)
        .redirectError(folder.resolve("errors").toFile())
        .start();
  }

  @Test
  void serveSaysSoAndExitsIfItsLimitsLetTheHeapRunOut() throws Exception {
    Process serve = serve("32m", "--max-frame-size=64M");
    try (BufferedReader out = serve.inputReader(UTF_8);
        Socket socket =
            new Socket(
                InetAddress.getLoopbackAddress(),
                Integer.parseInt(out.readLine().replace("listening on 127.0.0.1:", "")))) {
      socket
          .getOutputStream()
          .write(
              "CONNECT\n\n\0SEND\ndestination:/topic/t\ncontent-length:60000000\n\n"
                  .getBytes(UTF_8));

      assertThat(serve.waitFor(60, SECONDS)).isTrue();
      assertThat(serve.exitValue()).isEqualTo(1);
      assertThat(folder.resolve("errors")).content().contains("has run out of memory, and exits");
    } finally {
      serve.destroyForcibly();
    }
  }

  @Test
  void serveTakesLoginsFromAFileIsQuietAndStopsCleanlyOnASignal() throws Exception {
    Path logins = Files.writeString(folder.resolve("logins"), "\uFEFFann : a:b \r\n\r\n# no\r\n");
    Process serve = serve("256m", "--logins=" + logins);
    try (BufferedReader out = serve.inputReader(UTF_8)) {
      String port = out.readLine().replace("listening on 127.0.0.1:", "--port=");
      assertThat(Run.of("", "publish", "t", port).err()).contains("needs a login");
      Future<Run> subscriber = subscribe("t", port, "--logins=" + logins);
      assertThat(Run.of("{}", "publish", "t", port, "--logins=" + logins).status()).isZero();
      serve.destroy();

      assertThat(serve.waitFor(60, SECONDS)).isTrue();
      assertThat(serve.exitValue()).isZero();
      assertThat(subscriber.get().lines()).containsExactly("{}");
      assertThat(subscriber.get().err()).contains("the router is stopping");
      assertThat(Files.readAllLines(folder.resolve("errors")))
          .allMatch(line -> line.startsWith("Picked up"));
    } finally {
      serve.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'# nobody', has no login",
    "'a: 1~hunter2', input):2: write a login as name: passcode",
    "'a: 1~a: hunter2', input):2: 'a' is there twice"
  })
  void aBadFileOfLoginsStopsServeWithoutShowingAPasscode(String lines, String cause) {
    Run run = Run.of(lines.replace('~', '\n'), "serve", "--port=0", "--logins=-");

    assertThat(run.err()).contains(cause).doesNotContain("hunter2");
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "serve --port 70000",
        "serve --link localhost",
        "serve --queue-size lots",
        "serve --max-frame-size 1G",
        "serve --stall-timeout 0",
        "serve --tls-cert a.pem",
        "serve --admin nobody",
        "serve --allow-origin example.com",
        "publish",
        "publish t --set-filter a",
        "publish canopy.filter",
        "subscribe"
      })
  void wrongUsageExitsWithTwo(String command) {
    Run run = Run.of("", (Object[]) command.split(" ", -1));

    assertThat(run.err()).contains("--help").doesNotContain("Exception");
    assertThat(run.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"serve", "publish", "subscribe"})
  void theHelpHasAnExample(String command) {
    assertThat(Run.of("", command, "--help").out()).contains("Example:", "  canopy " + command);
  }
}
