package io.canopy.bench.report;

/** A bound that a measurement must keep to. */
public record Limit(boolean isFloor, double bound, String unit) {
  /** Returns a floor. */
  public static Limit atLeast(double bound, String unit) {
    return new Limit(true, bound, unit);
  }

  /** Returns a ceiling. */
  public static Limit atMost(double bound, String unit) {
    return new Limit(false, bound, unit);
  }

  /** Tells whether a value keeps to the bound. */
  public boolean admits(double value) {
    return isFloor ? value >= bound : value <= bound;
  }

  String print(double value) {
    return Digits.print(value) + " " + unit;
  }

  @Override
  public String toString() {
    return (isFloor ? "at least " : "at most ") + print(bound);
  }
}
