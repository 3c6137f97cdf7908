package io.canopy.cli.browse;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Two numeric attributes, over which filters are boxes and events are points. */
record Plane(String x, String y) {
  private static final int MOST_POINTS = 1_000;

  /** Past this many intervals, the gaps between them are too fine to draw. */
  private static final int MOST_INTERVALS = 16;

  /** Keeps the count of pairs small for a filter on very many attributes. */
  private static final int MOST_ATTRIBUTES = 16;

  /**
   * A filter's intervals on each axis, as pairs of ends, of which null is unbounded.
   *
   * @param exact whether these are all that the filter asks
   */
  record Box(List<List<@Nullable Double>> x, List<List<@Nullable Double>> y, boolean exact) {}

  /** Returns the two attributes that most filters bound together, if any filter bounds two. */
  static Optional<Plane> of(List<Filter> filters) {
    Multiset<Plane> planes = LinkedHashMultiset.create();
    for (Filter filter : filters) {
      for (Conjunction conjunction : filter.conjunctions()) {
        List<String> names = ranges(conjunction).keySet().stream().limit(MOST_ATTRIBUTES).toList();
        for (int i = 0; i < names.size(); i++) {
          for (String later : names.subList(i + 1, names.size())) {
            planes.add(new Plane(names.get(i), later));
          }
        }
      }
    }
    return planes.elementSet().stream().max(Comparator.comparingInt(planes::count));
  }

  /** The public bounds of an attribute filter would hide the gaps that a perfect merger keeps. */
  private static Map<String, ValueSet> ranges(Conjunction conjunction) {
    Map<String, ValueSet> ranges = new TreeMap<>();
    for (Formula part : Parts.of(conjunction).parts()) {
      if (part instanceof Constraint constraint
          && constraint.values().view() == Line.NUMBER
          && constraint.values().intervalCount() > 0) {
        ranges.put(constraint.name().text(), constraint.values());
      }
    }
    return ranges;
  }

  /** Returns null for a filter that bounds neither attribute. */
  @Nullable Box boxOf(Filter filter) {
    if (!(filter instanceof Conjunction conjunction)) {
      return null;
    }
    Map<String, ValueSet> ranges = ranges(conjunction);
    ranges.keySet().retainAll(List.of(x, y));
    boolean exact =
        ranges.size() == Parts.of(conjunction).count()
            && ranges.values().stream().allMatch(set -> set.intervalCount() <= MOST_INTERVALS);
    return ranges.isEmpty() ? null : new Box(ends(ranges.get(x)), ends(ranges.get(y)), exact);
  }

  private static List<List<@Nullable Double>> ends(@Nullable ValueSet set) {
    if (set == null) {
      return List.of(Arrays.asList(null, null));
    }
    List<List<@Nullable Double>> ends = new ArrayList<>();
    for (Interval interval :
        set.intervalCount() <= MOST_INTERVALS ? set.intervals() : List.of(set.hull())) {
      ends.add(Arrays.asList(end(interval.lower()), end(interval.upper())));
    }
    return ends;
  }

  private static @Nullable Double end(Cut cut) {
    return cut.isEnd() ? null : finite(cut.value());
  }

  /** Returns the places of events from all over a sample. */
  List<List<Double>> points(List<Notification> sample) {
    List<List<Double>> points = new ArrayList<>();
    int count = Math.min(sample.size(), MOST_POINTS);
    for (long i = 0; i < count; i++) {
      Notification event = sample.get((int) (i * sample.size() / count));
      place(event, x).ifPresent(a -> place(event, y).ifPresent(b -> points.add(List.of(a, b))));
    }
    return points;
  }

  private static Optional<Double> place(Notification event, String name) {
    return event.values(name).stream()
        .map(value -> finite(Line.NUMBER.read(value)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static @Nullable Double finite(@Nullable Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? number.doubleValue()
        : null;
  }
}
