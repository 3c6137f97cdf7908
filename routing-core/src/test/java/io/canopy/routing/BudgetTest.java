package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.passes;
import static io.canopy.routing.Examples.point;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private static final String BOX = "x BETWEEN 0 AND 100 AND y BETWEEN 0 AND 100";
  private static final String NEAR = "x BETWEEN 1 AND 101 AND y BETWEEN 1 AND 101";
  private static final String FAR = "x BETWEEN 900 AND 1000 AND y BETWEEN 900 AND 1000";

  @Test
  void aRateMergesNearFiltersAndLeavesFarOnesAndClientsSeeNoDifference() {
    List<Notification> grid =
        IntStream.range(0, 1600).mapToObj(i -> point(12 + i / 40 * 25, 12 + i % 40 * 25)).toList();
    RoutingTable<String> table = table(Merging.imperfect(0.1).withSample(grid), BOX, NEAR, FAR);
    assertThat(table.forwarded(UP))
        .isEqualTo(filters("x BETWEEN 0 AND 101 AND y BETWEEN 0 AND 101", FAR));
    assertThat(table.mergers(UP)).map(Merger::perfect).containsExactly(false);
    assertThat(table.route(point(0, 101), UP)).isEmpty();
    table.unsubscribe("ann", filter(NEAR));
    assertThat(table.forwarded(UP)).isEqualTo(filters(BOX, FAR));
  }

  @Test
  void aRateOrABudgetThatMakesNoSenseIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> Merging.imperfect(1));
    assertThatIllegalArgumentException().isThrownBy(() -> Merging.imperfect(Double.NaN));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Budget.ofFilters(0))
        .withMessageContaining("would lose every event");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> table(Merging.imperfect(Budget.of(1, 3))))
        .withMessageContaining("even match-all takes 4");
  }

  @Test
  void eachNeighboursOwnBudgetHoldsAfterEveryChange() {
    RoutingTable<String> table = table(Merging.none());
    table.connect("small", Role.PEER, Budget.of(3, 60));
    for (int i = 0; i < 40; i++) {
      table.subscribe("ann", at(i, i));
      Set<Filter> held = table.forwarded("small");
      assertThat(held).hasSizeLessThan(4).allMatch(each -> each.toString().length() <= 60);
      assertThat(IntStream.rangeClosed(0, i)).allMatch(k -> passes(held, point(k, k)));
    }
    assertThat(table.forwarded(UP)).hasSize(40);
    table.disconnect("ann");
    assertThat(table.forwarded("small")).isEmpty();
  }

  @Test
  void aMergerTakesInEveryFilterThatItCovers() {
    String[] three = {"a = 1 AND x = 1", "a = 1 AND y = 1", "a = 1 AND z = 1"};
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(2)), three);
    assertThat(table.forwarded(UP)).isEqualTo(filters("a = 1"));
    assertThat(table.unsubscribe("ann", filter(three[0])).added(UP))
        .isEqualTo(filters(three[1], three[2]));
  }

  @Test
  void matchAllIsForwardedAndSaidWhenNothingNarrowerFits() {
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(1)), "x = 1");
    Update<String> widened = table.subscribe("bob", filter("y = 1"));
    assertThat(widened.added(UP)).containsExactly(Filter.all());
    assertThat(widened.isWidenedToAll(UP)).isTrue();
    assertThat(table.disconnect("bob").added(UP)).isEqualTo(filters("x = 1"));

    Update<String> askedFor = table.subscribe("cyd", Filter.all());
    assertThat(askedFor.added(UP)).containsExactly(Filter.all());
    assertThat(askedFor.isWidenedToAll(UP)).isFalse();
  }

  @Test
  void aLongListIsCutToTheLengthThatTheUpstreamMeasures() {
    Budget twoTerms = Budget.UNLIMITED.withMaxLength(2).measuredBy(each -> (int) each.size());
    Set<Filter> held = table(Merging.imperfect(twoTerms), "x IN (1, 3, 5, 7, 9)").forwarded(UP);
    assertThat(held).allMatch(each -> each.size() <= 2);
    assertThat(Filter.anyOf(held)).isEqualTo(filter("x IN (1, 3, 5, 7, 9)"));
  }

  @Test
  void allPiecesOfACutListGoWithIt() {
    String list = "x IN (1, 3, 5, 7, 9)";
    RoutingTable<String> table =
        table(Merging.imperfect(Budget.of(10, 12)).lazily(0.5), list, "y = 1");
    assertThat(table.forwarded(UP)).hasSizeGreaterThan(2);
    table.unsubscribe("ann", filter(list));
    assertThat(table.forwarded(UP)).isEqualTo(filters("y = 1"));
  }

  @Test
  void aFilterThatTheUpstreamCannotMeasureIsWidenedWithoutMultiplyingItsLists() {
    String list =
        IntStream.range(0, 20).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    Filter lists = filter("a IN (L) AND b IN (L) AND c IN (L)".replace("L", list));
    Budget plainOnly =
        Budget.UNLIMITED
            .withMaxLength(1000)
            .measuredBy(each -> each.hasResiduals() ? Integer.MAX_VALUE : each.toString().length());
    RoutingTable<String> table = table(Merging.imperfect(plainOnly));
    assertThat(table.subscribe("ann", lists.and(filter("p + q = 1"))).added(UP))
        .singleElement()
        .matches(held -> held.covers(lists) && !held.hasResiduals());
  }

  @Test
  void aBudgetWidensOtherAttributesBeforeANeverWidenOne() {
    Schema schema = Schema.parse("tenant: string never-widen\nx: number");
    Merging merging = Merging.imperfect(Budget.of(1, 30));
    Set<Filter> held =
        table(merging, schema, "tenant = 'a' AND x = 1000", "tenant = 'c' AND x = 2000")
            .forwarded(UP);
    assertThat(held).singleElement().matches(filter("tenant IN ('a', 'c')")::covers);
  }

  @Test
  void aSampleSteersTheMergerAwayFromBusyPlaces() {
    List<Filter> wanted = List.of(at(0, 0), at(10, 10), at(20, 20));
    for (Notification busy : List.of(point(0, 10), point(10, 20))) {
      List<Notification> sample = IntStream.range(0, 200).mapToObj(unused -> busy).toList();
      Compaction compaction =
          Compaction.with(Merging.imperfect(Budget.ofFilters(2)).withSample(sample));
      assertThat(compaction.compact(wanted).filters())
          .hasSize(2)
          .noneMatch(each -> each.matches(busy));
    }
  }
}
