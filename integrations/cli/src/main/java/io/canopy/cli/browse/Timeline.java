package io.canopy.cli.browse;

import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Structure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The changes that one router goes through: its filters are added in file order, and then deleted
 * in the same order. A step is a run of those changes, and step 0 has none.
 */
final class Timeline {
  /** Every neighbour holds a copy of most roots, so further prefixes become clients. */
  static final int MOST_NEIGHBOURS = 16;

  /** One filter that an interface asks for. */
  record Subscription(NamedInterface from, Filter filter) {}

  /** A subscription that starts or ends. */
  record Change(Subscription subscription, boolean adds) {}

  private final PageScenario scenario;
  private final Set<NamedInterface> neighbours =
      new LinkedHashSet<>(List.of(NamedInterface.UPSTREAM));
  private final Set<String> surplusPrefixes = new HashSet<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private final List<Integer> stops;

  /**
   * Whether each filter is the last of its equals on its interface. A neighbour's subscriptions are
   * a set, which deleting an earlier one must not change.
   */
  private final boolean[] isLast;

  private final boolean[] isFirst;

  Timeline(PageScenario scenario, int mostSteps) {
    this.scenario = scenario;
    for (NamedFilter named : scenario.filters()) {
      subscriptions.add(new Subscription(interfaceOf(named.name()), named.filter()));
    }
    int count = subscriptions.size();
    isFirst = new boolean[count];
    isLast = new boolean[count];
    Set<Subscription> fromStart = new HashSet<>();
    Set<Subscription> fromEnd = new HashSet<>();
    for (int i = 0, j = count - 1; i < count; i++, j--) {
      isFirst[i] = fromStart.add(subscriptions.get(i));
      isLast[j] = fromEnd.add(subscriptions.get(j));
    }
    int steps = Math.min(count, mostSteps);
    stops =
        IntStream.rangeClosed(0, 2 * steps)
            .mapToObj(step -> (int) ((long) step * count / Math.max(steps, 1)))
            .toList();
  }

  private NamedInterface interfaceOf(String name) {
    int slash = name.indexOf('/');
    if (slash <= 0) {
      return new NamedInterface(name, false);
    }
    NamedInterface neighbour = new NamedInterface(name.substring(0, slash), true);
    if (neighbours.contains(neighbour) || neighbours.size() < MOST_NEIGHBOURS) {
      neighbours.add(neighbour);
      return neighbour;
    }
    surplusPrefixes.add(neighbour.name());
    return new NamedInterface(neighbour.name() + "/", false);
  }

  /** Returns an empty table that is connected to the neighbours. */
  RoutingTable<NamedInterface> table(Structure structure, Merging merging) {
    RoutingTable<NamedInterface> table =
        RoutingTable.<NamedInterface>builder()
            .structure(structure)
            .merging(merging)
            .schema(scenario.schema())
            .build();
    neighbours.forEach(table::connect);
    return table;
  }

  /** Returns how many filters have been added or deleted after each step. */
  List<Integer> stops() {
    return stops;
  }

  /** Returns how many filters a step adds or deletes. */
  int length(int step) {
    return step == 0 ? 0 : stops.get(step) - stops.get(step - 1);
  }

  List<Change> changes(int step) {
    List<Change> changes = new ArrayList<>();
    for (int at = stops.get(step) - length(step); at < stops.get(step); at++) {
      boolean adds = at < subscriptions.size();
      int position = at % subscriptions.size();
      if (adds ? isFirst[position] : isLast[position]) {
        changes.add(new Change(subscriptions.get(position), adds));
      }
    }
    return changes;
  }

  NamedInterface subscriberAt(int position) {
    return subscriptions.get(position).from();
  }

  List<NamedInterface> neighbours() {
    return List.copyOf(neighbours);
  }

  /** Returns how many prefixes are clients, because there were too many for neighbours. */
  int surplusPrefixes() {
    return surplusPrefixes.size();
  }
}
