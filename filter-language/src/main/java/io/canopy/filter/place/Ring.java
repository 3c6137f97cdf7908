package io.canopy.filter.place;

import static java.util.stream.Collectors.joining;

import com.google.common.math.IntMath;
import com.google.common.primitives.Doubles;
import io.canopy.filter.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A closed line of straight edges, with longitude as x and latitude as y. Immutable. */
final class Ring {
  /** Edges are passed over in runs of so many, if all of a run lie north or south of a place. */
  private static final int RUN = 32;

  /** Shewchuk's bound on the error of the determinant below, as a share of its two terms. */
  private static final double ERROR = 3.4e-16;

  enum Position {
    OUTSIDE,
    ON_THE_BORDER,
    INSIDE
  }

  /** The last point repeats the first. */
  private final double[] xs;

  private final double[] ys;

  /** The least and the greatest y of each run. */
  private final double[] reaches;

  Ring(double[] xs, double[] ys) {
    this.xs = xs;
    this.ys = ys;
    this.reaches = new double[2 * IntMath.divide(xs.length - 1, RUN, RoundingMode.UP)];
    for (int run = 0; 2 * run < reaches.length; run++) {
      double[] part = Arrays.copyOfRange(ys, run * RUN, Math.min(ys.length, (run + 1) * RUN + 1));
      reaches[2 * run] = Doubles.min(part);
      reaches[2 * run + 1] = Doubles.max(part);
    }
  }

  int points() {
    return xs.length;
  }

  Bounds bounds() {
    return new Bounds(Doubles.min(ys), Doubles.max(ys), Doubles.min(xs), Doubles.max(xs));
  }

  /** Returns the x and the y of some points in turn. */
  DoubleStream coordinates() {
    return IntStream.range(0, xs.length)
        .boxed()
        .flatMapToDouble(i -> DoubleStream.of(xs[i], ys[i]));
  }

  /** Counts the edges that a ray from a place to the east crosses. */
  Position positionOf(double x, double y) {
    boolean inside = false;
    for (int run = 0; 2 * run < reaches.length; run++) {
      boolean reached = reaches[2 * run] <= y && y <= reaches[2 * run + 1];
      for (int i = run * RUN; reached && i < Math.min((run + 1) * RUN, xs.length - 1); i++) {
        if (Math.min(ys[i], ys[i + 1]) <= y
            && y <= Math.max(ys[i], ys[i + 1])
            && x <= Math.max(xs[i], xs[i + 1])) {
          int side = sideOfEdge(i, x, y);
          if (side == 0 && x >= Math.min(xs[i], xs[i + 1])) {
            return Position.ON_THE_BORDER;
          }
          inside ^= (ys[i] > y) != (ys[i + 1] > y) && (side > 0) == (ys[i + 1] > y);
        }
      }
    }
    return inside ? Position.INSIDE : Position.OUTSIDE;
  }

  /** Returns exactly whether a place lies left of an edge's line (1), on it (0) or right of it. */
  private int sideOfEdge(int i, double x, double y) {
    double left = (xs[i] - x) * (ys[i + 1] - y);
    double right = (ys[i] - y) * (xs[i + 1] - x);
    if (Math.abs(left - right) > ERROR * (Math.abs(left) + Math.abs(right)) + Double.MIN_NORMAL) {
      return left > right ? 1 : -1;
    }
    return less(xs[i], x)
        .multiply(less(ys[i + 1], y))
        .compareTo(less(ys[i], y).multiply(less(xs[i + 1], x)));
  }

  private static BigDecimal less(double a, double b) {
    return new BigDecimal(a).subtract(new BigDecimal(b));
  }

  @Override
  public String toString() {
    return IntStream.range(0, xs.length)
        .mapToObj(i -> Numbers.print(Numbers.of(xs[i])) + " " + Numbers.print(Numbers.of(ys[i])))
        .collect(joining(", ", "(", ")"));
  }
}
