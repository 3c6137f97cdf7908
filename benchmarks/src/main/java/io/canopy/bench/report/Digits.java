package io.canopy.bench.report;

import java.util.Locale;

/** Prints measurements with no more digits than they deserve. */
public final class Digits {
  private Digits() {}

  /** Returns about three significant digits, or the whole of a large number. */
  public static String print(double value) {
    double size = Math.abs(value);
    boolean whole = size >= 100 || value == Math.rint(value);
    String format = whole ? "%,.0f" : size >= 10 ? "%.1f" : size >= 0.1 ? "%.2f" : "%.2g";
    return String.format(Locale.ROOT, format, value);
  }
}
