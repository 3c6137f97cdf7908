package io.canopy.bench.jmh;

import com.google.common.primitives.Ints;
import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workload;
import io.canopy.bench.workload.Workloads;
import io.canopy.filter.Notification;
import io.canopy.routing.Matches;
import io.canopy.routing.SnapshotCodec;
import io.canopy.routing.SubscriptionTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Fills a table by parsing and subscribing, saves it and loads it. The score is a match after that.
 */
public class RestartBenchmark extends Defaults {
  private static final SnapshotCodec<Integer> NAMES =
      SnapshotCodec.of(Ints::toByteArray, Ints::fromByteArray);

  private SubscriptionTable<Integer, String> table;
  private List<Notification> events;

  @Setup
  public void restart() throws IOException {
    Workload source = Workloads.named(workload, filters);
    events = source.notifications();
    byte[] snapshot = snapshotOf(source.subscriptions());
    long unused = Gauges.liveHeap();
    long start = System.nanoTime();
    table =
        SubscriptionTable.<Integer, String>builder()
            .load(new ByteArrayInputStream(snapshot), NAMES, SnapshotCodec.TEXT);
    long loaded = System.nanoTime();
    table.catchUp();
    Gauges.set(Gauge.RELOAD, (loaded - start) / 1e9);
    Gauges.set(Gauge.CATCH_UP, (System.nanoTime() - loaded) / 1e9);
  }

  private static byte[] snapshotOf(List<Subscription> all) throws IOException {
    long start = System.nanoTime();
    SubscriptionTable<Integer, String> first = SubscriptionsBenchmark.filled(all);
    Gauges.set(Gauge.LOAD, (System.nanoTime() - start) / 1e9);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    first.save(bytes, NAMES, SnapshotCodec.TEXT);
    return bytes.toByteArray();
  }

  @Benchmark
  public Matches<Integer, String> match(Cursor cursor) {
    return table.match(cursor.next(events));
  }
}
