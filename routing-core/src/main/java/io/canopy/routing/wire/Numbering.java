package io.canopy.routing.wire;

import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * The numbers of the filters that a link holds. Both ends assign them by the same rule, so a new
 * filter's number is never sent. They run from 0 without gaps, which keeps them short.
 */
final class Numbering<T> {
  /** Memory is given back once the list is this many times smaller than it was, so that is rare. */
  private static final int SPARE_FACTOR = 4;

  private final ObjectArrayList<T> held = new ObjectArrayList<>();
  private int peak;

  /**
   * Removes filters, from the highest number down, and moves the last filter into each gap. Then it
   * numbers the added filters in order.
   *
   * @param onNumbered is told of each filter that gets a number, or another one
   */
  void change(IntCollection removed, List<T> added, ObjIntConsumer<T> onNumbered) {
    int[] freed = removed.toIntArray();
    Arrays.sort(freed);
    for (int i = freed.length - 1; i >= 0; i--) {
      T last = held.pop();
      if (freed[i] < held.size()) {
        held.set(freed[i], last);
        onNumbered.accept(last, freed[i]);
      }
    }
    for (T filter : added) {
      onNumbered.accept(filter, held.size());
      held.add(filter);
    }
    peak = Math.max(peak, held.size());
    if (held.size() < peak / SPARE_FACTOR) {
      held.trim();
      peak = held.size();
    }
  }

  /** Returns a view of the filters by number. */
  List<T> all() {
    return Collections.unmodifiableList(held);
  }
}
