package io.canopy.routing;

import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What every structure promises. Each one's test inherits this, and adds its own invariants. */
abstract class StructureContract {
  abstract Structure structure();

  /** Checks what is particular to the structure. */
  abstract void checkShape(List<RoutingNode<String>> nodes);

  /** Tells whether a filter is left out where another of the same interface covers it. */
  abstract boolean eliminates();

  private <I> RoutingTable.Builder<I> builder() {
    return RoutingTable.<I>builder().structure(structure());
  }

  @Property(seed = "3", tries = 14)
  void eachNeighbourHoldsExactlyTheMinimalCoverOfTheOthers(
      @ForAll long seed, @ForAll boolean advertises) {
    History history =
        new History(
            seed,
            builder(),
            advertises,
            List.of(Role.PEER, Role.PEER, Role.PEER, Role.PARENT, Role.CHILD));
    for (int step = 0; step < 200; step++) {
      history.step(step < 130);
      history.roles.forEach((neighbour, role) -> checkHeld(history, neighbour, role, advertises));
      checkNodes(history);
      history.checkRoute();
    }
    history.empty();
    assertThat(history.table.statistics())
        .extracting("subscriptions", "filters", "roots", "forwarded")
        .containsExactly(0, 0, 0, 0L);
    assertThat(history.table.attributes()).isEmpty();
  }

  private static void checkHeld(History history, String neighbour, Role role, boolean advertises) {
    Set<Filter> cover =
        new HashSet<>(History.minimalCover(History.ofOthers(history.subscribed, neighbour)));
    cover.removeIf(
        filter ->
            role == Role.CHILD
                || (advertises
                    && history.advertised.get(neighbour).stream().noneMatch(filter::overlaps)));
    assertThat(history.told.get(neighbour)).isEqualTo(cover);
    assertThat(history.toldOfAdvertisements.get(neighbour))
        .isEqualTo(History.minimalCover(History.ofOthers(history.advertised, neighbour)));
  }

  private void checkNodes(History history) {
    List<RoutingNode<String>> nodes = history.table.nodes();
    Map<Conjunction, RoutingNode<String>> byFilter = Maps.uniqueIndex(nodes, RoutingNode::filter);
    for (RoutingNode<String> node : nodes) {
      assertThat(node.subscribers()).isNotEmpty();
      for (Conjunction above : node.predecessors()) {
        assertThat(History.isAbove(above, node.filter())).isTrue();
        assertThat(byFilter.get(above).successors()).contains(node.filter());
      }
      node.successors()
          .forEach(below -> assertThat(byFilter.get(below).predecessors()).contains(node.filter()));
    }
    assertThat(filtersOf(nodes.stream().filter(RoutingNode::isRoot).toList()))
        .isEqualTo(History.minimalCover(history.subscribed.values()));
    history
        .subscribed
        .asMap()
        .forEach(
            (name, own) ->
                assertThat(filtersOf(history.table.nodes(name)))
                    .isEqualTo(
                        eliminates()
                            ? History.minimalCover(own)
                            : own.stream()
                                .flatMap(f -> f.conjunctions().stream())
                                .collect(toSet())));
    checkShape(nodes);
  }

  private static Set<Filter> filtersOf(List<RoutingNode<String>> nodes) {
    return nodes.stream().map(RoutingNode::filter).collect(toSet());
  }

  /** Checks that each node has one parent at most, and that siblings are incomparable. */
  static void checkForest(List<RoutingNode<String>> nodes) {
    assertThat(nodes).allMatch(node -> node.predecessors().size() <= 1);
    for (Collection<RoutingNode<String>> siblings :
        Multimaps.index(nodes, RoutingNode::predecessors).asMap().values()) {
      assertThat(siblings)
          .noneMatch(a -> siblings.stream().anyMatch(b -> History.isAbove(a.filter(), b.filter())));
    }
  }

