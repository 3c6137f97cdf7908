package io.canopy.bench.jmh;

import io.canopy.bench.engine.LeftOutException;
import io.canopy.bench.workload.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Adds filters for at most a minute. */
final class Loading {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  /** Until then the speed of loading says more about the JIT than about the engine. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /**
   * Loading is given up if it is on course for this many times the limit, since it does not speed
   * up as an engine fills.
   */
  private static final double HOPELESS = 2;

  /** Keeps the cost of reading the clock out of the measurement. */
  private static final int FILTERS_BETWEEN_CHECKS = 16;

  private Loading() {}

  /**
   * Adds every filter, and returns the nanoseconds that it took.
   *
   * @throws LeftOutException as soon as it is plain that the limit will be passed
   */
  static long time(List<Subscription> subscriptions, Consumer<Subscription> add) {
    long start = System.nanoTime();
    int added = 0;
    for (Subscription subscription : subscriptions) {
      add.accept(subscription);
      if (++added % FILTERS_BETWEEN_CHECKS == 0) {
        checkPace(System.nanoTime() - start, added, subscriptions.size());
      }
    }
    return System.nanoTime() - start;
  }

  static void checkPace(long nanos, int added, int all) {
    double projected = (double) nanos / added * all;
    if (nanos > LIMIT.toNanos()
        || (nanos > GRACE.toNanos() && projected > HOPELESS * LIMIT.toNanos())) {
      throw new LeftOutException(
          String.format(
              Locale.ROOT,
              "does not load in a minute: %,d of %,d filters took %.0f s",
              added,
              all,
              nanos / 1e9));
    }
  }
}
