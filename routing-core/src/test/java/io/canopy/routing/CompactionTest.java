package io.canopy.routing;

import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactionTest {
  private static final Compaction PERFECT = Compaction.with(Merging.perfect());

  @Test
  void aPerfectMergerMayBeOfAnySize() {
    List<Filter> ids = IntStream.range(0, 500).mapToObj(i -> filter("id = " + i)).toList();
    Compaction.Result result = PERFECT.compact(ids);
    assertThat(result.filters()).containsExactly(Filter.anyOf(ids));
    assertThat(result.widened()).isFalse();
  }

  @Test
  void aCrowdIsThinnedWithoutLosingAFilterOrBridgingAWideGap() {
    Random random = new Random(1);
    List<Filter> points =
        IntStream.range(0, 14_000)
            .mapToObj(i -> at(i % 2 * 9_000_000 + i, i % 2 * 9_000_000 + random.nextInt(1_000_000)))
            .toList();
    Compaction.Result result = within(Budget.ofFilters(2000)).compact(points);
    FilterIndex<Filter> index = FilterIndex.create();
    result.filters().forEach(merger -> index.put(merger, merger));
    assertThat(result.filters()).hasSizeBetween(1500, 2000);
    assertThat(points).allMatch(point -> !index.covering(point).isEmpty());
    assertThat(index.overlapping(filter("x BETWEEN 20000 AND 8000000"))).isEmpty();
  }

  @Test
  void conjunctionsAreJoinedWithOrBeforeAnyIsWidened() {
    Compaction.Result result = within(Budget.of(1, 100)).compact(filters("x = 1", "y = 1"));
    assertThat(result.filters()).containsExactly(filter("x = 1 OR y = 1"));
    assertThat(result.widened()).isFalse();
  }

  @Test
  void matchAllIsReportedOnlyWhereNobodyAskedForIt() {
    Compaction single = within(Budget.ofFilters(1));
    assertThat(single.compact(filters("x = 1", "y = 1")).isWidenedToAll()).isTrue();
    assertThat(single.compact(filters("x = 1", "TRUE")).isWidenedToAll()).isFalse();
    assertThat(single.compact(filters("FALSE")).filters()).isEmpty();
  }

  @Test
  void aNeverWidenAttributeIsNamedOnlyWhereItsValuesGrew() {
    Schema schema = Schema.parse("x: int never-widen\ny: int");
    List<Filter> wanted = List.of(at(1, 1), at(2, 1), at(7, 7));
    Compaction.Result spared = within(Budget.ofFilters(1)).withSchema(schema).compact(wanted);
    assertThat(spared.widened()).isTrue();
    assertThat(spared.widenedDespiteHint()).isEmpty();
    assertThat(within(Budget.of(1, 6)).withSchema(schema).compact(wanted).widenedDespiteHint())
        .containsExactly("x");
  }

  @Test
  void aHintIsJudgedByWhatEachMergerStandsFor() {
    Schema schema = Schema.parse("t: string never-widen\nx: int");
    Compaction tight = within(Budget.of(3, 14)).withSchema(schema);
    Compaction.Result cut = tight.compact(filters("t IN ('a', 'b', 'c') AND x = 1000000"));
    assertThat(cut.widened()).isTrue();
    assertThat(cut.widenedDespiteHint()).isEmpty();
    assertThat(tight.compact(filters("t = 'abcdefghijklmnop' AND x = 1")).widenedDespiteHint())
        .containsExactly("t");
  }

  @Test
  void aDeployedFilterStaysWhileAllOfItIsWanted() {
    Compaction redeploying = PERFECT.startingFrom(filters("x IN (1, 2)", "y IN (1, 2)", "z = 1"));
    assertThat(redeploying.compact(filters("x = 1", "x = 2", "x = 3", "y = 1")).filters())
        .containsExactlyInAnyOrderElementsOf(filters("x IN (1, 2)", "x = 3", "y = 1"));
  }

  @Test
  void aDeployedFilterIsMergedAnewRatherThanWidenedToMeetTheBudget() {
    Compaction.Result result =
        within(Budget.ofFilters(1))
            .startingFrom(filters("x IN (1, 2)"))
            .compact(filters("x = 1", "x = 2", "x = 3"));
    assertThat(result.filters()).containsExactly(filter("x IN (1, 2, 3)"));
    assertThat(result.widened()).isFalse();
  }

  @Test
  void aFewDeployedFiltersArePackedAnewRatherThanWidenedToMeetTheBudget() {
    List<Filter> wanted = IntStream.range(0, 9).mapToObj(i -> at(i, i)).toList();
    List<Filter> deployed = wanted.subList(0, 8);
    Compaction.Result result = within(Budget.of(8, 100)).startingFrom(deployed).compact(wanted);
    assertThat(result.widened()).isFalse();
    assertThat(Filter.anyOf(result.filters())).isEqualTo(Filter.anyOf(wanted));
    assertThat(result.filters()).hasSize(8).filteredOn(deployed::contains).hasSizeGreaterThan(5);
  }

  @Test
  void oneMoreFilterChangesFewOfTheDeployedImperfectMergers() {
    List<Filter> wanted = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      int x = i * 37 % 200 * 5;
      int y = i * 91 % 200 * 5;
      wanted.add(
          filter("x BETWEEN %s AND %s AND y BETWEEN %s AND %s".formatted(x, x + 20, y, y + 20)));
    }
    Compaction compaction = within(Budget.ofFilters(20));
    List<Filter> deployed = compaction.compact(wanted).filters();
    wanted.add(at(2000, 2000));
    List<Filter> next = compaction.startingFrom(deployed).compact(wanted).filters();
    assertThat(next)
        .hasSizeLessThanOrEqualTo(20)
        .filteredOn(deployed::contains)
        .hasSizeGreaterThan(15);
    assertThat(wanted).allMatch(Filter.anyOf(next)::covers);
  }

  @Test
  void withoutMergingTheCoverStaysAsItIsWhileItFits() {
    Set<Filter> wanted = filters("x = 1", "x = 2", "x = 2 AND y = 1");
    assertThat(Compaction.with(Merging.none().within(Budget.of(2, 20))).compact(wanted))
        .isEqualTo(new Compaction.Result(List.copyOf(filters("x = 1", "x = 2")), false, List.of()));
    assertThat(Compaction.with(Merging.none().within(Budget.of(1, 20))).compact(wanted).filters())
        .containsExactly(filter("x IN (1, 2)"));
    assertThat(Compaction.with(Merging.none().within(Budget.of(2, 4))).compact(wanted).filters())
        .containsExactly(Filter.all());
  }

  @Test
  void aRateIsReportedAsWideningOnlyWhereItMerged() {
    Compaction loose = Compaction.with(Merging.imperfect(0.99));
    assertThat(loose.compact(filters("x = 1", "x = 2")).widened()).isFalse();
    assertThat(loose.compact(filters("x > 1 AND y > 2", "x > 2 AND y > 1")).widened()).isTrue();
  }

  @Test
  void eachKindOfConditionOnOneAttributeMakesItsOwnMerger() {
    List<Filter> wanted = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      wanted.addAll(filters("s LIKE 'a" + i + "%'", "s LIKE '%z" + i + "'", "s = " + i));
    }
    assertThat(PERFECT.compact(wanted).filters())
        .containsExactlyInAnyOrderElementsOf(Filter.anyOf(wanted).conjunctions());
  }

  @Test
  void aFilterThatCouldJoinTwoMergersJoinsTheLargerAndNoneIsLost() {
    assertThat(PERFECT.compact(List.of(at(1, 1), at(1, 2), at(2, 1), at(3, 1))).filters())
        .containsExactlyInAnyOrderElementsOf(
            filters("x IN (1, 2, 3) AND y = 1", "x = 1 AND y = 2"));
  }

  @Test
  void aMergerIsNeverTooLongToBeParsed() {
    String half = "a".repeat(Limits.DEFAULT.maxFilterLength() / 2);
    assertThat(PERFECT.compact(filters("s = '1" + half + "'", "s = '2" + half + "'")).filters())
        .map(Filter::size)
        .containsExactly(1L, 1L);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 100})
  void aJoinedFilterIsMeasuredWholeAndDividedWithoutLoss(int count) {
    List<Filter> wanted =
        IntStream.range(0, count).mapToObj(i -> filter("a" + i + " = 1")).toList();
    Budget fiveNames =
        Budget.of(count / 4, 1000).measuredBy(each -> each.attributes().size() > 5 ? 1001 : 1);
    Compaction.Result result = within(fiveNames).compact(wanted);
    assertThat(result.filters()).hasSize(count / 5).allMatch(each -> each.attributes().size() <= 5);
    assertThat(Filter.anyOf(result.filters())).isEqualTo(Filter.anyOf(wanted));
  }

  @Test
  void wideningStopsOnceTheRestCanBeJoinedWithinTheBudget() {
    List<Filter> wanted =
        IntStream.range(0, 40)
            .mapToObj(i -> filter("a%s > %s AND b%1$s > %s".formatted(i % 4, i, 40 - i)))
            .toList();
    Compaction.Result result = within(Budget.of(2, 60)).compact(wanted);
    assertThat(result.widened()).isTrue();
    assertThat(result.filters()).hasSize(2).allMatch(each -> each.toString().length() <= 60);
    assertThat(Filter.anyOf(result.filters()).conjunctions()).hasSize(4);
    assertThat(wanted).allMatch(Filter.anyOf(result.filters())::covers);
  }

  @Test
  void aDeployedFilterThatIsFarTooWideIsReplaced() {
    Compaction.Result result =
        within(Budget.ofFilters(1))
            .startingFrom(List.of(Filter.all()))
            .compact(List.of(at(1, 1), at(2, 2)));
    assertThat(result.filters()).containsExactly(filter("x IN (1, 2) AND y IN (1, 2)"));
  }

  private static Compaction within(Budget budget) {
    return Compaction.with(Merging.imperfect(budget));
  }

  @Test
  void patternsThatHaveNoUnionDoNotWidenTheOtherFiltersToMatchAll() {
    List<Filter> wanted =
        Stream.of("t LIKE '%a%'", "t LIKE '%b%'", "t LIKE 'c%'", "t LIKE '%d'", "s = 1", "s = 2")
            .map(Filter::parse)
            .toList();

    assertThat(within(Budget.ofFilters(2)).compact(wanted).filters())
        .containsExactlyInAnyOrder(Filter.parse("t IS NOT NULL"), Filter.parse("s IN (1, 2)"));
  }
}
