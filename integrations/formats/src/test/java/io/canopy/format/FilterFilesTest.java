package io.canopy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterFilesTest {
  private final FilterFiles files = new FilterFiles();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          late: t = '10:30'    | late        | t = '10:30'
          t = '10:30'          | 1           | t = '10:30'
          t LIKE'a:%'          | 1           | t LIKE 'a:%'
          "a:b" = 1            | 1           | "a:b" = 1
          "a:b": x = 1         | a:b         | x = 1
          Ann's alert:x = 'a'  | Ann's alert | x = 'a'
          mag>5: mag > 5       | mag>5       | mag > 5
          all:                 | all         | TRUE
          """)
  void aNameEndsAtAColonOutsideQuotes(String line, String name, String selector)
      throws IOException {
    assertThat(read("f.txt", line)).containsExactly(new NamedFilter(name, Filter.parse(selector)));
  }

  @Test
  void commentsBlankLinesAndWindowsHabitsOnlyCountAsLines() throws IOException {
    assertThat(read("f.txt", "\uFEFF# note\r\n\r\n  \r\nx = 1\r\nb: x = 2\r\n"))
        .extracting(NamedFilter::name)
        .containsExactly("4", "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"plain", "a: b", "#1", " padded ", "say \"hi\"", "two\nlines", "", "it's"})
  void aNamedFilterPrintsAsALineThatReadsBack(String name) throws IOException {
    NamedFilter filter = new NamedFilter(name, Filter.parse("x = 'a:b'"));
    assertThat(read("f.txt", filter.toString())).containsExactly(filter);
  }

  @Test
  void everyBadLineIsListedWithItsColumnInTheFile() {
    List<Problem> problems = problems("f.txt", "a: x == 1\nb: x = 1\nb: x = 2\nmac = aa:bb\n: x");
    assertThat(problems)
        .extracting(Problem::line, Problem::column)
        .containsExactly(tuple(1L, 6), tuple(3L, 1), tuple(4L, 9), tuple(5L, 1));
    assertThat(problems.get(0).excerpt()).isEqualTo("a: x == 1\n     ^");
    assertThat(problems.get(0).reason()).contains("write =");
    assertThat(problems.get(1).reason()).contains("line 2 already has the name b");
  }

  @Test
  void jsonLinesHoldSelectors() throws IOException {
    assertThat(
            read(
                "f.jsonl",
                "{\"selector\":\"x = 1\",\"name\":\"a\",\"by\":[]}\n{\"selector\":\"\"}"))
        .containsExactly(
            new NamedFilter("a", Filter.parse("x = 1")), new NamedFilter("2", Filter.all()));
  }

  @Test
  void aColumnInAJsonLineAllowsForEscapes() {
    String line = "{\"selector\":\"\\\"\\u00e9\\\"\\n== 1\"}";
    assertThat(problems("f.jsonl", line).get(0).column()).isEqualTo(line.indexOf("==") + 1);
  }

  @Test
  void jsonLinesWithoutASelectorSayWhatIsWrong() {
    assertThat(problems("f.jsonl", "{\"pattern\":[1]}\n{\"name\":\"a\"}\nx = 1\n{\"selector\":"))
        .map(Problem::reason)
        .satisfiesExactly(
            reason -> assertThat(reason).contains("the pattern must be an object"),
            reason -> assertThat(reason).contains("no selector"),
            reason -> assertThat(reason).contains("in a .jsonl file"),
            reason -> assertThat(reason).contains("cut short"));
  }

  @Test
  void aPatternMayBeCalledARuleAsEventRulerCallsIt() {
    String lines =
        "{\"rule\":{\"x\":[1]}}\n{\"rule\":\"orders\",\"selector\":\"x = 1\"}\n{\"rule\":\"orders\"}";
    assertThat(problems("f.jsonl", lines)).map(Problem::line).containsExactly(3L);
  }

  @Test
  void theSchemaAndTheLimitsApply() {
    files.schema(Schema.parse("price: int")).limits(Limits.DEFAULT.withMaxFilterLength(10));
    assertThat(problems("f.txt", "prise = 1\nprice = 12345\n" + "x".repeat(200_000)))
        .map(Problem::reason)
        .satisfiesExactly(
            reason -> assertThat(reason).contains("did you mean price"),
            reason -> assertThat(reason).contains("limit of 10 characters"),
            reason -> assertThat(reason).contains("limit of 10 characters"));
  }

  @Test
  void bytesThatDoNotDecodeAreNeverReplaced() throws IOException {
    Path file = Files.write(folder.resolve("f.txt"), "x = 'é'".getBytes(ISO_8859_1));
    assertThatThrownBy(() -> files.read(file)).hasMessageContaining("FilterFiles.encoding");
    assertThat(files.encoding(ISO_8859_1).read(file).get(0).filter()).hasToString("x = 'é'");
  }

  @Test
  void everyBadLineOfASchemaIsPlaced() {
    byte[] text = "\uFEFFa: int\r\n\r\nb: Float\r\nc\r\n".getBytes(UTF_8);
    FormatException refusal =
        catchThrowableOfType(
            FormatException.class, () -> files.readSchema(new ByteArrayInputStream(text), "s"));
    assertThat(refusal.problems())
        .extracting(Problem::line, Problem::column)
        .containsExactly(tuple(3L, 4), tuple(4L, 1));
  }

  private List<NamedFilter> read(String name, String text) throws IOException {
    return files.read(Files.writeString(folder.resolve(name), text));
  }

  private List<Problem> problems(String name, String text) {
    return catchThrowableOfType(FormatException.class, () -> read(name, text)).problems();
  }
}
