package io.canopy.routing;

import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.point;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A table with many peers whose filters are each for one of a list of events. So it can tell after
 * every change, for every such event, which peers must send it and which do.
 */
final class Peers {
  private static final String CLIENT = "ann";

  final RoutingTable<String> table;

  private final boolean exact;
  private final Random random;
  private final List<Filter> filters = new ArrayList<>();
  private final List<Notification> events = new ArrayList<>();
  private final Map<Filter, int[]> matched = new HashMap<>();
  private final Map<String, Peer> peers = new LinkedHashMap<>();
  private final Map<String, List<Integer>> subscribed = new HashMap<>();

  /** For each event, how many interfaces want it. */
  private final int[] wanted;

  /** A budget whose numbers can be read. */
  record Limit(int filters, int length) {
    static final Limit NONE = new Limit(Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  /** What a peer holds, and for each event, whether it wants it and how many filters pass it. */
  private static final class Peer {
    final Limit limit;
    final Set<Filter> held = new HashSet<>();
    final int[] own;
    final int[] passing;

    Peer(Limit limit, int events) {
      this.limit = limit;
      own = new int[events];
      passing = new int[events];
    }
  }

  /** Makes so many events: users, points of a grid, and points that never merge perfectly. */
  Peers(long seed, Merging merging, boolean exact, int size) {
    this.table = RoutingTable.<String>builder().merging(merging).build();
    this.exact = exact;
    this.random = new Random(seed);
    this.wanted = new int[size];
    for (int i = 0; i < size; i++) {
      int x = i % 8 == 1 ? i / 8 % 12 : 100 + i;
      int y = i % 8 == 1 ? i / 8 / 12 : 100 + i * 7919 % 10007;
      filters.add(i % 8 == 0 ? filter("user = 'u" + i + "'") : at(x, y));
      matched.put(filters.get(i), new int[] {i});
      events.add(i % 8 == 0 ? event("user", "u" + i) : point(x, y));
    }
  }

  /** Connects a peer, which then subscribes to so many filters. */
  void join(String name, Limit limit, int own) {
    peers.put(name, new Peer(limit, wanted.length));
    replay(table.connect(name, Role.PEER, Budget.of(limit.filters, limit.length)));
    change(name, own, 0);
  }

  void leave(String name) {
    peers.remove(name);
    subscribed.remove(name).forEach(index -> wanted[index]--);
    replay(table.disconnect(name));
  }

  void changeClient(int added, int removed) {
    change(CLIENT, added, removed);
  }

  /** Has an interface cancel up to so many filters and draw up to so many new, in one batch. */
  void change(String name, int added, int removed) {
    List<Integer> own = subscribed.computeIfAbsent(name, unused -> new ArrayList<>());
    Batch<String> batch = table.batch();
    for (int i = 0; i < removed && !own.isEmpty(); i++) {
      int index = own.remove(random.nextInt(own.size()));
      batch.unsubscribe(name, filters.get(index));
      count(name, index, -1);
    }
    for (int i = 0; i < added; i++) {
      int index = random.nextInt(wanted.length);
      if (!own.contains(index)) {
        own.add(index);
        batch.subscribe(name, filters.get(index));
        count(name, index, 1);
      }
    }
    Update<String> update = batch.commit();
    assertThat(update.neighbours()).as("those told of a change by %s", name).doesNotContain(name);
    replay(update);
  }

  private void count(String name, int index, int step) {
    wanted[index] += step;
    if (peers.containsKey(name)) {
      peers.get(name).own[index] += step;
    }
  }

  /** Applies an update, and demands that every peer is within its budget and loses no event. */
  void replay(Update<String> update) {
    peers.forEach(
        (name, peer) -> {
          for (Filter filter : update.added(name)) {
            assertThat(peer.held.add(filter)).as("%s is new", filter).isTrue();
            assertThat(filter.toString().length()).isLessThanOrEqualTo(peer.limit.length);
            IntStream.of(matchedBy(filter)).forEach(index -> peer.passing[index]++);
          }
          for (Filter filter : update.removed(name)) {
            assertThat(peer.held.remove(filter)).as("%s was held", filter).isTrue();
            IntStream.of(matchedBy(filter)).forEach(index -> peer.passing[index]--);
          }
          assertThat(peer.held.size())
              .as("the filters of %s", name)
              .isLessThanOrEqualTo(peer.limit.filters);
          for (int i = 0; i < wanted.length; i++) {
            boolean owed = wanted[i] > peer.own[i];
            if (owed != (peer.passing[i] > 0)
                && (owed || (exact && peer.limit.equals(Limit.NONE)))) {
              throw new AssertionError(
                  name + (owed ? " loses " : " is not owed ") + filters.get(i));
            }
          }
        });
  }

  private int[] matchedBy(Filter filter) {
    return matched.computeIfAbsent(
        filter,
        unused ->
            IntStream.range(0, events.size()).filter(i -> filter.matches(events.get(i))).toArray());
  }

  /** Cancels everything by halves, and demands that no peer is left holding anything. */
  void empty() {
    for (String name : subscribed.keySet().stream().sorted().toList()) {
      while (!subscribed.get(name).isEmpty()) {
        change(name, 0, 8 + subscribed.get(name).size() / 2);
      }
    }
    peers.forEach((name, peer) -> assertThat(peer.held).isEqualTo(table.forwarded(name)).isEmpty());
  }
}
