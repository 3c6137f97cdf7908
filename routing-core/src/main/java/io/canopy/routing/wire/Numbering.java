package io.canopy.routing.wire;

import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * The numbers of the filters that a link holds, which both ends work out alike. They run from 0
 * without gaps, so they stay short and take no memory for what is gone.
 */
final class Numbering<T> {
  private final ObjectArrayList<T> held = new ObjectArrayList<>();
  private int peak;

  /**
   * Frees numbers from the highest down, giving each to the filter that is last by then. The added
   * filters follow in order.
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
    if (held.size() < peak / 4) {
      held.trim();
      peak = held.size();
    }
  }

  /** Returns a view of the filters by number. */
  List<T> all() {
    return Collections.unmodifiableList(held);
  }
}
