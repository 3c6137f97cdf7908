package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedFilesTest {
  private static final String TIME = "a > DATE '2000-01-01'";

  private final List<Problem> warnings = new ArrayList<>();
  private final EventFiles files = new EventFiles().onWarning(warnings::add);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "25/12/2024 | 2024-12-25",
        "12/25/2024 1:30 PM | 2024-12-25 1:30 PM",
        "3.3.2024, 09:30 | 2024-03-03 09:30",
        "1-Feb-2024 | 2024-02-01",
        "February 1st, 2024 | 2024-02-01",
        "Thu, 01 Feb 2024 09:30:00 GMT | 2024-02-01 09:30:00 GMT",
        "2024/02/01 | 2024/02/01",
        "31/31/2024 | 31/31/2024",
        "25/12/24 | 25/12/24"
      })
  void aDateWithOneReadingIsRespelled(String cell, String read) throws IOException {
    assertThat(column(TIME, cell).entries()).containsExactly("{a=" + read + "}");
  }

  @Test
  void aDateWithTwoReadingsIsRefusedUntilItIsSettled() throws IOException {
    Transcript read = column(TIME, "01/02/2024", "13/02/2024", "01/03/2024", "02/13/2024");
    assertThat(read.entries())
        .containsExactly("bad 2", "{a=2024-02-13}", "{a=2024-03-01}", "bad 5");
    assertThat(read.reasons().get(0)).contains("01/02/2024", "EventFiles.dates(DAY_FIRST)");
    assertThat(warnings.get(0).reason()).contains("13/02/2024", "day-first");
    files.dates(EventFiles.Dates.MONTH_FIRST);
    assertThat(column(TIME, "01/02/2024", "13/02/2024").entries())
        .containsExactly("{a=2024-01-02}", "bad 3");
  }

  @Test
  void aSchemaAlsoTellsWhichColumnsHoldDates() throws IOException {
    files.schema(Schema.parse("a: time"));
    assertThat(column("b > 1", "25/12/2024").entries()).containsExactly("{a=2024-12-25}");
  }

  @Test
  void aColumnThatAFilterReadsAsTextStaysAsWritten() throws IOException {
    assertThat(column(TIME + " OR a LIKE '25/%'", "25/12/2024").entries())
        .containsExactly("{a=25/12/2024}");
    assertThat(column("a < 0 OR a = '(3)'", "(3)").entries()).containsExactly("{a=(3)}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(3.75) | -3.75",
        "3.75- | -3.75",
        "$1,234.50 | 1234.50",
        "($12) | -12",
        "-$12 | -12",
        "12,5 € | 12.5",
        "12€50 | 12€50",
        "12 kg | 12 kg",
        "45% | 45%",
        "(-3) | (-3)"
      })
  void anAmountIsReadUnlessAUnitChangesItsMeaning(String cell, String read) throws IOException {
    assertThat(column("a > 0", cell).entries()).containsExactly("{a=" + read + "}");
    assertThat(warnings.isEmpty()).isEqualTo(cell.equals(read));
  }

  @Test
  void aSecondCurrencyIsNotTakenForTheFirst() throws IOException {
    assertThat(column("a > 0", "$1", "£2", "$3").entries())
        .containsExactly("{a=1}", "{a=£2}", "{a=3}");
  }

  @Test
  void filtersFromAWordProcessorAreTheCleanOnes() throws IOException {
    assertThat(
            filters(
                "f.txt",
                "\uFEFFAnn’s: “a b” = ‘it’’s’ OR c = ’x’\r\nt LIKE ‘10:%’ AND u = '‘q’'\r\n"))
        .isEqualTo(
            filters(
                "g.txt",
                "Ann’s: \"a b\" = 'it''s' OR c = 'x'\nt LIKE '10:%' AND u = U&'\\2018q\\2019'"));
    assertThat(filters("f.jsonl", "\uFEFF{“name”: “n”, “selector”: “a = ‘x’”}\r\n"))
        .containsExactly(new NamedFilter("n", Filter.parse("a = 'x'")));
  }

  private List<NamedFilter> filters(String name, String text) throws IOException {
    return new FilterFiles().read(Files.writeString(folder.resolve(name), text));
  }

  private Transcript column(String selector, String... cells) throws IOException {
    files.expecting(List.of(Filter.parse(selector)));
    return Transcript.of(files, "t.csv", "a,b\n\"" + String.join("\"\n\"", cells) + "\"\n");
  }
}
