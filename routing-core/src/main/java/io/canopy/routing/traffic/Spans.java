package io.canopy.routing.traffic;

import java.util.Arrays;

/** Disjoint stretches of an axis, held as the start and end of each, in ascending order. */
final class Spans {
  private static final double[] NONE = {};

  private Spans() {}

  /** Returns the union of stretches that may overlap, and come in any order. */
  static double[] of(double[] starts, double[] ends) {
    Arrays.sort(starts);
    Arrays.sort(ends);
    double[] spans = new double[2 * starts.length];
    int size = 0;
    for (int i = 0; i < starts.length; i++) {
      size = append(spans, size, starts[i], ends[i]);
    }
    return trimmed(spans, size);
  }

  private static int append(double[] spans, int size, double start, double end) {
    if (size > 0 && start <= spans[size - 1]) {
      spans[size - 1] = Math.max(end, spans[size - 1]);
      return size;
    }
    spans[size] = start;
    spans[size + 1] = end;
    return size + 2;
  }

  private static double[] trimmed(double[] spans, int size) {
    return size == spans.length ? spans : Arrays.copyOf(spans, size);
  }

  static double[] union(double[] a, double[] b) {
    double[] spans = new double[a.length + b.length];
    int size = 0;
    for (int i = 0, j = 0; i < a.length || j < b.length; ) {
      if (j == b.length || (i < a.length && a[i] <= b[j])) {
        size = append(spans, size, a[i], a[i + 1]);
        i += 2;
      } else {
        size = append(spans, size, b[j], b[j + 1]);
        j += 2;
      }
    }
    return trimmed(spans, size);
  }

  static double[] intersection(double[] a, double[] b) {
    if (overlap(a, b) == 0) {
      return NONE;
    }
    double[] spans = new double[a.length + b.length];
    int size = 0;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      double start = Math.max(a[i], b[j]);
      double end = Math.min(a[i + 1], b[j + 1]);
      size = start < end ? append(spans, size, start, end) : size;
      if (a[i + 1] < b[j + 1]) {
        i += 2;
      } else {
        j += 2;
      }
    }
    return trimmed(spans, size);
  }

  static double width(double[] spans) {
    double width = 0;
    for (int i = 0; i < spans.length; i += 2) {
      width += spans[i + 1] - spans[i];
    }
    return width;
  }

  /** Returns the width of what lies between the spans. */
  static double gaps(double[] spans) {
    return Math.min(1, spans[spans.length - 1] - spans[0] - width(spans));
  }

  /** Returns how near the two come to each other. */
  static double distance(double[] a, double[] b) {
    double least = Double.MAX_VALUE;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      least = Math.min(least, Math.max(a[i] - b[j + 1], b[j] - a[i + 1]));
      if (a[i + 1] < b[j + 1]) {
        i += 2;
      } else {
        j += 2;
      }
    }
    return Math.max(0, least);
  }

  /** Returns the width of the intersection. */
  static double overlap(double[] a, double[] b) {
    if (a.length > b.length) {
      return overlap(b, a);
    }
    double sum = 0;
    for (int i = 0; i < a.length; i += 2) {
      sum += overlap(b, a[i], a[i + 1]);
    }
    return sum;
  }

  /** Returns how much of a stretch lies within spans. */
  static double overlap(double[] spans, double start, double end) {
    int first = 0;
    for (int past = spans.length / 2; first < past; ) {
      int middle = (first + past) >>> 1;
      if (spans[2 * middle + 1] <= start) {
        first = middle + 1;
      } else {
        past = middle;
      }
    }
    return overlapFrom(first, spans, start, end);
  }

  /** As {@link #overlap(double[], double, double)}, where no span before a given one counts. */
  static double overlapFrom(int first, double[] spans, double start, double end) {
    double sum = 0;
    for (int i = 2 * first; i < spans.length && spans[i] < end; i += 2) {
      sum += common(spans[i], spans[i + 1], start, end);
    }
    return sum;
  }

  /**
   * Returns how much two stretches have in common. {@link Math#min} is slower, for the sake of NaN.
   */
  static double common(double start, double end, double otherStart, double otherEnd) {
    double length = (end < otherEnd ? end : otherEnd) - (start > otherStart ? start : otherStart);
    return length > 0 ? length : 0;
  }
}
