package io.canopy.filter.set;

import com.google.common.collect.Lists;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sets of values simpler to say, by adding values to them. */
public final class Coarsening {
  private Coarsening() {}

  /**
   * Returns the least single term around an interval: itself on a line with ranges, or else a
   * prefix or network.
   */
  public static Interval term(Interval interval) {
    Line line = interval.line();
    if (line.readsAllText()) {
      return Interval.under(line, interval.sharedPrefix());
    } else if (line != Line.NETWORK) {
      return interval;
    }
    Network network =
        interval.lower().isEnd() ? Network.ALL_V4 : (Network) interval.lower().value();
    for (int length = network.length(); length >= 0; length--) {
      if (Cut.compare(line, interval.upper(), Cut.past(line, network.shortened(length))) <= 0) {
        return Interval.under(line, network.shortened(length));
      }
    }
    return new Interval(line, Cut.FIRST, Cut.LAST);
  }

  /**
   * Returns a set with more intervals, or everything if there is then no value of its type left
   * out.
   */
  public static ValueSet adding(ValueSet set, List<Interval> more) {
    List<Interval> all = new ArrayList<>(set.intervals());
    all.addAll(more);
    ValueSet wider = set.withIntervals(all);
    return wider.hasCuts() ? wider : ValueSet.NOTHING.complement();
  }

  /** Returns wider sets that are likely to print shorter than one with a single interval. */
  public static List<ValueSet> shorter(ValueSet set) {
    TopicPattern topic = TopicPattern.acceptedBy(set);
    if (topic != null) {
      return Lists.transform(TopicAlgebra.shorter(topic), set.withoutTexts()::union);
    }
    if (set.intervalCount() != 1 || !(set.view() instanceof Line line)) {
      return List.of();
    }
    Interval only = set.interval(0);
    List<Interval> wider = new ArrayList<>(List.of(term(only)));
    if (line == Line.NUMBER) {
      wider.add(rounded(only, decimals(set) - 1));
    } else if (line.readsAllText()) {
      String prefix = only.sharedPrefix();
      int length = prefix.codePointCount(0, prefix.length());
      // LIKE and its % take four characters more than = does.
      int most = line == Line.TEXT && set.isFinite() ? Math.max(0, length - 5) : length;
      int end = prefix.offsetByCodePoints(0, Math.min(most, length * 3 / 4));
      wider.add(Interval.under(line, prefix.substring(0, end)));
    }
    if (line == Line.NUMBER || line == Line.TIME) {
      wider.add(new Interval(line, only.lower(), Cut.LAST));
      wider.add(new Interval(line, Cut.FIRST, only.upper()));
    }
    return wider.stream().map(interval -> adding(set, List.of(interval))).toList();
  }

  /** Returns the most decimal places that a bound of a set of numbers has. */
  public static int decimals(ValueSet set) {
    return boundsOf(set).mapToInt(bound -> printed(bound).scale()).max().orElse(0);
  }

  /** Returns the bounds that have decimal places. */
  public static Stream<Double> boundsOf(ValueSet set) {
    return set.intervals().stream()
        .flatMap(interval -> Stream.of(interval.lower().value(), interval.upper().value()))
        .filter(Double.class::isInstance)
        .map(Double.class::cast);
  }

  private static BigDecimal printed(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros();
  }

  /** Returns a set whose bounds are rounded outwards to so many decimal places. */
  public static ValueSet rounded(ValueSet set, int decimals) {
    return set.view() == Line.NUMBER
        ? adding(set, Lists.transform(set.intervals(), interval -> rounded(interval, decimals)))
        : set;
  }

  private static Interval rounded(Interval interval, int decimals) {
    Number low = rounded(interval.lower(), decimals, RoundingMode.FLOOR);
    Number high = rounded(interval.upper(), decimals, RoundingMode.CEILING);
    return new Interval(
        Line.NUMBER,
        low == null ? interval.lower() : Cut.below(Line.NUMBER, low),
        high == null ? interval.upper() : Cut.above(Line.NUMBER, high));
  }

  /**
   * Two doubles are in the order of their printed forms, so a bound never moves inwards. Null
   * leaves it alone.
   */
  private static @Nullable Number rounded(Cut cut, int decimals, RoundingMode outwards) {
    if (!(cut.value() instanceof Double real) || Math.abs(real) >= 0x1p53) {
      return null;
    }
    BigDecimal printed = printed(real);
    return printed.scale() <= decimals
        ? null
        : Numbers.of(printed.setScale(decimals, outwards).doubleValue());
  }
}
