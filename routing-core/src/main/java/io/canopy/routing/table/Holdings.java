package io.canopy.routing.table;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.structure.Delta;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The filters that one interface has asked for, as it asked. Covering and merging never touch this
 * record, so whatever they hide can be restored from it.
 */
final class Holdings {
  private final boolean counted;
  private final Object2IntOpenHashMap<Filter> filters = new Object2IntOpenHashMap<>(1);

  /**
   * For each conjunction, how many of the filters with an {@code OR} have it as an alternative.
   * Null until there is such a filter.
   */
  private @Nullable Object2IntOpenHashMap<Filter> alternatives;

  /**
   * Starts empty. A client's filters are counted, so that one added twice must be removed twice. A
   * neighbour's are a set.
   */
  Holdings(boolean counted) {
    this.counted = counted;
  }

  /**
   * Adds a filter or removes it once, and records the conjunctions that the interface gains or
   * loses. Returns whether the filter's count changed.
   */
  boolean change(boolean adds, Filter filter, Delta<Conjunction> conjunctions) {
    boolean has = filters.containsKey(filter);
    boolean counts = adds ? counted || !has : has;
    if (counts && step(filters, filter, adds)) {
      for (Conjunction conjunction : filter.conjunctions()) {
        if (filter instanceof Conjunction
            ? !isAlternative(conjunction)
            : countAlternative(conjunction, adds)) {
          conjunctions.record(adds, conjunction);
        }
      }
    }
    return counts;
  }

  private boolean isAlternative(Conjunction conjunction) {
    return alternatives != null && alternatives.containsKey(conjunction);
  }

  /**
   * Counts a conjunction of a filter that has several, and tells whether the interface gains or
   * loses it.
   */
  private boolean countAlternative(Conjunction conjunction, boolean adds) {
    if (alternatives == null) {
      alternatives = new Object2IntOpenHashMap<>();
    }
    return step(alternatives, conjunction, adds) && !filters.containsKey(conjunction);
  }

  /** Returns the conjunctions of all filters, as a change that adds them. */
  Delta<Conjunction> conjunctions() {
    Delta<Conjunction> all = new Delta<>();
    filters.keySet().forEach(filter -> filter.conjunctions().forEach(all::add));
    return all;
  }

  /** Changes a count, and tells whether it left zero or reached it. */
  private static boolean step(Object2IntOpenHashMap<Filter> counts, Filter filter, boolean adds) {
    int step = adds ? 1 : -1;
    int before = counts.addTo(filter, step);
    if (before + step == 0) {
      counts.removeInt(filter);
    }
    return before == 0 || before + step == 0;
  }

  Set<Filter> filters() {
    return ImmutableSet.copyOf(filters.keySet());
  }

  /** Returns each filter as often as it counts. */
  List<Filter> repeated() {
    List<Filter> all = new ArrayList<>();
    filters.forEach((filter, count) -> all.addAll(Collections.nCopies(count, filter)));
    return all;
  }

  boolean isEmpty() {
    return filters.isEmpty();
  }
}
