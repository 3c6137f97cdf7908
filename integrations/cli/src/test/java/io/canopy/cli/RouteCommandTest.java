package io.canopy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouteCommandTest {
  @TempDir Path folder;

  @Test
  void eventsAreNumberedAcrossFilesAndNamesComeInFileOrder() throws IOException {
    Path filters = file("f.txt", "z: x > 1\na: x = 2\nx > 0\n");
    Run run = Run.of("{\"x\":1}", "route", filters, file("e.csv", "x\n0\n2\n"), "-");
    assertThat(run.lines())
        .containsExactly(
            "{\"event\":2,\"matches\":[\"z\",\"a\",\"3\"]}", "{\"event\":3,\"matches\":[\"3\"]}");
    assertThat(run.err())
        .isEqualToIgnoringNewLines("3 filters, 3 events: 2 events matched, 4 matches in all");
    assertThat(run.status()).isZero();
  }

  @Test
  void namesAreEscaped() throws IOException {
    String name = "\"é \\\"\\\\\\n\"";
    Path filters = file("f.jsonl", "{\"name\":" + name + ",\"selector\":\"\"}");
    assertThat(Run.of("{}", "route", filters).out()).contains("[" + name + "]");
    assertThat(Run.of("{}", "route", "--output", "counts", filters).lines())
        .containsExactly("{\"filter\":" + name + ",\"count\":1}");
  }

  @Test
  void matchingEventsArePrintedAsTheyCame() throws IOException {
    Path filters = file("f.txt", "x > 1");
    assertThat(Run.of("[{\"x\":1}, { \"x\": 2.0 }]", "route", "--output=events", filters).lines())
        .containsExactly("{ \"x\": 2.0 }");
    Path table = file("e.csv", "X;y\r\n1;a\r\n\"2,5\";b\r\n");
    assertThat(Run.of("", "route", "--output=events", filters, table, table).lines())
        .containsExactly("X;y", "\"2,5\";b", "\"2,5\";b");
  }

  @Test
  void aBadEventKeepsItsNumberAndFailsTheRunAtTheEnd() throws IOException {
    Path schema = file("s.txt", "x: int");
    Run run =
        Run.of(
            "{\"x\":\n{\"x\":0.5}\n{\"x\":1}", "route", "--schema", schema, file("f.txt", "x > 0"));
    assertThat(run.lines()).containsExactly("{\"event\":3,\"matches\":[\"1\"]}");
    assertThat(run.err())
        .contains("(standard input):1: event 1 skipped", ":2: event 2 skipped", "2 bad events");
    assertThat(run.status()).isOne();
  }

  @Test
  void aFileThatCannotBeReadDoesNotStopTheOthers() throws IOException {
    Run run =
        Run.of("{}", "route", file("f.txt", "a:"), folder.resolve("none"), file("e.gz", "{}"), "-");
    assertThat(run.lines()).hasSize(1);
    assertThat(run.err()).contains("cannot open", "GZIP", "2 files").doesNotContain("Exception");
    assertThat(run.status()).isOne();
  }

  @Test
  void badFiltersAreAllListedAndNoEventIsRouted() throws IOException {
    Run run = Run.of("{}", "route", file("f.txt", "a:\nb: x == 1\nc: x && y\n"));
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("f.txt:2:6: error", "f.txt:3:6: error", "^", "2 bad filters");
    assertThat(run.status()).isOne();
  }

  @Test
  void theEncodingOfEventsDoesNotApplyToFilters() throws IOException {
    Path events = Files.writeString(folder.resolve("e.csv"), "x\né\n", ISO_8859_1);
    assertThat(Run.of("", "route", "--encoding=latin1", file("f.txt", "x = 'é'"), events).lines())
        .hasSize(1);
  }

  @Test
  void aHyphenatedNameIsOnlyAWarning() throws IOException {
    Run run = Run.of("", "route", file("f.txt", "a: retry-count > 3"));
    assertThat(run.err()).contains("f.txt:1:4: warning", "\"retry-count\"");
    assertThat(run.status()).isZero();
  }

  @Test
  void aSearchOverrunCountsAsMetAndIsReported() throws IOException {
    String event = "{\"a\":[2,4,6],\"b\":[2,4,6],\"c\":[2,4,6]}";
    Run run = Run.of(event, "route", "--max-steps=3", file("f.txt", "a + b + c = 9"));
    assertThat(run.lines()).hasSize(1);
    assertThat(run.err()).contains("event 1", "--max-steps");
  }

  @Test
  void limitsFollowTheOptions() throws IOException {
    Run run =
        Run.of(
            "{\"a\":[[1]]}\n{\"a\":\"0123456789\"}",
            "route",
            "--max-depth=2",
            "--max-event-size=12",
            file("f.txt", "a:"));
    assertThat(run.err()).contains("limit of 2 levels", "limit of 12 bytes");
  }

  @Test
  void resultsAreWrittenBeforeWaitingForMoreInput() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> writtenAtEachWait = new ArrayList<>();
    InputStream in =
        new ByteArrayInputStream("{\"x\":1}\n".getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            if (available() == 0) {
              writtenAtEachWait.add(out.toString(UTF_8));
            }
            return super.read(into, offset, length);
          }
        };
    Terminal terminal = new Terminal(in, out, OutputStream.nullOutputStream());
    Canopy.run(terminal, "route", file("f.txt", "a:").toString());
    assertThat(writtenAtEachWait).containsExactly("{\"event\":1,\"matches\":[\"a\"]}\n");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