  @Property(seed = "4", tries = 12)
  void everyClientOfARandomTreeGetsExactlyWhatItAskedForOnce(
      @ForAll long seed, @ForAll boolean hierarchy) {
    RandomFilters world = new RandomFilters(seed);
    Random random = world.random();
    RouterNetwork network = RouterNetwork.of(builder());
    int routers = 2 + random.nextInt(7);
    for (int i = 1; i < routers; i++) {
      network.link("R" + i, "R" + random.nextInt(i), hierarchy ? Role.PARENT : Role.PEER);
    }
    List<Map.Entry<Integer, Filter>> live = new ArrayList<>();
    for (int step = 0; step < 300; step++) {
      if (live.isEmpty() || random.nextInt(10) < (step < 170 ? 8 : 2)) {
        Map.Entry<Integer, Filter> added = Map.entry(random.nextInt(20), world.filter());
        live.add(added);
        network.subscribe("R" + added.getKey() % routers, "c" + added.getKey(), added.getValue());
      } else {
        Map.Entry<Integer, Filter> removed = live.remove(random.nextInt(live.size()));
        network.unsubscribe(
            "R" + removed.getKey() % routers, "c" + removed.getKey(), removed.getValue());
      }
      Notification event = world.event();
      RouterNetwork.Journey journey = network.publish("R" + random.nextInt(routers), event);
      assertThat(journey.clients())
          .isEqualTo(
              live.stream()
                  .filter(e -> e.getValue().matches(event))
                  .map(e -> "c" + e.getKey())
                  .distinct()
                  .sorted()
                  .toList());
      assertThat(hierarchy || journey.falsePositiveHops() == 0).isTrue();
    }
  }

