package io.canopy.bench.section;

import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Quantity;
import java.util.Map;

/**
 * What a trial measured, which is nothing if it was left out.
 *
 * @param micros for each operation, in the median iteration
 * @param secondary JMH's other results, by their labels
 */
record Outcome(Quantity micros, Map<String, Quantity> secondary) {
  static final Outcome LEFT_OUT = new Outcome(Quantity.UNMEASURED, Map.of());

  boolean isLeftOut() {
    return !micros.isMeasured();
  }

  Quantity get(Gauge gauge) {
    return get(gauge.label());
  }

  /** Returns the mean time of something, from a benchmark's counters of nanoseconds and of it. */
  Quantity microsEach(String nanosLabel, String countLabel) {
    return get(nanosLabel).over(get(countLabel).times(1000));
  }

  private Quantity get(String label) {
    return secondary.getOrDefault(label, Quantity.UNMEASURED);
  }

  /** Returns two times and their names, as the source of a ratio. */
  static String pair(String first, Quantity firstMicros, String second, Quantity secondMicros) {
    return first + " " + firstMicros.in("us") + ", " + second + " " + secondMicros.in("us");
  }
}
