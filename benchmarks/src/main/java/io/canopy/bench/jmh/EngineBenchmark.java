package io.canopy.bench.jmh;

import com.google.common.math.Quantiles;
import io.canopy.bench.engine.Agreement;
import io.canopy.bench.engine.Contender;
import io.canopy.bench.engine.Engine;
import io.canopy.bench.engine.LeftOutException;
import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workload;
import io.canopy.bench.workload.Workloads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Canopy and its peers, from JSON text to the matching names. Some peers take most of a minute to
 * load, so the one trial also yields the cost of adding and removing, and the retained heap.
 */
public class EngineBenchmark extends Defaults {
  /** Every tenth filter is removed, so that the engine stays nearly full. */
  private static final int REMOVAL_STRIDE = 10;

  /**
   * Parsing and adding run far more code than matching, so the JIT gets this many times as long.
   */
  private static final int WARMUPS_FOR_CHANGES = 6;

  @Param public Contender contender;

  /** Whether adding and removing are timed too. */
  @Param("false")
  public boolean changes;

  private Engine engine;
  private List<String> events;

  @Setup
  public void load(BenchmarkParams params) {
    IterationParams warmup = params.getWarmup();
    Duration time =
        Duration.ofNanos(warmup.getTime().convertTo(TimeUnit.NANOSECONDS))
            .multipliedBy(warmup.getCount());
    Workload data = Workloads.named(workload, filters);
    events = data.events();
    engine = contender.create();
    long empty = Gauges.liveHeap();
    if (changes) {
      timeChanges(data.subscriptions(), time.multipliedBy(WARMUPS_FOR_CHANGES), empty);
    } else {
      if (contender.isPeer()) {
        Loading.time(data.subscriptions(), engine::add);
      } else {
        data.subscriptions().forEach(engine::add); // An index can speed up as it fills.
      }
      weigh(data.subscriptions(), empty);
    }
    check(data, time.dividedBy(3));
    System.gc();
  }

  /**
   * Fills new engines until the time is up, and keeps the last. A fast engine is thus measured once
   * it is compiled, and a slow one is loaded only once.
   */
  private void timeChanges(List<Subscription> all, Duration time, long emptyHeap) {
    List<Double> adds = new ArrayList<>();
    List<Double> removals = new ArrayList<>();
    long deadline = System.nanoTime() + time.toNanos();
    boolean last;
    do {
      engine = contender.create();
      long nanos = Loading.time(all, engine::add);
      adds.add(nanos / 1e3 / all.size());
      last = System.nanoTime() - deadline > 0;
      if (last) {
        weigh(all, emptyHeap);
      }
      removals.add(timeRemovals(all, time.dividedBy(WARMUPS_FOR_CHANGES)));
    } while (!last);
    Gauges.set(Gauge.ADD, warmMedian(adds));
    Gauges.set(Gauge.REMOVE, warmMedian(removals));
  }

  private static void weigh(List<Subscription> all, long emptyHeap) {
    Gauges.set(Gauge.HEAP, (double) (Gauges.liveHeap() - emptyHeap) / all.size());
  }

  /** Returns the microseconds that a removal takes, and puts back what it removed. */
  private double timeRemovals(List<Subscription> all, Duration time) {
    List<Subscription> sample = new ArrayList<>();
    for (int i = 0; i < all.size(); i += REMOVAL_STRIDE) {
      sample.add(all.get(i));
    }
    Collections.shuffle(sample, new Random(1));
    int removed = 0;
    long start = System.nanoTime();
    long nanos;
    do {
      engine.remove(sample.get(removed++));
      nanos = System.nanoTime() - start;
    } while (removed < sample.size() && nanos < time.toNanos());
    sample.subList(0, removed).forEach(engine::add);
    return nanos / 1e3 / removed;
  }

  private static double warmMedian(List<Double> rounds) {
    return Quantiles.median().compute(rounds.subList(rounds.size() / 2, rounds.size()));
  }

  /** Checks the index and the bitmaps against the naive scan, and the others against the index. */
  private void check(Workload data, Duration time) {
    boolean isOwnIndex = contender == Contender.CANOPY || contender == Contender.BITMAPS;
    Contender reference = isOwnIndex ? Contender.SCAN : Contender.CANOPY;
    Agreement agreement = Agreement.between(engine, reference.load(data), events, time);
    if (agreement.difference().isPresent()) {
      String difference = agreement.difference().get();
      // Lists and odd values may mean something else to a peer. The reference workloads have none.
      throw contender.isPeer() && !Workloads.REFERENCE.contains(workload)
          ? new LeftOutException(difference)
          : new IllegalStateException(contender.title() + " on " + workload + " " + difference);
    }
    Gauges.set(Gauge.CHECKED, agreement.events());
    Gauges.set(Gauge.MATCHES, (double) agreement.matches() / agreement.events());
  }

  @Benchmark
  public List<String> match(Cursor cursor) {
    return engine.match(cursor.next(events));
  }
}