  @Property(seed = "5", tries = 20)
  void theOrderOfArrivalDoesNotMatter(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    List<Map.Entry<String, Filter>> all = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      all.add(Map.entry(world.oneOf(List.of("A", "B", "c")), world.filter()));
    }
    Set<List<Set<Filter>>> outcomes = new HashSet<>();
    for (int order = 0; order < 3; order++) {
      RoutingTable<String> table = this.<String>builder().build();
      table.connect("A");
      table.connect("B");
      Collections.shuffle(all, world.random());
      all.forEach(entry -> table.subscribe(entry.getKey(), entry.getValue()));
      outcomes.add(List.of(table.forwarded("A"), table.forwarded("B")));
    }
    assertThat(outcomes).hasSize(1);
  }

  @Property(seed = "6", tries = 4)
  void deepAndWideShapesKeepTheInvariants(@ForAll long seed) {
    Random random = new Random(seed);
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("A");
    List<Map.Entry<String, Filter>> live = new ArrayList<>();
    for (int step = 0; step < 700; step++) {
      if (step < 400 || random.nextInt(4) == 0) {
        int low = random.nextInt(150);
        String text =
            random.nextBoolean()
                ? "x > " + low
                : "x BETWEEN "
                    + low
                    + " AND "
                    + (low + random.nextInt(3))
                    + " AND y > "
                    + random.nextInt(4);
        live.add(Map.entry(random.nextBoolean() ? "A" : "c" + step, Filter.parse(text)));
        table.subscribe(Iterables.getLast(live).getKey(), Iterables.getLast(live).getValue());
      } else {
        Map.Entry<String, Filter> removed = live.get(random.nextInt(live.size()));
        live.removeIf(removed::equals);
        table.unsubscribe(removed.getKey(), removed.getValue());
      }
      if (step % 50 == 49) {
        checkShape(table.nodes());
        assertThat(table.forwarded("A"))
            .isEqualTo(
                History.minimalCover(
                    live.stream()
                        .filter(e -> !e.getKey().equals("A"))
                        .map(Map.Entry::getValue)
                        .toList()));
      }
    }
  }

  @Property(seed = "7", tries = 6)
  void wideFiltersComeAndGoAboveManyNarrowOnes(@ForAll long seed) {
    Random random = new Random(seed);
    RoutingTable<String> table = this.<String>builder().build();
    List<String> neighbours = List.of("A", "B");
    neighbours.forEach(table::connect);
    List<String> wide = List.of("TRUE", "x >= 0", "x < 70", "x > 20", "y >= 0", "y < 3");
    Multimap<String, Filter> live = LinkedHashMultimap.create();
    for (int step = 0; step < 220; step++) {
      boolean isWide = step > 100 && random.nextInt(3) > 0;
      String name = List.of("A", "c1", "c2").get(random.nextInt(isWide ? 2 : 3));
      Filter filter =
          filter(
              isWide
                  ? wide.get(random.nextInt(wide.size()))
                  : "x = %d AND y = %d".formatted(random.nextInt(90), random.nextInt(4)));
      if (live.remove(name, filter)) {
        table.unsubscribe(name, filter);
      } else {
        live.put(name, filter);
        table.subscribe(name, filter);
      }
      if (isWide) {
        checkShape(table.nodes());
        for (String neighbour : neighbours) {
          assertThat(table.forwarded(neighbour))
              .isEqualTo(History.minimalCover(History.ofOthers(live, neighbour)));
        }
      }
    }
  }

  @Example
  void unsubscribingAWideFilterForwardsWhatItCoveredInTheSameUpdate() {
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("up");
    table.subscribe("alice", Filter.parse("x > 0"));
    assertThat(table.subscribe("alice", Filter.parse("x > 5")).isEmpty()).isTrue();

    Update<String> update = table.unsubscribe("alice", Filter.parse("x > 0"));

    assertThat(update.removed("up")).containsExactly(Filter.parse("x > 0"));
    assertThat(update.added("up")).containsExactly(Filter.parse("x > 5"));
  }

  @Example
  void aPeerIsOwedWhatOnlyItsOwnFilterCovers() {
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("A");
    table.connect("B");
    table.subscribe("A", Filter.parse("x > 0"));
    table.subscribe("alice", Filter.parse("x > 5"));

    assertThat(table.nodes())
        .extracting(
            node -> node.filter() + " from " + node.subscribers() + " to " + node.forwards())
        .containsExactlyInAnyOrder("x > 0 from [A] to [B]", "x > 5 from [alice] to [A]");
  }

  @Property
  void aPeerIsNotOwedWhatAnotherInterfaceCoversFromAnotherBranch(
      @ForAll boolean belowARoot, @ForAll boolean amongMany) {
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("A");
    table.subscribe("A", filter("x > 0"));
    table.subscribe("alice", filter("x > 5 AND y > 5"));
    for (int i = 0; amongMany && i < 40; i++) {
      table.subscribe("A", filter("z = " + i));
    }
    if (belowARoot) {
      table.subscribe("A", filter("y > 0"));
    }
    assertThat(table.subscribe("bob", filter("y > 1")).to("A"))
        .isEqualTo(Changes.of(filters("y > 1"), filters("x > 5 AND y > 5")));
    assertThat(table.disconnect("bob").to("A"))
        .isEqualTo(Changes.of(filters("x > 5 AND y > 5"), filters("y > 1")));
  }

  @Example
  void aNewNeighbourIsSentTheRootsWhichTheStatisticsCount() {
    RoutingTable<String> table = this.<String>builder().build();
    IntStream.range(0, 40).forEach(i -> table.subscribe("c" + i, filter("x = " + i)));
    table.subscribe("alice", filter("x >= 2"));
    table.subscribe("bob", filter("x >= 0"));
    table.disconnect("bob");
    assertThat(table.connect("A").added("A")).isEqualTo(filters("x = 0", "x = 1", "x >= 2"));
    assertThat(table.statistics().roots()).isEqualTo(3);

    table.disconnect("alice");
    table.subscribe("alice", filter("y = 1"));
    assertThat(table.statistics().roots()).isEqualTo(41);
    table.disconnect("c0");
    assertThat(table.statistics().roots()).isEqualTo(40);
    assertThat(table.statistics().operations()).isGreaterThan(40);
  }

  @Property
  void ofTwoFiltersThatCoverEachOtherTheFirstInPrintIsForwarded(@ForAll boolean reversed) {
    Filter first = filter("s LIKE '%a%' AND s LIKE '%ab%'");
    Filter second = filter("s LIKE '%ab%'");
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("A");
    table.subscribe("alice", reversed ? second : first);
    table.subscribe("bob", reversed ? first : second);
    assertThat(table.forwarded("A")).containsExactly(first);
  }

  @Example
  void aPeerIsNoLongerOwedWhatAnInnerFilterCoversOnceAnotherSharesThat() {
    RoutingTable<String> table = this.<String>builder().build();
    table.connect("A");
    table.subscribe("A", filter("x > 0"));
    table.subscribe("A", filter("x > 3"));
    table.subscribe("alice", filter("x > 5"));
    table.subscribe("bob", filter("x > 3"));
    assertThat(table.forwarded("A")).isEqualTo(filters("x > 3"));
  }
}
