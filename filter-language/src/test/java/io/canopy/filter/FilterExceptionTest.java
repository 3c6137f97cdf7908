package io.canopy.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterExceptionTest {
  private static FilterException refusal(String selector) {
    return catchThrowableOfType(FilterException.class, () -> Filter.parse(selector));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          a == 1                 ~ 3  ~ write =
          a = 1 && b = 2         ~ 7  ~ write AND in place of &&
          a = 1 || b = 2         ~ 7  ~ write OR in place of ||
          !a                     ~ 1  ~ write NOT
          a = NULL               ~ 5  ~ write IS NULL
          a NOT NULL             ~ 7  ~ write IS NOT NULL
          a IS 5                 ~ 6  ~ to compare, write =
          path STARTSWITH '/api' ~ 6  ~ LIKE 'text%'
          lower(a) = 'x'         ~ 1  ~ is not a function
          a = 'open              ~ 5  ~ never closed
          a = ‘x’                ~ 5  ~ curly quote
          a = 1 ADN b = 2        ~ 7  ~ did you mean AND?
          a = 1 b = 2            ~ 7  ~ join conditions with AND or OR
          a = 1)                 ~ 6  ~ no bracket is open
          (a = 1                 ~ 7  ~ expected ')', but found the end
          a = 1 AND (OR)         ~ 12 ~ needs "double quotes"
          1 < a < 5              ~ 7  ~ comparisons do not chain
          1 <> a <> 5            ~ 8  ~ comparisons do not chain
          a = 010                ~ 5  ~ octal
          a = 0_10               ~ 5  ~ octal
          a = 1st                ~ 5  ~ is not a number
          a = 1.5L               ~ 5  ~ is not a number
          a = 1_                 ~ 5  ~ is not a number
          a = 0x                 ~ 5  ~ is not a number
          a = 0b12               ~ 5  ~ is not a number
          a = 1e999              ~ 5  ~ out of the range
          a = 1e-999             ~ 5  ~ out of the range
          a = 0x1p-9999          ~ 5  ~ out of the range
          a IN [1]               ~ 6  ~ round brackets
          a IN ()                ~ 7  ~ expected a name, a value
          a IN (1, 'b')          ~ 10 ~ mixes types
          a IN (b)               ~ 7  ~ 'single quotes'
          a BETWEEN 1 OR 2       ~ 13 ~ the AND of BETWEEN
          a LIKE 5               ~ 8  ~ a pattern in 'single quotes'
          a LIKE 'x' ESCAPE 'ab' ~ 19 ~ exactly one character
          a + 1 LIKE 'x'         ~ 1  ~ needs the name of an attribute
          a < TRUE               ~ 5  ~ no order
          a + 'b' = 1            ~ 5  ~ arithmetic needs numbers
          a + 1                  ~ 1  ~ a condition is needed
          (a = 1) + 1 = 2        ~ 2  ~ a value is needed
          a <<= '10.0.0.0/33'    ~ 7  ~ is not a network
          a > DATE '01/02/2024'  ~ 10 ~ put the year first
          a = U&'\\12'           ~ 5  ~ hexadecimal
          a LIKE U&'\\DFFF%'     ~ 8  ~ half of a surrogate pair
          a = 1; b               ~ 6  ~ unexpected ';'
          LOWER(a) = 'x'         ~ 1  ~ write x ILIKE
          a RLIKE 'x'            ~ 3  ~ write REGEXP
          a REGEXP '(b)\\1'      ~ 14 ~ back-reference
          a REGEXP 'b(?<!c)'     ~ 12 ~ look-around
          a REGEXP 'b[c'         ~ 12 ~ never closed
          a REGEXP '*b'          ~ 11 ~ nothing to repeat
          a REGEXP 'b{1001}'     ~ 12 ~ limit of 1000 times
          a REGEXP '(x{1000}){1000}' ~ 20 ~ limit of 100000 steps
          a LIKE TOPIC 'b/#/c'   ~ 17 ~ only be the last level
          a LIKE TOPIC 'b/c+'    ~ 18 ~ must be a whole level
          a LIKE TOPIC ''        ~ 15 ~ is empty
          a LIKE SUBJECT 'b..c'  ~ 19 ~ no empty level
          a LIKE SUBJECT 'b c'   ~ 18 ~ white space
          a IS DISTINCT FROM b   ~ 20 ~ takes a literal
          a + 1 IS TRUE          ~ 1  ~ a condition is needed
          DISTANCE(a, b, 91, 0) < 1 ~ 16 ~ before the longitude
          DISTANCE(a, b, 1) < 1  ~ 17 ~ write DISTANCE(lat, lon,
          INSIDE(a, b, 'POINT (1 2)') ~ 15 ~ expected POLYGON
          INSIDE(a, b, 'POLYGON ((0 0, 1 1))') ~ 24 ~ at least four points
          INSIDE(a, b, 'POLYGON ((0 0, 1 0, 1 1, 0 1))') ~ 24 ~ not closed
          INSIDE(a, b, 'POLYGON ((60 124, 1 0))') ~ 28 ~ longitude first
          INSIDE(a, b, 'POLYGON ((0, 0, 1, 0))') ~ 26 ~ expected a latitude
          INSIDE(a, b, 'SRID=3857;POLYGON') ~ 15 ~ SRID 4326
          """)
  void aMistakeIsPlacedAndExplained(String selector, int column, String advice) {
    FilterException refusal = refusal(selector);
    assertThat(refusal).isNotNull();
    assertThat(refusal.reason()).contains(advice);
    assertThat(refusal.column()).isEqualTo(column);
  }

  @Test
  void theMessageShowsTheLineWithACaret() {
    FilterException refusal = refusal("a = 1 AND\r\n\tb == 2\r\nAND c = 3");
    assertThat(refusal.line()).isEqualTo(2);
    assertThat(refusal)
        .hasMessage("line 2, column 4: '==' is not an operator; write =\n b == 2\n   ^");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a ADN (b OR)",
        "f(a, b)",
        "(a IN (1, (2), b))",
        "(a == 1)",
        "a = 1 AND",
        "DISTANCE(a, (b), 1, 2) < 1"
      })
  void aMistakeIsReportedAlikeHoweverDeepItLies(String selector) {
    FilterException shallow = refusal("(" + selector + ")");
    FilterException deep = refusal("(".repeat(100) + selector + ")".repeat(100));
    assertThat(deep.reason()).isEqualTo(shallow.reason());
    assertThat(deep.column()).isEqualTo(shallow.column() + 99);
  }

  @Test
  void aDeepBracketThatIsNeverClosedIsReportedAtTheEnd() {
    assertThat(refusal("(".repeat(100) + "a IN (1)").reason())
        .isEqualTo("expected ')', but found the end");
  }

  @Test
  void columnsCountCodePoints() {
    assertThat(refusal("'🌲' == a").column()).isEqualTo(5);
  }

  @Test
  void aLongLineIsCutAroundTheMistake() {
    String filler = "a = 1 AND ".repeat(100);
    List<String> lines = refusal(filler + "# " + filler).excerpt().lines().toList();
    assertThat(lines.get(0)).startsWith("...").endsWith("...").hasSizeLessThan(130);
    assertThat(lines.get(0).indexOf('#')).isEqualTo(lines.get(1).indexOf('^'));
  }

  @Test
  void operatorsOfOtherLanguagesNameOurs() {
    assertThat(refusal("a ~ 'x'").reason()).contains("REGEXP", "ILIKE");
    assertThat(refusal("a !~ 'x'").reason()).contains("NOT REGEXP");
  }

  @Test
  void aMistakeInALiteralIsPlacedPastQuotesAndEscapes() {
    for (String before : List.of("'it''s ", "U&'\\\\d\\000A''\\+01F332\\D83C\\DF32", "'🌲")) {
      String start = "a REGEXP " + before;
      assertThat(refusal(start + "(?=b)'").column())
          .isEqualTo(1 + start.codePointCount(0, start.length()));
    }
  }

  @Provide
  Arbitrary<String> tokenSoup() {
    return Arbitraries.of(
            "a",
            "a",
            "b.c",
            "1",
            "-",
            "*",
            "'x'",
            "'",
            "\"",
            "(",
            ")",
            ",",
            "=",
            "=",
            "<",
            "<<=",
            "NOT",
            "AND",
            "OR",
            "IN",
            "IS",
            "NULL",
            "LIKE",
            "BETWEEN",
            "EXISTS",
            "DATE",
            "TRUE",
            "REGEXP",
            "TOPIC",
            "DISTINCT FROM",
            "DISTANCE(a, b, 1, 2)",
            "INSIDE",
            "0x",
            "1e",
            ".",
            "U&",
            "\n",
            "🌲")
        .list()
        .ofMaxSize(6)
        .flatMap(tokens -> Arbitraries.of(" ", "").map(gap -> String.join(gap, tokens)));
  }

  @Property(seed = "801", tries = 3000)
  void anyTextIsAFilterOrIsRefusedWithAPlace(@ForAll("tokenSoup") String text) {
    FilterException refusal = refusal(text);
    if (Often.holds("a filter", 3, refusal == null)) {
      assertThat(Filter.parse(Filter.parse(text).toString())).isEqualTo(Filter.parse(text));
    } else {
      String line = text.split("\n", -1)[refusal.line() - 1];
      assertThat(refusal.column()).isBetween(1, line.length() + 1);
    }
  }
}
