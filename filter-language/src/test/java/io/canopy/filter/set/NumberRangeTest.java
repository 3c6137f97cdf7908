package io.canopy.filter.set;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A range is packed into doubles only where they are exact, so these lie on both sides of that. */
class NumberRangeTest {
  private static final long LAST_EXACT = (1L << 53) - 1;
  private static final List<Number> ENDS =
      List.of(-LAST_EXACT - 2, -LAST_EXACT, 0L, 0.5, LAST_EXACT, LAST_EXACT + 1, LAST_EXACT + 2);

  /** Has a number in each stretch that the ends make. */
  private static final List<Number> NUMBERS =
      Stream.<Number>concat(
              ENDS.stream(),
              Stream.of(Long.MIN_VALUE, -LAST_EXACT - 1, -1L, -0.0, 0.25, 1L, Long.MAX_VALUE))
          .toList();

  private record Range(Filter filter, Predicate<Number> holds) {}

  private static int compare(Number one, Number other) {
    return new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
  }

  private static List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    for (Number low : ENDS) {
      ranges.add(new Range(Filter.parse("x >= " + low), x -> compare(x, low) >= 0));
      ranges.add(new Range(Filter.parse("x <= " + low), x -> compare(x, low) <= 0));
      for (Number high : ENDS.subList(ENDS.indexOf(low), ENDS.size())) {
        ranges.add(
            new Range(
                Filter.parse("x BETWEEN " + low + " AND " + high),
                x -> compare(x, low) >= 0 && compare(x, high) <= 0));
      }
    }
    return ranges;
  }

  @Test
  void aRangeHoldsJustTheNumbersBetweenItsEnds() {
    for (Range range : ranges()) {
      for (Number x : NUMBERS) {
        assertEquals(
            range.holds.test(x),
            range.filter.matches(Notification.of(Map.of("x", x))),
            () -> range.filter + " of " + x);
      }
    }
  }

  @Test
  void rangesCoverAndOverlapAsTheirNumbersDo() {
    for (Range one : ranges()) {
      for (Range other : ranges()) {
        List<Number> inOther = NUMBERS.stream().filter(other.holds).toList();
        String pair = one.filter + " and " + other.filter;
        assertEquals(inOther.stream().allMatch(one.holds), one.filter.covers(other.filter), pair);
        assertEquals(inOther.stream().anyMatch(one.holds), one.filter.overlaps(other.filter), pair);
      }
    }
  }
}
