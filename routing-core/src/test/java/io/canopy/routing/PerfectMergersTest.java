package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.passes;
import static io.canopy.routing.Examples.point;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import io.canopy.routing.Merging.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PerfectMergersTest {
  private static final String[] BRIDGED = {
    "x BETWEEN 0 AND 10", "x BETWEEN 10 AND 20", "x BETWEEN 5 AND 15 AND y = 1"
  };

  @Test
  void aMergerKnowsItsComponentsAndWhatOnlyItCovers() {
    List<Merger> mergers = table(Merging.perfect(), BRIDGED).mergers(UP);
    assertThat(mergers).hasSize(1);
    Merger merger = mergers.get(0);
    assertThat(merger.filter()).isEqualTo(filter("x BETWEEN 0 AND 20"));
    assertThat(Set.<Filter>copyOf(merger.components())).isEqualTo(filters(BRIDGED[0], BRIDGED[1]));
    assertThat(Set.<Filter>copyOf(merger.covered())).isEqualTo(filters(BRIDGED[2]));
    assertThat(merger.perfect()).isTrue();
  }

  @Test
  void deletingAComponentSendsTheSurvivorAndTheCoveredInTheSameUpdate() {
    RoutingTable<String> table = table(Merging.perfect(), BRIDGED);
    assertThat(table.unsubscribe("ann", filter(BRIDGED[0])).to(UP))
        .isEqualTo(Changes.of(filters(BRIDGED[1], BRIDGED[2]), filters("x BETWEEN 0 AND 20")));
    assertThat(table.mergers(UP)).isEmpty();
  }

  @Test
  void aMergerMergesAgainAlongAnotherAttribute() {
    RoutingTable<String> table = table(Merging.perfect());
    List.of(at(1, 1), at(2, 1), at(1, 2), at(2, 2)).forEach(each -> table.subscribe("ann", each));
    assertThat(table.forwarded(UP)).isEqualTo(filters("x IN (1, 2) AND y IN (1, 2)"));
    table.unsubscribe("ann", at(2, 2));
    assertThat(table.forwarded(UP)).hasSize(2).noneMatch(held -> held.matches(point(2, 2)));
  }

  @Test
  void filtersThatDifferInTwoAttributesStayApartThoughTheirHashesCollide() {
    assertThat(filter("x = 'Aa'")).hasSameHashCodeAs(filter("x = 'BB'"));
    String[] apart = {"x = 'Aa' AND y = 1", "x = 'BB' AND y = 2"};
    assertThat(table(Merging.perfect(), apart).forwarded(UP)).isEqualTo(filters(apart));
  }

  @Test
  void setsThatTakeNullOrOtherTypesMergeExactly() {
    String[] odd = {"x = 1 OR x IS NULL", "NOT (x < 5)", "x = 2"};
    assertThat(table(Merging.perfect(), odd).forwarded(UP))
        .containsExactly(Filter.anyOf(filters(odd)));
  }

  @Test
  void aMergerWithNoRoomLeftDoesNotKeepLaterFiltersFromMerging() {
    RoutingTable<String> table = table(Merging.perfect().within(Budget.of(100, 16)));
    IntStream.range(10, 50).forEach(i -> table.subscribe("ann", filter("x = " + i)));
    assertThat(table.forwarded(UP)).hasSize(20).allMatch(held -> held.size() == 2);
  }

  @Test
  void whatIsLeftOfAMergerIsNotMergedPastTheLength() {
    String[] run = {"x BETWEEN 0 AND 1", "x BETWEEN 1 AND 2", "x BETWEEN 2 AND 3"};
    RoutingTable<String> table = table(Merging.perfect().within(Budget.of(10, 20)), run);
    assertThat(table.forwarded(UP)).isEqualTo(filters("x BETWEEN 0 AND 3"));
    assertThat(table.unsubscribe("ann", filter(run[1])).added(UP))
        .isEqualTo(filters(run[0], run[2]));
    assertThat(table.unsubscribe("ann", filter(run[0])).to(UP))
        .isEqualTo(Changes.of(filters(), filters(run[0])));
  }

  @Test
  void aSchemaMakesAdjacentIntegersAndNetworksOneRange() {
    String[] runs = {
      "n BETWEEN 1 AND 3", "n BETWEEN 4 AND 6", "src <<= '10.0.0.0/25'", "src <<= '10.0.0.128/25'"
    };
    assertThat(table(Merging.perfect(), Schema.parse("n: int\nsrc: ip"), runs).forwarded(UP))
        .isEqualTo(filters("n BETWEEN 1 AND 6", "src <<= '10.0.0.0/24'"));
    assertThat(passes(table(Merging.perfect(), runs).forwarded(UP), event("n", 3.5))).isFalse();
  }

  @Test
  void filtersThatDifferInANoMergeAttributeStayApart() {
    Schema schema = Schema.parse("id: int no-merge\nx: number");
    RoutingTable<String> table =
        table(
            Merging.perfect(), schema, "id = 1 AND x = 1", "id = 2 AND x = 1", "id = 1 AND x = 2");
    assertThat(table.forwarded(UP))
        .isEqualTo(filters("id = 1 AND x IN (1, 2)", "id = 2 AND x = 1"));
  }

  @Test
  void aggregateMergingSendsEachPeerAMergerOfWhatTheOthersWant() {
    RoutingTable<String> table = RoutingTable.<String>builder().merging(Merging.perfect()).build();
    List.of("a", "b").forEach(table::connect);
    table.subscribe("a", filter("x = 1"));
    table.subscribe("ann", filter("x = 2"));
    assertThat(table.forwarded("a")).isEqualTo(filters("x = 2"));
    assertThat(table.forwarded("b")).isEqualTo(filters("x IN (1, 2)"));
  }

  @Test
  void rootMergingServesEveryParentAndRefusesAPeer() {
    RoutingTable<String> table = table(Merging.perfect().at(Placement.ROOT), "x = 1");
    table.connect("child", Role.CHILD);
    table.subscribe("child", filter("x = 2"));
    assertThat(table.forwarded(UP)).isEqualTo(filters("x IN (1, 2)"));
    assertThat(table.connect("spare", Role.PARENT).added("spare"))
        .isEqualTo(filters("x IN (1, 2)"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> table.connect("peer"))
        .withMessageContaining("cannot be a peer under root merging");
  }

  @Test
  void localMergingMakesOneNodeOfEachInterfacesOwnFilters() {
    RoutingTable<String> table = table(Merging.perfect().at(Placement.LOCAL), "x = 1", "x = 2");
    table.subscribe("bob", filter("x = 3"));
    assertThat(table.forwarded(UP)).isEqualTo(filters("x IN (1, 2)", "x = 3"));
    assertThat(table.nodes("ann")).map(RoutingNode::subscribers).containsExactly(Set.of("ann"));
    assertThat(table.subscriptions("ann")).isEqualTo(filters("x = 1", "x = 2"));
  }

  @Test
  void theTextThatAChangeSendsDoesNotGrowWithTheTable() {
    assertThat(mostTextSentForAChange(4000)).isLessThan(2 * mostTextSentForAChange(200));
  }

  private static int mostTextSentForAChange(int size) {
    RoutingTable<String> table = table(Merging.perfect());
    List<Filter> ids =
        IntStream.range(0, size).mapToObj(i -> filter("id = " + (10_000 + i))).toList();
    List<Update<String>> updates = new ArrayList<>();
    ids.forEach(id -> updates.add(table.subscribe("ann", id)));
    assertThat(table.forwarded(UP)).hasSizeLessThan(size / 10);
    ids.forEach(id -> updates.add(table.unsubscribe("ann", id)));
    assertThat(table.forwarded(UP)).isEmpty();
    return updates.stream()
        .mapToInt(update -> update.to(UP).toString().length())
        .max()
        .orElseThrow();
  }
}
