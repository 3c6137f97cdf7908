package io.canopy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThinCommandTest {
  @TempDir Path folder;

  @Test
  void aFileAsPeopleSaveItNamesItsApplicationsAsAFilterFileDoes() throws IOException {
    String lines =
        """
        # needs

        Ann's (old) : dc1(x, 1, 0)
        "a: b": DC1(x, 1, 0)
        DC1(x, 1, 0) WHERE at = '9:30'
        """;
    Path specs = write("specs.txt", "\uFEFF" + lines.replace("\n", "\r\n"));
    Run run = Run.of("{\"x\": 1, \"at\": \"9:30\"}", "thin", specs);
    assertThat(run.lines())
        .containsExactly("{\"event\":1,\"matches\":[\"Ann's (old)\",\"a: b\",\"5\"]}");
    assertThat(run.status()).isZero();
  }

  @Test
  void everyBadLineIsNamedBeforeAnyEventIsRead() throws IOException {
    Path specs =
        write(
            "specs.txt",
            "a: DC1(x, -1, 0)\nb: DC1(x, 1, 0.6)\nc: DC7(x, 1, 0)\nd: DC1(x, 1, 0)\nd: DC1(x, 2, 0)");
    Run run = Run.of("{\"x\": 1}", "thin", specs);
    assertThat(run.err())
        .contains("specs.txt:1:11: error: delta is -1", "specs.txt:2:14: error: slack is 0.6")
        .contains("specs.txt:3:4: error: expected a kind", "specs.txt:5:1: error: line 4 already")
        .contains("stopped by 4 bad specifications");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws IOException {
    Path specs = Files.writeString(folder.resolve("specs.txt"), "é: DC1(x, 1, 0)", ISO_8859_1);
    assertThat(Run.of("", "thin", specs).err())
        .contains("specs.txt:1: error: the text is not UTF-8");
  }

  @Test
  void aFileFromAWordProcessorReadsAsACleanOne() throws IOException {
    Path specs =
        Files.writeString(
            folder.resolve("specs.txt"), "a: DC1(“x”, 1, 0) WHERE y = ‘n’\r\n", UTF_16);
    assertThat(Run.of("{\"x\": 1, \"y\": \"n\"}", "thin", specs).lines())
        .containsExactly("{\"event\":1,\"matches\":[\"a\"]}");
  }

  @Test
  void skippedTuplesAndLikelyMistakesAreInTheClosingWarnings() throws IOException {
    Path specs = write("specs.txt", "a: DC1(level, 5, 0)\nb: DC1(levl, 5, 0)\nc: DC2(level, 1, 0)");
    Path events = write("events.csv", "time,level\n1,0\n2,\n3,n/a\n4,9\n");
    Run run = Run.of("", "thin", specs, events, "--output", "counts");
    assertThat(run.out()).contains("\"a\",\"count\":2", "\"b\",\"count\":0", "\"c\",\"count\":1");
    assertThat(run.err())
        .contains(
            "a skipped 2 tuples with a missing or unreadable value; the first is at "
                + events
                + ":3")
        .contains("it is 'n/a' at", "did you mean level?")
        .contains("c counts time in tuples; did you mean DC2(level, 1, 0) TIME time?");
    assertThat(run.status()).isZero();
  }

  @Test
  void aTimeThatCannotBeReadIsQuoted() throws IOException {
    Path specs = write("specs.txt", "a: DC2(x, 1, 0) TIME at");
    assertThat(Run.of("at,x\n10:00:00,1\n", "thin", specs, "--format", "csv").err())
        .contains(":2, where at is '10:00:00'; a time is a number, or a date and time");
  }

  @Test
  void heldEventsArePrintedAsTheyCameAlsoPastABadEventAndTheEndOfTheirFile() throws IOException {
    Path specs = write("specs.txt", "DC1(x, 10, 0) BY id");
    Path table = write("first.csv", "id,x\n7,0\n8,1\n7,2\n");
    Run run =
        Run.of(
            "{\"x\": }\n{\"id\": 8, \"x\": 5}\n{\"id\": 7, \"x\": 10}",
            "thin",
            specs,
            table,
            "-",
            "--output",
            "events");
    assertThat(run.lines()).containsExactly("id,x", "7,0", "8,1", "{\"id\": 7, \"x\": 10}");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aLatencyPrintsAHeldTupleWhileTheInputIsSilent() throws Exception {
    String specs = write("specs.txt", "a: DC1(x, 1, 0.5)").toString();
    CountDownLatch printed = new CountDownLatch(1);
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            if (size() > 0) {
              printed.countDown();
            }
          }
        };
    Pipe pipe = Pipe.open();
    InputStream in = Channels.newInputStream(pipe.source());
    Terminal terminal = new Terminal(in, out, OutputStream.nullOutputStream());
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(() -> Canopy.run(terminal, "thin", specs, "--latency", "20"));
    try (OutputStream input = Channels.newOutputStream(pipe.sink())) {
      input.write("{\"x\": 1}\n".getBytes(UTF_8));
      assertThat(printed.await(60, SECONDS)).isTrue();
    }
    assertThat(status.get(60, SECONDS)).isZero();
    assertThat(out.toString(UTF_8)).isEqualTo("{\"event\":1,\"matches\":[\"a\"]}\n");
  }

  @Test
  void wrongUsageExitsWithTwo() {
    assertThat(Run.of("", "thin", "f", "--batch", "0").status()).isEqualTo(2);
    assertThat(Run.of("", "thin", "f", "--utility", "--self-interested").status()).isEqualTo(2);
    assertThat(Run.of("", "thin", "-").status()).isEqualTo(2);
    assertThat(Run.of("", "thin", "--help").out()).contains("Example:", "  canopy thin ");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
