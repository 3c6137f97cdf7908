package io.canopy.format.upstream;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.event.JavaValues;
import io.canopy.filter.notation.Clause;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Cut.Side;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Numbers;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a set of numbers for engines that compare as Java's boxes do: after promotion to {@code
 * float} or {@code double}, with -0.0 below 0, and with NaN above all.
 */
final class JmsNumbers {
  private static final Line LINE = Line.NUMBER;
  private static final Cut BELOW_ZERO = Cut.below(LINE, 0L);
  private static final Interval TOP =
      new Interval(LINE, Cut.below(LINE, Double.MAX_VALUE), Cut.LAST);

  private JmsNumbers() {}

  static Clause accepted(String name, ValueSet numbers) {
    ValueSet wide = promoted(numbers, List.of());
    ValueSet rest = wide.restOfType();
    if (rest.isEmpty()) {
      return Clause.any(List.of(Clause.of(name + " < 0"), Clause.of(name + " >= -0.0")));
    } else if (rest.isFinite()) {
      return Clause.all(
          rest.intervals().stream().map(one -> compared(name, "<>", one.lower(), false)).toList());
    }
    return Clause.any(wide.intervals().stream().map(range -> range(name, range, false)).toList());
  }

  /** NaN is of another type here, so a set that takes those must keep the top of the line. */
  static List<Clause> refused(String name, ValueSet numbers) {
    return promoted(numbers, List.of(TOP)).restOfType().intervals().stream()
        .map(range -> range(name, range, true))
        .toList();
  }

  /** Adds the places that promotion moves the set's own members to. Only a bound can matter. */
  private static ValueSet promoted(ValueSet numbers, List<Interval> more) {
    List<Interval> intervals = new ArrayList<>(more);
    for (Interval interval : numbers.intervals()) {
      intervals.add(interval);
      for (Cut cut : List.of(interval.lower(), interval.upper())) {
        if (cut.value() instanceof Number bound) {
          addAround(bound, numbers, intervals);
        }
      }
    }
    return numbers.withIntervals(intervals);
  }

  private static void addAround(Number bound, ValueSet numbers, List<Interval> intervals) {
    float nearest = bound.floatValue();
    boolean wanted = numbers.accepts(requireNonNull(JavaValues.scalar(nearest)));
    // An integer literal is rounded like the property, and rounding keeps <= though not <.
    if (Math.abs(bound.doubleValue()) >= 0x1p53 || (wanted && bound instanceof Long)) {
      intervals.add(Interval.of(LINE, bound));
    }
    Number exact = Numbers.of(nearest);
    if (wanted && bound instanceof Double && !numbers.holds(exact) && Float.isFinite(nearest)) {
      boolean below = Numbers.compare(exact, bound) < 0;
      intervals.add(
          new Interval(
              LINE,
              Cut.below(LINE, below ? exact : bound),
              Cut.above(LINE, below ? bound : exact)));
    }
  }

  /** Writes an interval that is not the whole line, on the side of zero that keeps -0.0 wanted. */
  private static Clause range(String name, Interval range, boolean negated) {
    Cut lower = range.lower();
    Cut upper = range.upper();
    boolean fromZero = !negated && lower.equals(BELOW_ZERO);
    if (range.single() != null && !fromZero) {
      return compared(name, "=", lower, false);
    } else if (lower.side() == Side.BELOW && upper.side() == Side.ABOVE) {
      return Clause.of(
          name + " BETWEEN " + literal(lower, fromZero) + " AND " + literal(upper, false));
    }
    List<Clause> bounds = new ArrayList<>();
    if (!lower.isEnd()) {
      bounds.add(compared(name, lower.side() == Side.BELOW ? ">=" : ">", lower, fromZero));
    }
    if (!upper.isEnd()) {
      boolean toZero = negated && upper.equals(BELOW_ZERO);
      bounds.add(compared(name, upper.side() == Side.ABOVE ? "<=" : "<", upper, toZero));
    }
    return Clause.all(bounds);
  }

  private static Clause compared(String name, String relation, Cut cut, boolean negativeZero) {
    return Clause.of(name + " " + relation + " " + literal(cut, negativeZero));
  }

  private static String literal(Cut cut, boolean negativeZero) {
    Number number = (Number) cut.value();
    if (negativeZero) {
      return "-0.0";
    }
    // Digits alone would be an integer literal, and too large for a long.
    return Math.abs(number.doubleValue()) >= 0x1p63 ? number.toString() : Numbers.print(number);
  }
}
