package io.canopy.bench.section;

import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Digits;
import java.util.Map;

/**
 * What a trial measured. For one that was left out every value is NaN, and so is any ratio of them.
 *
 * @param micros for each operation, in the median iteration
 */
record Outcome(double micros, Map<String, Double> secondary) {
  static final Outcome LEFT_OUT = new Outcome(Double.NaN, Map.of());

  boolean isLeftOut() {
    return Double.isNaN(micros);
  }

  double get(Gauge gauge) {
    return secondary.getOrDefault(gauge.label(), Double.NaN);
  }

  /** Returns two times and their names, as the source of a ratio. */
  static String pair(String first, double firstMicros, String second, double secondMicros) {
    return first + " " + print(firstMicros) + ", " + second + " " + print(secondMicros);
  }

  static String print(double micros) {
    return Double.isNaN(micros) ? "left out" : Digits.print(micros) + " us";
  }
}
