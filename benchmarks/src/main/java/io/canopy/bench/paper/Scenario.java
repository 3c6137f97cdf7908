package io.canopy.bench.paper;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging;
import io.canopy.routing.Role;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Structure;
import io.canopy.routing.Update;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Filters that reach one router from its interfaces in turn.
 *
 * @param peers whether the interfaces are peers, or else local clients under one parent
 * @param filters twice as many as the table holds; the second half replaces the first
 */
record Scenario(boolean peers, int interfaces, List<Filter> filters) {
  static final int PARENT = -1;
  private static final int CLIENTS = 10;

  /**
   * A table after a scenario.
   *
   * @param sent the filters that neighbours were told to add or to remove
   */
  record Result(RoutingTable<Integer> table, long sent) {
    long operations() {
      return table.statistics().operations() + sent;
    }

    /** Returns how many filters a neighbour holds, on average. */
    double forwarded() {
      return (double) table.statistics().forwarded() / table.neighbours().size();
    }
  }

  static Scenario amongPeers(int neighbours, int filters) {
    return new Scenario(true, neighbours, Model.VARIABLE.filters(2 * filters));
  }

  static Scenario underParent(Model model, int filters) {
    return new Scenario(false, CLIENTS, model.filters(2 * filters));
  }

  List<Filter> added() {
    return filters.subList(0, filters.size() / 2);
  }

  /** The add scenario: subscribes to the first half. */
  Result add(Structure structure, Merging merging) {
    RoutingTable<Integer> table =
        RoutingTable.<Integer>builder()
            .structure(structure)
            .merging(merging)
            .schema(Model.SCHEMA)
            .build();
    if (peers) {
      IntStream.range(0, interfaces).forEach(table::connect);
    } else {
      table.connect(PARENT, Role.PARENT);
    }
    long sent = 0;
    for (int i = 0; i < filters.size() / 2; i++) {
      sent += sizeOf(table.subscribe(i % interfaces, filters.get(i)));
    }
    return new Result(table, sent);
  }

  /** The add/delete scenario: as {@link #add}, and then each filter gives way to a new one. */
  Result addAndDelete(Structure structure, Merging merging) {
    Result full = add(structure, merging);
    long sent = full.sent;
    int half = filters.size() / 2;
    for (int i = 0; i < half; i++) {
      sent += sizeOf(full.table.unsubscribe(i % interfaces, filters.get(i)));
      sent += sizeOf(full.table.subscribe(i % interfaces, filters.get(half + i)));
    }
    return new Result(full.table, sent);
  }

  /** Returns the interfaces that want an event after the add scenario, by trying every filter. */
  Set<Integer> scan(Notification event) {
    Set<Integer> hops = new HashSet<>();
    for (int i = 0; i < filters.size() / 2; i++) {
      if (filters.get(i).matches(event)) {
        hops.add(i % interfaces);
      }
    }
    return hops;
  }

  private static int sizeOf(Update<Integer> update) {
    int size = 0;
    for (int neighbour : update.neighbours()) {
      size += update.added(neighbour).size() + update.removed(neighbour).size();
    }
    return size;
  }
}
