package io.canopy.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.Lists;
import io.canopy.filter.internal.Parts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every pair of patterns in a small world, against the sets of topics that they fit. */
class TopicsTest {
  private static List<String> joined(String separator, List<String> levels, int most) {
    return IntStream.rangeClosed(1, most)
        .boxed()
        .flatMap(count -> Lists.cartesianProduct(Collections.nCopies(count, levels)).stream())
        .map(each -> String.join(separator, each))
        .toList();
  }

  private static BitSet where(List<String> texts, Predicate<String> test) {
    BitSet bits = new BitSet();
    IntStream.range(0, texts.size()).forEach(i -> bits.set(i, test.test(texts.get(i))));
    return bits;
  }

  private static BitSet matched(Filter filter, List<String> texts) {
    return where(texts, text -> filter.matches(Notification.of(Map.of("t", text))));
  }

  @ParameterizedTest
  @CsvSource({"LIKE TOPIC,/,+,#", "LIKE SUBJECT,.,*,>"})
  void matchingCoveringOverlapAndIntersectionAreExact(
      String operator, String separator, String one, String rest) {
    List<String> texts = joined(separator, List.of("a", "$b", "", "z"), 4);
    List<String> patterns = new ArrayList<>(joined(separator, List.of("a", "$b", one), 3));
    patterns.add(rest);
    joined(separator, List.of("a", "$b", one), 2)
        .forEach(start -> patterns.add(start + separator + rest));
    Map<Filter, BitSet> fitting = new LinkedHashMap<>();
    for (String pattern : patterns) {
      Filter filter = Filter.parse("t " + operator + " '" + pattern + "'");
      fitting.put(filter, where(texts, text -> NaivePatterns.fits(text, operator, pattern)));
      assertThat(matched(filter, texts)).as(pattern).isEqualTo(fitting.get(filter));
    }

    fitting.forEach(
        (a, ofA) ->
            fitting.forEach(
                (b, ofB) -> {
                  BitSet both = (BitSet) ofA.clone();
                  both.and(ofB);
                  assertThat(a.covers(b)).as("%s covers %s", a, b).isEqualTo(both.equals(ofB));
                  assertThat(a.overlaps(b)).as("%s overlaps %s", a, b).isEqualTo(!both.isEmpty());
                  assertThat(matched(a.and(b), texts)).as("%s and %s", a, b).isEqualTo(both);
                  Filter around = Parts.around(List.of((Conjunction) a, (Conjunction) b));
                  assertThat(List.of(a, b)).as("%s", around).allMatch(around::covers);
                }));
  }

  @ParameterizedTest
  @CsvSource({
    "TOPIC,a/b/+/d,a/c/+/d,a/+/+/d", "TOPIC,a/b/#,a/c/#,a/+/#", "TOPIC,a/b/c,a/+/d,a/+/+",
    "TOPIC,a/+/c,a/+/c/d,a/+/c/#", "SUBJECT,a.b.>,a.c.>,a.*.>", "SUBJECT,a.b.*,a.b.c.d,a.b.>"
  })
  void levelsThatDifferMergeIntoAWildcard(String kind, String a, String b, String merged) {
    Function<String, Conjunction> filter =
        pattern -> (Conjunction) Filter.parse("t LIKE " + kind + " '" + pattern + "'");

    assertThat(Parts.around(List.of(filter.apply(a), filter.apply(b))))
        .isEqualTo(filter.apply(merged));
  }

  @Test
  void aComparisonOfNegatedPatternsIsCertain() {
    Filter outsideA = Filter.parse("t NOT LIKE TOPIC 'a/#'");

    assertThat(FilterComparison.of(Filter.parse("t NOT LIKE TOPIC 'a/b/+'"), outsideA).verdict())
        .isEqualTo(FilterComparison.Verdict.COVERS);
    assertThat(FilterComparison.of(outsideA, Filter.parse("t LIKE TOPIC 'b/+'")).verdict())
        .isEqualTo(FilterComparison.Verdict.COVERS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LIKE TOPIC", "LIKE SUBJECT"})
  void anyTextIsAPatternOrIsRefusedInsideItsQuotes(String operator) {
    int patterns = 0;
    for (String text : joined("", List.of("a", "/", ".", "+", "#", "*", ">", " ", "$"), 3)) {
      String selector = "t " + operator + " '" + text + "'";
      FilterException refusal =
          catchThrowableOfType(FilterException.class, () -> Filter.parse(selector));
      if (refusal == null) {
        patterns++;
        assertThat(Filter.parse(Filter.parse(selector).toString()))
            .isEqualTo(Filter.parse(selector));
      } else {
        assertThat(refusal.column()).isBetween(selector.indexOf('\'') + 2, selector.length());
      }
    }
    assertThat(patterns).isBetween(100, 700);
  }
}
