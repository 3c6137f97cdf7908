package io.canopy.bench.jmh;

import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workload;
import io.canopy.bench.workload.Workloads;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.SubscriptionTable;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * A {@link SubscriptionTable} beside a bare {@link RoutingTable} with the same filters, each with
 * one neighbour and ten filters for a client. They take turns, so a noisy machine slows both alike.
 */
public class SubscriptionsBenchmark extends Defaults {
  private static final int OF_A_CLIENT = 10;
  private static final int EVENTS_IN_A_TURN = 4096;

  private RoutingTable<Integer> bare;
  private SubscriptionTable<Integer, String> table;
  private List<Notification> events;
  private long bareNanos;
  private long tableNanos;

  @Setup
  public void load() {
    Workload source = Workloads.named(workload, filters);
    List<Subscription> all = source.subscriptions();
    events = source.notifications();
    long empty = Gauges.liveHeap();
    bare = RoutingTable.<Integer>builder().build();
    bare.connect(-1);
    for (int i = 0; i < all.size(); i++) {
      bare.subscribe(i / OF_A_CLIENT, Filter.parse(all.get(i).selector()));
    }
    long withBare = Gauges.liveHeap();
    table = filled(all);
    Gauges.set(
        Gauge.HEAP, (double) (Gauges.liveHeap() - withBare - (withBare - empty)) / all.size());
  }

  static SubscriptionTable<Integer, String> filled(List<Subscription> all) {
    SubscriptionTable<Integer, String> table = SubscriptionTable.<Integer, String>builder().build();
    table.connect(-1);
    for (int i = 0; i < all.size(); i++) {
      table.subscribe(i / OF_A_CLIENT, all.get(i).name(), Filter.parse(all.get(i).selector()), "");
    }
    return table;
  }

  @Benchmark
  public void inTurns(Cursor cursor, Blackhole answers) {
    long start = System.nanoTime();
    for (int i = 0; i < EVENTS_IN_A_TURN; i++) {
      answers.consume(bare.route(cursor.next(events), -1));
    }
    long middle = System.nanoTime();
    for (int i = 0; i < EVENTS_IN_A_TURN; i++) {
      answers.consume(table.match(cursor.next(events), -1));
    }
    bareNanos += middle - start;
    tableNanos += System.nanoTime() - middle;
  }

  @TearDown(Level.Iteration)
  public void report(IterationParams iteration) {
    if (iteration.getType() == IterationType.WARMUP) {
      bareNanos = 0;
      tableNanos = 0;
    } else {
      Gauges.set(Gauge.OVER_BARE, (double) tableNanos / bareNanos);
    }
  }
}
