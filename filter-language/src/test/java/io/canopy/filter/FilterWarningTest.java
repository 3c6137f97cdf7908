package io.canopy.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterWarningTest {
  private static List<FilterWarning> warnings(String selector, Schema schema) {
    List<FilterWarning> warnings = new ArrayList<>();
    assertThat(Filter.parse(selector, schema, Limits.DEFAULT, warnings::add))
        .isEqualTo(Filter.parse(selector));
    return warnings;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          a AND EXISTS(tenant)            ~ 7  ~ write tenant IS NOT MISSING
          kind = "refund"                 ~ 8  ~ write 'refund'
          "refund" <> kind                ~ 1  ~ write 'refund'
          city = "New York"               ~ 8  ~ write 'New York'
          time > now - 300                ~ 8  ~ not the clock
          NOW - time < 300                ~ 1  ~ not the clock
          t >= '2024-03-01'               ~ 6  ~ write DATE '2024-03-01'
          t = '2024-03-01T09:30:00Z'      ~ 5  ~ write TIMESTAMP '2024-03-01T09:30:00Z'
          retry-count < 3                 ~ 1  ~ write "retry-count"
          tag = 'a' AND b AND tag = 'b'   ~ 21 ~ EXISTS
          x > 5 AND x < 3                 ~ 11 ~ write OR
          s LIKE SUBJECT 'orders*'        ~ 16 ~ whole levels
          """)
  void aLikelySlipIsPlacedWithItsRepair(String selector, int column, String repair) {
    assertThat(warnings(selector, Schema.NONE))
        .singleElement()
        .satisfies(
            warning ->
                assertThat(warning.toString())
                    .startsWith("line 1, column " + column + ": ")
                    .contains(repair));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXISTS (urgent = TRUE)",
        "kind = other",
        "\"unit price\" = \"list price\"",
        "\"unit price\" = cost",
        "price > \"limit\"",
        "now = 5 AND a < b",
        "time > \"now\" - 300",
        "day = '2024-03-01'",
        "t > DATE '2024-03-01'",
        "a - b > c-1 AND \"p-q\" = 'r-s'",
        "EXISTS (tag = 'a') AND EXISTS (tag = 'b')",
        "tag = 'a' OR tag = 'b'",
        "x > 1 AND x < 5",
        "s LIKE SUBJECT 'orders.*'"
      })
  void whatIsLikelyMeantHasNoWarning(String selector) {
    assertThat(warnings(selector, Schema.NONE)).isEmpty();
  }

  @Test
  void aSchemaSettlesWhatANameIs() {
    Schema schema =
        Schema.parse("flag: boolean\nnow: int\ntime: int\nkind: string\nrefund: string");

    assertThat(
            warnings(
                "EXISTS (flag) AND time > now AND kind = \"refund\" AND kind > '2024-03-01'",
                schema))
        .isEmpty();
  }

  @Test
  void theFirstTenComeInTheOrderOfTheTextHoweverDeepTheyLie() {
    String selector = "a-b > 1 AND (".repeat(50) + "k = \"v\"" + ")".repeat(50);

    assertThat(warnings(selector, Schema.NONE))
        .extracting(FilterWarning::column)
        .hasSize(10)
        .isSorted()
        .startsWith(1);
  }
}
