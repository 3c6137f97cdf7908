package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Schema;
import io.canopy.routing.Merging.Placement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a table tells its caller about its merging, and which settings make no difference. */
class MergingReportsTest {
  private static final Schema TENANTS = Schema.parse("tenant: string never-widen\nx: number");

  @ParameterizedTest
  @EnumSource(names = {"AGGREGATE", "LOCAL"})
  void aPeersLazyMergerBecomesOverdueInATableThatHasAParent(Placement placement) {
    RoutingTable<String> table =
        table(Merging.perfect().at(placement).lazily(0.25), "x = 1", "x = 2");
    table.connect("peer");
    assertThat(table.unsubscribe("ann", filter("x = 2")).isEmpty()).isTrue();

    for (int i = 0; i < 30; i++) {
      assertThat(table.route(event("x", 2), "peer")).containsExactly(UP);
    }

    assertThat(table.hasOverdueMergers()).isTrue();
    assertThat(table.batch().commit().to("peer"))
        .isEqualTo(Changes.of(filters("x = 1"), filters("x IN (1, 2)")));
  }

  @ParameterizedTest
  @EnumSource
  void anUpdateNamesTheHintThatANeighboursBudgetBroke(Placement placement) {
    RoutingTable<String> table =
        table(Merging.perfect().at(placement), TENANTS, "tenant = 'alpha'");
    assertThat(table.connect("tight", Role.PARENT, Budget.of(1, 20)).widenedDespiteHint("tight"))
        .isEmpty();

    Update<String> update = table.subscribe("ann", filter("tenant = 'omega'"));

    assertThat(update.widenedDespiteHint("tight")).containsExactly("tenant");
    assertThat(update.widenedDespiteHint(UP)).isEmpty();
    assertThat(table.unsubscribe("ann", filter("tenant = 'omega'")).widenedDespiteHint("tight"))
        .isEmpty();
  }

  @Test
  void wideningAnotherAttributeBreaksNoHint() {
    RoutingTable<String> table =
        table(Merging.imperfect(Budget.of(1, 30)), TENANTS, "tenant = 'a' AND x = 1000");

    Update<String> update = table.subscribe("ann", filter("tenant = 'c' AND x = 2000"));

    assertThat(update.added(UP))
        .singleElement()
        .matches(merger -> merger.covers(filter("tenant = 'a' AND x = 2000")));
    assertThat(update.widenedDespiteHint(UP)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aPlacementHasNoEffectWithoutMerging(Placement placement) {
    RoutingTable<String> table = table(Merging.none().at(placement), "x = 1", "x = 2");

    assertThat(table.connect("peer").added("peer")).isEqualTo(filters("x = 1", "x = 2"));
    assertThat(table.forwarded(UP)).isEqualTo(filters("x = 1", "x = 2"));
    assertThat(table.nodes()).hasSize(2);
  }
}
