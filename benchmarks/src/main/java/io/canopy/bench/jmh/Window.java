package io.canopy.bench.jmh;

import io.canopy.bench.engine.LeftOutException;
import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workload;
import io.canopy.bench.workload.Workloads;
import io.canopy.filter.Filter;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.RoutingTable;
import java.util.List;

/**
 * Keeps a structure at a steady size while its filters change: they come from a ring that is a
 * tenth larger than the structure, and the oldest leaves first.
 */
final class Window {
  /** Long enough to hide the cost of reading the clock, and short beside the structure. */
  static final int BATCH = 100;

  /** What holds the filters. It returns its answer to a change, so that the work is not elided. */
  interface Holder {
    Object add(String key, Filter filter);

    Object remove(String key, Filter filter);
  }

  private final Holder holder;
  private final Workload workload;
  private final String[] keys;
  private final Filter[] ring;
  private int oldest;
  private int next;

  /** Fills the holder, and reports how long that took and what it retains. */
  Window(String workloadName, int filters, Holder holder) {
    this.holder = holder;
    workload = Workloads.named(workloadName, filters + spare(filters));
    List<Subscription> all = workload.subscriptions();
    int held = Math.min(filters, all.size() - spare(all.size() * 10 / 11));
    if (held < BATCH) {
      throw new LeftOutException("needs at least " + 2 * BATCH + " filters");
    }
    keys = all.stream().map(Subscription::name).toArray(String[]::new);
    ring = new Filter[all.size()];
    long empty = Gauges.liveHeap();
    long start = System.nanoTime();
    for (Subscription subscription : all.subList(0, held)) {
      ring[next] = Filter.parse(subscription.selector());
      addNext();
    }
    Gauges.set(Gauge.LOAD, (System.nanoTime() - start) / 1e9);
    Gauges.set(Gauge.HEAP, (double) (Gauges.liveHeap() - empty) / held);
    for (int i = held; i < ring.length; i++) {
      ring[i] = Filter.parse(all.get(i).selector());
    }
  }

  private static int spare(int filters) {
    return Math.max(BATCH, filters / 10);
  }

  Workload workload() {
    return workload;
  }

  Object addNext() {
    int at = next;
    next = (at + 1) % ring.length;
    return holder.add(keys[at], ring[at]);
  }

  Object removeOldest() {
    int at = oldest;
    oldest = (at + 1) % ring.length;
    return holder.remove(keys[at], ring[at]);
  }

  /** Returns a holder that is an index. */
  static Holder of(FilterIndex<String> index) {
    return new Holder() {
      @Override
      public Object add(String key, Filter filter) {
        index.put(key, filter);
        return index;
      }

      @Override
      public Object remove(String key, Filter filter) {
        return index.remove(key);
      }
    };
  }

  /** Returns a holder that is a table, in which each key is a local client. */
  static Holder of(RoutingTable<String> table) {
    return new Holder() {
      @Override
      public Object add(String key, Filter filter) {
        return table.subscribe(key, filter);
      }

      @Override
      public Object remove(String key, Filter filter) {
        return table.unsubscribe(key, filter);
      }
    };
  }
}
