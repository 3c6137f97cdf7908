package io.canopy.bench.churn;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Changes;
import io.canopy.routing.ChangesDecoder;
import io.canopy.routing.ChangesEncoder;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Update;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Fills a table, replaces its subscriptions one by one, and follows what one neighbour is told.
 * Only the table's calls are timed, in this thread's processor time, so that a pause of the
 * collector does not pass for a slow change.
 */
public final class ChurnRun {
  /** A table that takes longer to fill is left out. */
  public static final Duration LONGEST_LOAD = Duration.ofSeconds(20);

  /** After this, the subscriptions that have not been replaced stay. */
  private static final Duration LONGEST_CHURN = Duration.ofSeconds(8);

  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  /** Neighbours are numbered down from here, and clients up from 0. */
  private static final int NEIGHBOUR = -1;

  private final ChurnLoad load;
  private final int eventsPerChange;
  private final RoutingTable<Integer> table;
  private final ChangesEncoder encoder = new ChangesEncoder();
  private final ChangesDecoder decoder = new ChangesDecoder();
  private final Set<Filter> held = new HashSet<>();
  private final FilterIndex<Filter> gate = FilterIndex.create();
  private int published;
  private long nanos;
  private long slowestNanos;
  private int largestUpdate;
  private long text;
  private long encoded;

  private ChurnRun(ChurnLoad load, Merging merging, int neighbours, int eventsPerChange) {
    this.load = load;
    this.eventsPerChange = eventsPerChange;
    table = RoutingTable.<Integer>builder().merging(merging).build();
    for (int i = 0; i < neighbours; i++) {
      table.connect(NEIGHBOUR - i);
    }
  }

  /**
   * Measures a new table, unless it takes too long to fill.
   *
   * @param eventsPerChange how many events of the sample arise at the neighbour after each change,
   *     for a table that learns
   * @throws IllegalStateException if a wanted event is not passed, or an update is decoded wrongly
   */
  public static Optional<ChurnCost> measure(
      ChurnLoad load, Merging merging, int neighbours, int eventsPerChange) {
    return new ChurnRun(load, merging, neighbours, eventsPerChange).run();
  }

  private Optional<ChurnCost> run() {
    int size = load.size();
    for (int client = 0; client < size; client++) {
      change(client, /* subscribes= */ true);
      if (nanos > LONGEST_LOAD.toNanos()) {
        return Optional.empty();
      }
    }
    nanos = 0;
    text = 0;
    encoded = 0;
    int replaced = 0;
    for (; replaced < size && nanos < LONGEST_CHURN.toNanos(); replaced++) {
      change(replaced, /* subscribes= */ false);
      change(replaced + size, /* subscribes= */ true);
    }
    List<Filter> subscribed = load.filters().subList(replaced, replaced + size);
    load.checkNothingLost(subscribed, held);
    double changes = 2.0 * replaced;
    return Optional.of(
        new ChurnCost(
            nanos / 1e3 / changes,
            slowestNanos / 1e6,
            largestUpdate,
            text / changes,
            encoded / changes,
            held.size(),
            load.sharePassedBy(held),
            load.sharePassedBy(subscribed),
            subscribed));
  }

  private void change(int client, boolean subscribes) {
    Filter filter = load.filters().get(client);
    long start = CLOCK.getCurrentThreadCpuTime();
    Update<Integer> update =
        subscribes ? table.subscribe(client, filter) : table.unsubscribe(client, filter);
    long took = CLOCK.getCurrentThreadCpuTime() - start;
    nanos += took;
    slowestNanos = Math.max(slowestNanos, took);
    send(update.to(NEIGHBOUR));
    for (int i = 0; i < eventsPerChange; i++) {
      Notification event = load.sample().get(published++ % load.sample().size());
      if (!gate.match(event).isEmpty()) {
        table.route(event, NEIGHBOUR);
      }
    }
  }

  private void send(Changes changes) {
    if (changes.isEmpty()) {
      return;
    }
    byte[] message = encoder.encode(changes);
    checkState(decoder.decode(message).equals(changes), "decoded wrongly: %s", changes);
    encoded += message.length;
    largestUpdate = Math.max(largestUpdate, changes.added().size() + changes.removed().size());
    for (Filter filter : Iterables.concat(changes.added(), changes.removed())) {
      text += filter.toString().length();
    }
    for (Filter filter : changes.removed()) {
      held.remove(filter);
      gate.remove(filter);
    }
    for (Filter filter : changes.added()) {
      held.add(filter);
      gate.put(filter, filter);
    }
  }
}
