package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What every kind of merging promises, in every place and structure, under random changes. */
class MergingLawsTest {
  @Property(seed = "7", tries = 48)
  void perfectMergingLeavesTheMatchedEventsAsTheyWere(
      @ForAll long seed,
      @ForAll Structure structure,
      @ForAll Placement placement,
      @ForAll boolean advertises) {
    run(
        seed,
        structure,
        Merging.perfect().at(placement),
        advertises,
        true,
        Integer.MAX_VALUE,
        Integer.MAX_VALUE);
  }

  @Property(seed = "8", tries = 60)
  void noMergingLosesAnEventOrBreaksItsBudget(
      @ForAll long seed,
      @ForAll Structure structure,
      @ForAll Placement placement,
      @ForAll boolean advertises) {
    RandomFilters world = new RandomFilters(seed);
    int filters = world.oneOf(List.of(1, 2, 5, 12, Integer.MAX_VALUE));
    int length = world.oneOf(List.of(4, 20, 60, 200, Integer.MAX_VALUE));
    Merging merging =
        Merging.imperfect(world.oneOf(List.of(0.0, 0.1, 0.6)))
            .at(placement)
            .within(Budget.of(filters, length))
            .withSample(
                Stream.generate(world::event).limit(world.oneOf(List.of(0, 1, 200))).toList());
    run(
        seed,
        structure,
        world.random().nextBoolean() ? merging.lazily(0.3) : merging,
        advertises,
        false,
        filters,
        length);
  }

  @Example
  void aPieceOfARootMergerIsNotReportedWithTheComponentsOfTheWhole() {
    RoutingTable<String> table =
        table(
            Merging.perfect().at(Placement.ROOT).within(Budget.of(5, 20)),
            "x IN (10, 20, 30)",
            "x IN (40, 50, 60)");

    assertThat(table.forwarded(UP))
        .hasSizeGreaterThan(1)
        .allMatch(filter("x IN (10, 20, 30, 40, 50, 60)")::covers);
    assertThat(table.mergers(UP))
        .allSatisfy(merger -> assertThat(merger.components()).allMatch(merger.filter()::covers));
  }

  @Example
  void aListWhosePieceWouldNotEvenParseStaysWhole() {
    Filter list =
        filter(
            "a LIKE '%abababababababababababab' AND a NOT ILIKE '' AND a NOT ILIKE '10.0.1.0/24%'");

    Compaction.Result result =
        Compaction.with(Merging.imperfect(Budget.of(30, 25))).compact(List.of(list));

    assertThat(result.filters())
        .singleElement()
        .matches(wider -> wider.covers(list))
        .matches(wider -> Filter.parse(wider.toString()).equals(wider));
  }

  private static void run(
      long seed,
      Structure structure,
      Merging merging,
      boolean advertises,
      boolean exact,
      int filters,
      int length) {
    List<Role> roles =
        merging.isAt(Placement.ROOT)
            ? List.of(Role.PARENT, Role.CHILD)
            : List.of(Role.PEER, Role.PEER, Role.PARENT);
    History history =
        new History(
            seed,
            RoutingTable.<String>builder().structure(structure).merging(merging),
            advertises,
            roles);
    for (int step = 0; step < 120; step++) {
      history.step(step < 75);
      history.checkRoute();
      for (String neighbour :
          Maps.filterValues(history.roles, role -> role != Role.CHILD).keySet()) {
        Set<Filter> held = history.told.get(neighbour);
        assertThat(held)
            .hasSizeLessThanOrEqualTo(filters)
            .allMatch(filter -> filter.toString().length() <= length);
        if (step % 10 == 0) {
          assertThat(held).allMatch(filter -> Filter.parse(filter.toString()).equals(filter));
        }
        history.checkEvents(neighbour, exact);
        for (Merger merger : history.table.mergers(neighbour)) {
          assertThat(merger.components()).allMatch(merger.filter()::covers);
          assertThat(merger.perfect() || !exact).isTrue();
        }
      }
    }
    history.empty();
    assertThat(history.told.values()).allMatch(Set::isEmpty);
    assertThat(history.table.nodes()).isEmpty();
  }

  @Property(seed = "9", tries = 150)
  void compactionIsNeverNarrowerNorOverBudgetAndIsExactUnlessItSaysOtherwise(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    int most = world.oneOf(List.of(1, 3, 10, 30, Integer.MAX_VALUE));
    int length = world.oneOf(List.of(4, 25, 80, 400, Integer.MAX_VALUE));
    Merging merging =
        world
            .oneOf(List.of(Merging.none(), Merging.perfect(), Merging.imperfect(0.2)))
            .within(Budget.of(most, length));
    Compaction compaction =
        Compaction.with(
            merging.withSample(
                Stream.generate(world::event).limit(world.oneOf(List.of(0, 100))).toList()));
    List<Filter> filters = new ArrayList<>();
    for (int run = 0; run < 3; run++) {
      filters.removeIf(filter -> world.random().nextInt(5) == 0);
      Stream.generate(world::filter)
          .filter(filter -> filter.size() > 1)
          .limit(run == 0 ? 40 : 5)
          .forEach(filters::add);

      Compaction.Result result = compaction.compact(filters);

      assertThat(result.filters())
          .hasSizeLessThanOrEqualTo(most)
          .allMatch(filter -> filter.toString().length() <= length);
      assertThat(result.filters())
          .allMatch(filter -> Filter.parse(filter.toString()).equals(filter));
      for (int i = 0; i < 100; i++) {
        Notification event = world.event();
        boolean wanted = History.anyMatches(filters, event);
        if (wanted || !result.widened()) {
          assertThat(History.anyMatches(result.filters(), event))
              .as("%s in %s", event, result)
              .isEqualTo(wanted);
        }
      }
      compaction = compaction.startingFrom(result.filters());
    }
  }
}
