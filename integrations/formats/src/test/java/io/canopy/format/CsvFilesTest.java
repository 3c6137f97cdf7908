package io.canopy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.format.EventFiles.Decimal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest {
  private final List<Problem> warnings = new ArrayList<>();
  private final EventFiles files =
      new EventFiles().selecting(Set.of("a", "b")).onWarning(warnings::add);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b\n1234.5,x\n2,\n",
        "\uFEFFa,b\r\n1234.5,x\r\n2,",
        "a,b\r1234.5,x\r2,\r",
        "a\tb\n1234.5\tx\n2\t\n",
        "a\tb\n 1234.5\t \"x\" \n2\t\n",
        "a|b\n1234.5|x\n2|\n",
        "a;b\n1234,5;x\n2;\n",
        "sep=;\n\"a\";\"b\"\n1.234,5;x\n2;\n",
        "a;b\n1 234,5;x\n2\n",
        "a,b\n\"1,234.5\",x\n2,,,\n",
        "\n,\na,b\n\n1234.5,x\n , \n2\n\n",
        "Prices,,\n\"Made by: me, today\"\n\n a , b ,\n1234.5, \"x\"\n2,\n",
        "a,b\n1234.5,x\na,b\n2,\n"
      })
  void aTableAsPeopleSaveItGivesTheCleanEvents(String text) throws IOException {
    assertThat(read(text).entries()).containsExactly("{a=1234.5, b=x}", "{a=2}");
  }

  @Test
  void aSkippedTitleIsPointedOut() throws IOException {
    assertThat(read("Report\na,b\n1,2\n").entries()).containsExactly("{a=1, b=2}");
    assertThat(warnings.get(0).toString()).contains("line 2", "EventFiles.headerLine");
  }

  @Test
  void aTitleAsWideAsTheTableIsPointedOutAsAHeaderThatNoFilterReads() throws IOException {
    read("Date,today\na,b\n1,2\n");
    assertThat(warnings.get(0).reason()).contains("no filter reads", "EventFiles.headerLine");
  }

  @Test
  void theHeaderLineAndSeparatorCanBeGiven() throws IOException {
    files.headerLine(2).separator(':');
    assertThat(read("\"a,b,c\na:b\n1:2\n").entries()).containsExactly("{a=1, b=2}");
  }

  @Test
  void aSingleColumnIsNotTakenForATitle() throws IOException {
    assertThat(read("a\nx,y\nz\n").entries()).containsExactly("bad 2", "{a=z}");
  }

  @Test
  void aHeaderWithTwoKindsOfSeparatorNamesTheOption() throws IOException {
    assertThat(read("a,x;b\n").reasons().get(0)).contains("EventFiles.separator");
  }

  @Test
  void cellsAreUntypedAndNamesIgnoreCaseAndArriveAtOnce() throws IOException {
    byte[] arrived = "A, B \n2002,x\n".getBytes(UTF_8);
    try (EventReader reader = files.open(Transcript.stillOpen(arrived), "t.csv")) {
      assertThat(Filter.parse("a > 2000 AND a = '2002' AND b = 'x'").matches(reader.next()))
          .isTrue();
      assertThat(reader.header()).contains("A, B ");
      assertThat(reader.text()).isEqualTo("2002,x");
    }
  }

  @Test
  void columnsThatDifferOnlyInCaseMustBeNamedExactly() throws IOException {
    assertThat(read("a,A\n1,2\n").entries()).containsExactly("{a=1, A=2}");
    files.selecting(Set.of("id"));
    assertThat(read("ID,Id\n1,2\n").reasons().get(0)).contains("ID or Id");
  }

  @Test
  void columnsOfOneNameAreAList() throws IOException {
    assertThat(read("a,a\n1,2\n,3\n").entries()).containsExactly("{a=[1, 2]}", "{a=3}");
  }

  @Test
  void aQuotedCellMaySpanLines() throws IOException {
    assertThat(read("a,b\n\"x\n\"\"y\"\"\",5\" disk\n1,2,3\n").entries())
        .containsExactly("{a=x\n\"y\", b=5\" disk}", "bad 4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aLineBreakInACellStaysAsWrittenAndNoRowWaitsForTheNext(String end) throws IOException {
    byte[] arrived = "a,b\n\"x\ny\",1\n".replace("\n", end).getBytes(UTF_8);
    try (EventReader reader = files.open(Transcript.stillOpen(arrived), "t.csv")) {
      assertThat(reader.next()).hasToString("{a=x" + end + "y, b=1}");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100_000})
  void theLinesOfACellPastTheLimitAreNotTakenForRows(int lines) throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(20));
    assertThat(read("a,b\n1,\"" + "7,\"\"8\"\"\n".repeat(lines) + "\"\n3,4\n").entries())
        .containsExactly("bad 2", "{a=3, b=4}");
  }

  @Test
  void aLineTooLongToHoldCostsOnlyItself() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(20));
    assertThat(read("a,b\n1," + "x".repeat(300_000) + "\n3,4\n").entries())
        .containsExactly("bad 2", "{a=3, b=4}");
  }

  @Test
  void aRowOfTooManyCellsCostsOnlyItself() throws IOException {
    Transcript read = read("a,b\n" + "1,".repeat(20_000) + "\n3,4\n");
    assertThat(read.entries()).containsExactly("bad 2", "{a=3, b=4}");
    assertThat(read.reasons()).containsExactly("the row has more than 16384 cells");
  }

  @Test
  void aStrayQuoteCostsOnlyItsRow() throws IOException {
    assertThat(read("a,b\n\"1,2\n3,4\n5,\"x\ny\"\n\"6,7\n8,9\n").entries())
        .containsExactly("bad 2", "{a=3, b=4}", "{a=5, b=x\ny}", "bad 6", "{a=8, b=9}");
  }

  @Test
  void rowsPastTheLimitOrInAnotherEncodingCostOnlyThemselves() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(5));
    Transcript read = Transcript.of(files, "t.csv", "a,b\n123,456\né,1\n1,2".getBytes(ISO_8859_1));
    assertThat(read.entries()).containsExactly("bad 2", "bad 3", "{a=1, b=2}");
    assertThat(read.reasons().toString()).contains("limit of 5 bytes", "EventFiles.encoding");
  }

  @Test
  void aNumberThatCanBeReadInTwoWaysIsRefusedUntilItIsSettled() throws IOException {
    assertThat(read("a;b\n1.234;x\n").reasons().get(0)).contains("1.234", "EventFiles.decimal");
    assertThat(read("a;b\n0,5\n1.234\n").entries()).containsExactly("{a=0.5}", "{a=1234}");
    assertThat(read("a;b\n0.5\n1.234\n").entries()).containsExactly("{a=0.5}", "{a=1.234}");
    files.decimal(Decimal.COMMA);
    assertThat(read("a;b\n1.234;x\n").entries()).containsExactly("{a=1234, b=x}");
  }

  @Test
  void aDoubtfulNumberThatNoFilterReadsIsNoError() throws IOException {
    assertThat(read("a;c\n1;1.234\n").entries()).containsExactly("{a=1, c=1.234}");
  }

  @Test
  void aNumberThatContradictsTheAssumedMarkIsReported() throws IOException {
    assertThat(read("a,b\n\"1,234\"\n\"1,5\"\n").entries()).containsExactly("{a=1234}", "bad 3");
    assertThat(warnings.get(0).reason()).contains("1,234 is read as 1234", "EventFiles.decimal");
  }

  @Test
  void addressesDatesAndTelephoneNumbersStayText() throws IOException {
    assertThat(read("a;b;c\n192.168.100.200;01.02.2024;+49 301 234 567\n").entries())
        .containsExactly("{a=192.168.100.200, b=01.02.2024, c=+49 301 234 567}");
  }

  @Test
  void aTypographicMinusIsAMinus() throws IOException {
    assertThat(read("a;b\n−3,75;−2\n").entries()).containsExactly("{a=-3.75, b=-2}");
  }

  @Test
  void zeroBytesAreNotTakenForText() throws IOException {
    assertThat(read("a\0,\0b\0\n\0").reasons().get(0)).contains("zero byte", "EventFiles.encoding");
  }

  @Test
  void verbatimCellsAreNotRespelled() throws IOException {
    files.decimal(Decimal.VERBATIM);
    assertThat(read("a;b\n1,5;1.234\n").entries()).containsExactly("{a=1,5, b=1.234}");
  }

  private Transcript read(String text) throws IOException {
    return Transcript.of(files, "t.csv", text);
  }
}
