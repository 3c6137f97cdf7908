package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Item;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A <i>sketch</i> is a long that rules out most of the events which have an entry's attributes and
 * yet do not match it. It has four terms, each the number of one of some {@link Axes} and a bit for
 * each bucket there that the entry refuses. So the entry's checks are seldom fetched in vain.
 */
final class Sketches {
  private static final int TERM = 16;
  static final int BUCKETS = TERM - Integer.numberOfTrailingZeros(Axes.MOST);

  private Sketches() {}

  /** Returns the sketch of the checks that refuse most. */
  static long of(Item item, Axes axes) {
    IntArrayList terms = new IntArrayList();
    axes.refusalsOf(
        item,
        (axis, buckets) ->
            terms.add(Long.bitCount(buckets) << TERM | axis << BUCKETS | (int) buckets));
    terms.sort(null);
    long sketch = 0;
    for (int i = 0; i < terms.size(); i++) {
      sketch = sketch << TERM | (char) terms.getInt(i); // The weakest are pushed out.
    }
    return sketch;
  }

  /** Returns zero unless a sketch refuses one of an event's buckets. */
  static long refusals(long sketch, int[] buckets) {
    long refused = 0;
    for (int shift = 0; shift < Long.SIZE; shift += TERM) {
      refused |= sketch >>> shift & buckets[(int) (sketch >>> (shift + BUCKETS)) & (Axes.MOST - 1)];
    }
    return refused;
  }
}
