package io.canopy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.cli.terminal.StatusLine;
import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteWarningsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json | prise > 1       | {"price":1}                  | prise; did you mean price?
          json | id > 1          | {"user":{"id":1}}            | id; did you mean user.id?
          json | retry-count > 1 | {"retry-count":1}            | retry; did you mean "retry-count"?
          csv  | prise > 1       | a,Price\\n1,2                 | prise; did you mean Price?
          xml  | ADRESS > 1      | <r><m><P ADDRESS='1'/></m></r> | ADRESS; did you mean ADDRESS?
          xml  | m.kind > 1      | <r><m kind='1'/></r>         | m.kind; did you mean kind?
          """)
  void anAttributeThatNoEventHadGetsASuggestion(
      String format, String filter, String events, String warning) throws IOException {
    Run run = route(events.replace("\\n", "\n"), filter, "--format=" + format);
    assertThat(run.err()).contains("warning: no event had a value for " + warning);
    assertThat(run.status()).isZero();
  }

  @Test
  void oneLateValueOrANullIsEnoughAndNoEventsAreNoEvidence() throws IOException {
    assertThat(route("{}\n".repeat(3000) + "{\"a\":1,\"b\":null}", "a > 0 AND b > 0", "-").err())
        .doesNotContain("warning");
    assertThat(route("", "a > 0", "-").err()).doesNotContain("warning");
  }

  @Test
  void valuesOfAnotherTypeAreCountedAndTheFirstIsPlaced() throws IOException {
    assertThat(route("w,b\n1\n12 kg\n\n3 lb\n2.5\n", "w * 2 > 1", "--format=csv").err())
        .contains(
            "2 values of w could not be read as a number; the first is '12 kg' at (standard input):3");
    assertThat(route("{\"d\":[\"2024-01-01\",\"01/02/2024\"]}", "d > DATE '2024-01-01'", "-").err())
        .contains("1 value of d could not be read as a time", "--dates");
    assertThat(route("{\"n\":\"5\",\"s\":5}", "n = 5 OR s = '5'", "-").err())
        .contains("it is a string", "s could not be read as text");
  }

  @Test
  void manyAttributesAreWatchedAsAFewAre() throws IOException {
    String filters =
        IntStream.range(0, 600).mapToObj(i -> "a" + i + ".v > 0").collect(joining("\n"));
    assertThat(route("{\"a1\":{\"v\":\"x\"},\"a1.w\":1,\"a2.v\":1}", filters, "-").err())
        .contains("1 value of a1.v", "a value for a3.v")
        .doesNotContain("for a2.v");
  }

  @Test
  void aDateWithTwoReadingsNamesTheOptionThatSettlesIt() throws IOException {
    String table = "d,b\n01/02/2024\n";
    Run refused = route(table, "d = DATE '2024-02-01'", "--format=csv");
    assertThat(refused.err()).contains(":2: event 1 skipped", "--dates day-first");
    assertThat(refused.status()).isOne();
    assertThat(route(table, "d = DATE '2024-02-01'", "--format=csv", "--dates=day-first").lines())
        .hasSize(1);
  }

  @Test
  void xmlEventsArePrintedAsTheyCameAndABadOneKeepsItsNumber() throws IOException {
    String stream = "<s>\n<m><a>1</m>\n<p:m  a='&#50;'>\n</p:m></s>";
    assertThat(route(stream, "a = 2", "--format=xml", "--output=events").out())
        .isEqualTo("<p:m  a='&#50;'>\n</p:m>\n");
    Run run = route(stream, "a = 2", "--format=xml");
    assertThat(run.lines()).containsExactly("{\"event\":2,\"matches\":[\"1\"]}");
    assertThat(run.err()).contains(":2: event 1 skipped");
  }

  @Test
  void progressIsDrawnOnATerminalAndErasedBeforeOtherText() throws IOException {
    Path events = Files.writeString(folder.resolve("e.jsonl"), "{\"a\":1}\n");
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    StatusLine status = new StatusLine(screen, 80, Duration.ZERO);
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), status.sharedWith(screen), screen, status);
    Canopy.run(terminal, "route", filters("a = 1").toString(), events.toString());
    String drawn = screen.toString(UTF_8);
    assertThat(drawn).contains("\re.jsonl", "%");
    Run plain = route("", "a = 1", events.toString());
    assertThat(drawn.replaceAll("\r[^\r\n]*?\u001B\\[K", "")).isEqualTo(plain.out() + plain.err());
  }

  private Path filters(String text) throws IOException {
    return Files.writeString(folder.resolve("f.txt"), text);
  }

  private Run route(String events, String filters, String... options) throws IOException {
    Object[] arguments = new Object[options.length + 2];
    arguments[0] = "route";
    arguments[1] = filters(filters);
    System.arraycopy(options, 0, arguments, 2, options.length);
    return Run.of(events, arguments);
  }
}
