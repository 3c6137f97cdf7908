package io.canopy.routing.traffic;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A conjunction as the estimate sees it: a side for each attribute filter, and the share that each
 * residual lets through. Boxes unite far faster than conjunctions do, so mergers are weighed as
 * boxes, and only the chosen one is built. Immutable.
 */
public final class Box {
  /** About what a residual takes in print. */
  private static final int RESIDUAL_LENGTH = 24;

  private static final int AXIS = 0;
  private static final int WIDTH = 1;
  private static final int START = 2;
  private static final int END = 3;
  private static final int BELIEF = 4;
  private static final int FIELDS = 5;

  /** In ascending order of {@link Axis#number}. */
  final Side[] sides;

  private final Map<Object, Double> residuals;
  private final double volume;
  private final int extraTerms;

  /** The estimate's share of events for it, once that has been asked for. */
  boolean estimated;

  double share;

  /** These fields for each side, so that a first guess reads one array. */
  private final double[] summary;

  Box(Side[] sides, Map<Object, Double> residuals) {
    this.sides = sides;
    this.residuals = residuals;
    double product = residuals.isEmpty() ? 1 : product(residuals);
    int extra = 0;
    summary = new double[FIELDS * sides.length];
    for (int i = 0; i < sides.length; i++) {
      Side side = sides[i];
      summary[FIELDS * i + AXIS] = side.axis.number;
      summary[FIELDS * i + WIDTH] = side.width;
      summary[FIELDS * i + START] = side.spans[0];
      summary[FIELDS * i + END] = side.spans[side.spans.length - 1];
      summary[FIELDS * i + BELIEF] = side.axis.belief;
      product *= side.width * side.axis.belief;
      extra += side.terms - 1;
    }
    volume = product;
    extraTerms = extra;
  }

  private static double product(Map<Object, Double> shares) {
    return shares.values().stream().reduce(1.0, (a, b) -> a * b);
  }

  public List<Side> sides() {
    return List.of(sides);
  }

  /** Returns the share of events that it would let through if attributes were independent. */
  public double volume() {
    return volume;
  }

  /** Returns the number of listed values and ranges beyond one for each side. */
  public int extraTerms() {
    return extraTerms;
  }

  public boolean isMatchAll() {
    return sides.length == 0 && residuals.isEmpty();
  }

  /** Returns about how many characters it takes as a selector. */
  public int length() {
    int length = 1 + RESIDUAL_LENGTH * residuals.size();
    for (Side side : sides) {
      length += side.length();
    }
    return length;
  }

  /** Tells whether the estimate has changed under it, so that it must be made again. */
  public boolean isStale() {
    for (Side side : sides) {
      if (side.axis.stale) {
        return true;
      }
    }
    return false;
  }

  /** Returns the least box around one or more. */
  public static Box union(List<Box> boxes) {
    Box[] left = boxes.toArray(new Box[0]);
    for (int step = 1; step < left.length; step *= 2) {
      for (int i = 0; i + step < left.length; i += 2 * step) {
        left[i] = left[i].union(left[i + step]);
      }
    }
    return left[0];
  }

  /** Returns the number of its sides and residuals. */
  public int parts() {
    return sides.length + residuals.size();
  }

