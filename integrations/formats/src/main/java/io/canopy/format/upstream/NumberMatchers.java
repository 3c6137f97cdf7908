package io.canopy.format.upstream;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Cut.Side;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a set of numbers within a service's range and precision, rounded outward. */
final class NumberMatchers {
  static final List<Matcher> ANY_NUMBER =
      List.of(
          Matcher.range("numeric", List.of("<", 0L)), Matcher.range("numeric", List.of(">=", 0L)));

  private NumberMatchers() {}

  /**
   * A range that is bounded past the service's shows that such numbers occur, and no comparison
   * would accept them.
   */
  static List<Matcher> around(ValueSet numbers, Service service) {
    List<Interval> rounded = new ArrayList<>();
    for (Interval range : numbers.intervals()) {
      if (!isInRange(range.lower(), service)
          || !isInRange(range.upper(), service)
          || startsAtAnEdge(range, service)) {
        return List.of(Matcher.EXISTS);
      }
      rounded.add(
          new Interval(
              Line.NUMBER,
              outward(range.lower(), RoundingMode.FLOOR, service),
              outward(range.upper(), RoundingMode.CEILING, service)));
    }
    ValueSet wide = ValueSet.of(Line.NUMBER, rounded);
    return wide.hasCuts() || wide.isEmpty()
        ? wide.intervals().stream().map(NumberMatchers::numeric).toList()
        : List.of(Matcher.EXISTS);
  }

  /** Returns {@code anything-but} for a set that lacks only a list of numbers, and else null. */
  static @Nullable Matcher negation(ValueSet numbers, Service service) {
    ValueSet refused = numbers.restOfType();
    if (!refused.isFinite()) {
      return null;
    }
    List<Object> listed =
        refused.intervals().stream()
            .map(Interval::lower)
            .filter(cut -> isInRange(cut, service))
            .filter(cut -> outward(cut, RoundingMode.FLOOR, service).equals(cut))
            .map(Cut::value)
            .toList();
    return listed.isEmpty() ? Matcher.EXISTS : Matcher.but("", listed);
  }

  private static boolean isInRange(Cut cut, Service service) {
    return cut.isEnd() || Math.abs(((Number) cut.value()).doubleValue()) <= service.largestNumber();
  }

  /** Tells whether a range leads out of the service's from its last number. */
  private static boolean startsAtAnEdge(Interval range, Service service) {
    double edge = service.largestNumber();
    return range.single() == null && (isAt(range.lower(), edge) || isAt(range.upper(), -edge));
  }

  private static boolean isAt(Cut cut, double number) {
    return !cut.isEnd() && ((Number) cut.value()).doubleValue() == number;
  }

  private static Cut outward(Cut cut, RoundingMode direction, Service service) {
    if (cut.isEnd()) {
      return cut;
    }
    Number bound = (Number) cut.value();
    Number rounded =
        Numbers.of(BigDecimal.valueOf(bound.doubleValue()).setScale(service.decimals(), direction));
    if (rounded.equals(bound)) {
      return cut;
    }
    return direction == RoundingMode.FLOOR
        ? Cut.below(Line.NUMBER, rounded)
        : Cut.above(Line.NUMBER, rounded);
  }

  /** Even one number is a comparison: EventBridge documents that a plain 300 misses 300.0. */
  private static Matcher numeric(Interval range) {
    Cut lower = range.lower();
    Cut upper = range.upper();
    if (range.single() != null) {
      return Matcher.range("numeric", List.of("=", lower.value()));
    }
    List<Object> bounds = new ArrayList<>();
    if (!lower.isEnd()) {
      bounds.addAll(List.of(lower.side() == Side.BELOW ? ">=" : ">", lower.value()));
    }
    if (!upper.isEnd()) {
      bounds.addAll(List.of(upper.side() == Side.ABOVE ? "<=" : "<", upper.value()));
    }
    return Matcher.range("numeric", bounds);
  }
}
