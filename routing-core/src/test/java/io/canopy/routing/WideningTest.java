package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Match-all keeps every budget and loses no event. These tests hold a merger to far less. */
class WideningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x BETWEEN 1.28888 AND 2.31111                 | x BETWEEN 1.2 AND 2.4
          x BETWEEN -2.31111 AND -1.28888 AND s = 'a'   | s = 'a' AND x BETWEEN -2.4 AND -1.2
          x > 1.5 AND y < 2.31111                       | x > 1.5 AND y <= 2.4
          s LIKE 'abcdefghijklmnop%'                    | s LIKE 'abcdefghi%'
          s IN ('abc1', 'abc2', 'abc3')                 | s LIKE 'abc%'
          ip <<= '10.0.0.0/24' OR ip <<= '10.0.2.0/24'  | ip <<= '10.0.0.0/22'
          """)
  void aFilterThatIsTooLongGrowsJustEnoughToFit(String wanted, String shorter) {
    Budget budget = Budget.of(1, shorter.length());
    assertThat(table(Merging.imperfect(budget), wanted).forwarded(UP)).isEqualTo(filters(shorter));
    assertThat(filter(shorter).covers(filter(wanted))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"s NOT ILIKE '%s'", "s NOT LIKE '%%%s'", "s NOT ILIKE '%s%%'"})
  void aLongNegatedListIsNotCutIntoPiecesThatPrintAsSomethingElse(String condition) {
    Filter wanted =
        Filter.allOf(
            Stream.of("bb", "dd", "ff", "hh")
                .map(word -> filter(condition.formatted(word)))
                .toList());

    Set<Filter> held = table(Merging.imperfect(Budget.of(10, 60)), wanted.toString()).forwarded(UP);

    List<Filter> reread = held.stream().map(each -> filter(each.toString())).toList();
    assertThat(reread).containsExactlyInAnyOrderElementsOf(held);
    assertThat(List.of("a", "c", "e", "g", "z"))
        .allMatch(text -> Examples.passes(reread, Examples.event("s", text)));
  }

  @Test
  void matchAllIsNotChosenWhileAPrefixOfAShortTextFits() {
    assertThat(table(Merging.imperfect(Budget.of(1, 18)), "s = 'abcdefghijklmnop'").forwarded(UP))
        .isEqualTo(filters("s LIKE 'abcdefgh%'"));
  }

  @Test
  void matchAllIsNotChosenWhileAnotherPairCanMerge() {
    List<Filter> broad =
        IntStream.range(0, 40)
            .mapToObj(i -> filter("a%s > %s AND b%1$s > %s".formatted(i % 4, i, 40 - i)))
            .toList();
    assertThat(Compaction.with(Merging.imperfect(Budget.ofFilters(4))).compact(broad).filters())
        .hasSize(4)
        .allMatch(merger -> merger.attributes().size() == 2);
  }

  @Test
  void networksOfBothFamiliesHaveNoNetworkAroundThem() {
    String both = "x = 1 AND (ip <<= '10.0.0.0/24' OR ip <<= '2001:db8::/32')";
    assertThat(table(Merging.imperfect(Budget.of(1, 35)), both).forwarded(UP))
        .singleElement()
        .matches(held -> held.covers(filter(both)) && held.toString().length() <= 35);
  }

  @Test
  void aLongMergerClosesItsNarrowGapsAndKeepsTheWideOne() {
    String[] spots =
        IntStream.range(0, 40)
            .mapToObj(i -> "y = 1 AND x = " + (i % 2 * 1000 + i))
            .toArray(String[]::new);
    assertThat(table(Merging.imperfect(Budget.of(1, 80)), spots).forwarded(UP))
        .singleElement()
        .matches(held -> held.covers(Filter.anyOf(filters(spots))))
        .matches(held -> !held.overlaps(filter("x BETWEEN 100 AND 900 OR y = 2")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s LIKE '%ab%' AND x = 1 | s = 'abc' AND x = 2     | s LIKE '%ab%' AND x IN (1, 2)
          s = 'abc' AND x = 1     | s LIKE '%ab%' AND x = 2 | s LIKE '%ab%' AND x IN (1, 2)
          a + b = 1 AND x = 1     | a + b = 1 AND y = 1     | a + b = 1
          a + b = 1 AND x = 1     | a + b = 2 AND x = 1     | x = 1
          a + b = 1 AND x = 1     | a + b = 1 AND a + c = 1 | a + b = 1
          """)
  void aMergerKeepsWhatBothAskAndTheWiderOfTwoConditions(String a, String b, String merger) {
    Merging single = Merging.imperfect(Budget.ofFilters(1));
    assertThat(table(single, a, b).forwarded(UP)).isEqualTo(filters(merger));
    assertThat(table(single, b, a).forwarded(UP)).isEqualTo(filters(merger));
  }

  @Test
  void aFilterOfManyPartsLosesOthersBeforeANeverWidenOne() {
    Schema schema =
        Schema.parse(
            IntStream.range(0, 30).mapToObj(i -> "a" + i + ": int\n").collect(joining())
                + "z: number never-widen");
    String many =
        IntStream.range(0, 30).mapToObj(i -> "a" + i + " = 1 AND ").collect(joining())
            + "z > 0.12345";
    assertThat(table(Merging.imperfect(Budget.of(1, 40)), schema, many).forwarded(UP))
        .singleElement()
        .matches(held -> held.covers(filter(many)) && held.toString().length() <= 40)
        .matches(filter("z > 0.12345")::covers);
  }

  @ParameterizedTest
  @ValueSource(strings = {"t: string no-merge", "t: string never-widen"})
  void aRateNeverGoesAgainstAHint(String hint) {
    String[] near = {"t LIKE 'a%' AND x = 1", "t LIKE '%z' AND x = 1"};
    Merging loose = Merging.imperfect(0.99);
    assertThat(table(loose, near).forwarded(UP)).hasSize(1);
    Schema schema = Schema.parse(hint + "\nx: number");
    assertThat(table(loose, schema, near).forwarded(UP)).isEqualTo(filters(near));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t: number no-merge", "t: number never-widen"})
  void aHintLetsFiltersThatAgreeOnItsAttributeMerge(String hint) {
    Schema schema = Schema.parse(hint + "\nx: number\ny: number");
    assertThat(
            table(
                    Merging.imperfect(0.99),
                    schema,
                    "t = 1 AND x > 1 AND y > 2",
                    "t = 1 AND x > 2 AND y > 1")
                .forwarded(UP))
        .isEqualTo(filters("t = 1 AND x > 1 AND y > 1"));
  }
}