  /** Returns the least box around both: on each axis that both have, the union of their sides. */
  public Box union(Box other) {
    Side[] united = new Side[Math.min(sides.length, other.sides.length)];
    int count = 0;
    for (int i = 0, j = 0; i < sides.length && j < other.sides.length; ) {
      int order = sides[i].axis.number - other.sides[j].axis.number;
      if (order == 0) {
        united[count++] = sides[i].union(other.sides[j]);
      }
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return new Box(Arrays.copyOf(united, count), residualsSharedWith(other));
  }

  private Map<Object, Double> residualsSharedWith(Box other) {
    return residuals.isEmpty() || other.residuals.isEmpty()
        ? Map.of()
        : ImmutableMap.copyOf(Maps.filterKeys(residuals, other.residuals::containsKey));
  }

  /** Returns about the {@link #volume} of a merger, without making it. */
  public double volumeAround(Box other, Closing closing) {
    double dearest = 1;
    double product = residuals.isEmpty() ? 1 : product(residualsSharedWith(other));
    double[] a = summary;
    double[] b = other.summary;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      double order = a[i + AXIS] - b[j + AXIS];
      if (order == 0) {
        double wider = a[i + WIDTH] > b[j + WIDTH] ? a[i + WIDTH] : b[j + WIDTH];
        double width = a[i + WIDTH] + b[j + WIDTH];
        if (a[i + START] == b[j + START] && a[i + END] == b[j + END]) {
          width = wider;
        } else if (a[i + START] < b[j + END] && b[j + START] < a[i + END]) {
          width -= Spans.overlap(sides[i / FIELDS].spans, other.sides[j / FIELDS].spans);
        }
        if (closing != Closing.NOTHING && width > wider) {
          double gap =
              sides[i / FIELDS].gapTo(other.sides[j / FIELDS], closing == Closing.RANGES_AND_LISTS);
          dearest = Math.max(dearest, 1 + gap / width);
          width += gap;
        }
        product *= width * a[i + BELIEF];
      }
      i += order <= 0 ? FIELDS : 0;
      j += order >= 0 ? FIELDS : 0;
    }
    return closing == Closing.RANGES_BUT_ONE ? product / dearest : product;
  }

  /** Which gaps between the sides of two boxes their merger has to fill. */
  public enum Closing {
    NOTHING,
    /** Those between ranges, on all axes but the one where that would add most. */
    RANGES_BUT_ONE,
    RANGES,
    RANGES_AND_LISTS
  }

  /** Returns this box with one range on each axis that has ranges of numbers or times. */
  public Box closed() {
    Side[] closed = new Side[sides.length];
    Arrays.setAll(closed, i -> sides[i].closed());
    return new Box(closed, residuals);
  }

  /** Tells whether it has several ranges on some axis. */
  public boolean hasGaps() {
    for (Side side : sides) {
      if (!side.listed && side.terms > 1) {
        return true;
      }
    }
    return false;
  }

  /** Returns the side that stops the fewest events for its length, or null if there is none. */
  public @Nullable Side loosest() {
    Side loosest = null;
    for (Side side : sides) {
      if (loosest == null
          || (1 / side.width - 1) * loosest.length() < (1 / loosest.width - 1) * side.length()) {
        loosest = side;
      }
    }
    return loosest;
  }

  public Box without(Side dropped) {
    return new Box(
        Arrays.stream(sides).filter(side -> !side.equals(dropped)).toArray(Side[]::new), residuals);
  }

  private @Nullable Side beside(Side other) {
    for (Side side : sides) {
      if (side.axis.number == other.axis.number) {
        return side;
      }
    }
    return null;
  }

  /** Tells whether it has a side on the axis of another that overlaps that one. */
  public boolean overlaps(Side other) {
    Side own = beside(other);
    return own != null && Spans.overlap(own.spans, other.spans) > 0;
  }

  /** Tells whether it asks for something before another side, or nothing on its axis. */
  public boolean startsBefore(Side other) {
    Side own = beside(other);
    return own == null || own.spans[0] < other.spans[0];
  }

  /** Tells whether it asks for something after another side, or nothing on its axis. */
  public boolean endsAfter(Side other) {
    Side own = beside(other);
    return own == null || own.spans[own.spans.length - 1] > other.spans[other.spans.length - 1];
  }

  /** Returns what both boxes hold, or null if that is nothing. */
  public @Nullable Box intersection(Box other) {
    Side[] both = new Side[sides.length + other.sides.length];
    int count = 0;
    for (int i = 0, j = 0; i < sides.length || j < other.sides.length; ) {
      int order =
          i == sides.length
              ? 1
              : j == other.sides.length ? -1 : sides[i].axis.number - other.sides[j].axis.number;
      Side side =
          order == 0
              ? sides[i].intersection(other.sides[j])
              : order < 0 ? sides[i] : other.sides[j];
      if (side == null) {
        return null;
      }
      both[count++] = side;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    Map<Object, Double> all = new LinkedHashMap<>(residuals);
    all.putAll(other.residuals);
    return new Box(Arrays.copyOf(both, count), all);
  }
}
