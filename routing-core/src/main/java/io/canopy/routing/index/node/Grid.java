package io.canopy.routing.index.node;

import com.google.common.math.LongMath;
import io.canopy.filter.set.Line;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.KeyRanges;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.Arrays;

/**
 * The bitmaps of a {@link Block}. Each bucket of its {@link Axes} has a row, with a bit for each
 * entry that refuses it.
 *
 * <p>Versions of a block share the rows. The writer only sets the bits of a position that no
 * published version has yet, so a match can read them while it does.
 */
final class Grid {
  /** Twice as many would save few checks, and a row costs each entry a bit. */
  static final int BUCKETS = 32;

  /** Passes over a bitmap cost more than the rows that they read, so one takes several. */
  private static final int ROWS_IN_A_PASS = 4;

  private final Axes axes;

  /** By axis and bucket. */
  private final long[][][] rows;

  private final long[] blank;

  /** Makes empty rows of so many words. */
  Grid(Axes axes, int words) {
    this.axes = axes;
    rows = new long[axes.count()][][];
    Arrays.setAll(rows, axis -> new long[axes.buckets(axis)][words]);
    blank = new long[words];
  }

  /** Sets the bits of an item, at a position that has none. */
  void add(Item item, int position) {
    axes.refusalsOf(
        item,
        (axis, buckets) -> {
          for (long left = buckets; left != 0; left &= left - 1) {
            rows[axis][Long.numberOfTrailingZeros(left)][position / Long.SIZE] |= 1L << position;
          }
        });
  }

  /** Clears, in so many words, the bits of the entries that an event is sure not to match. */
  void sift(long[] left, int words, Probe probe) {
    int[] buckets = axes.bucketsOf(probe);
    long[][] met = probe.rows(rows.length + ROWS_IN_A_PASS);
    for (int axis = 0; axis < rows.length + ROWS_IN_A_PASS; axis++) {
      int bit = axis < rows.length ? buckets[axis] : 0;
      met[axis] = bit == 0 ? blank : rows[axis][Integer.numberOfTrailingZeros(bit)];
    }
    long fetched = 0;
    for (int axis = 0; axis < rows.length; axis++) {
      fetched += met[axis][0];
    }
    probe.fetched = fetched;
    for (int axis = 0; axis < rows.length; axis += ROWS_IN_A_PASS) {
      clear(left, words, met[axis], met[axis + 1], met[axis + 2], met[axis + 3]);
    }
  }

  private static void clear(long[] left, int words, long[] a, long[] b, long[] c, long[] d) {
    for (int word = 0; word < words; word++) {
      left[word] &= ~(a[word] | b[word] | c[word] | d[word]);
    }
  }

  /** Clears the bits of entries that are sure to be no answers to a search. */
  void sift(long[] left, Query query) {
    for (int axis = 0; axis < rows.length; axis++) {
      Column column = axes.column(axis);
      // Texts may be covered on another line than their own, so only numbers are certain.
      if (column.line == Line.NUMBER && column.role == Column.Role.OWN && query.knows(column)) {
        for (ValueClue asked : query.on(column).sets()) {
          sift(left, query.seeks, axis, asked.ranges());
        }
      }
    }
  }

  private void sift(long[] left, Query.Seeks seeks, int axis, KeyRanges asked) {
    if (seeks == Query.Seeks.COVERING) {
      long[] low = rows[axis][axes.bucketOf(axis, asked.low(0))];
      long[] high = rows[axis][axes.bucketOf(axis, asked.high(0))];
      clear(left, left.length, low, high, blank, blank);
    } else if (seeks == Query.Seeks.COVERED && asked.low() > Keys.MISSING) {
      keep(left, rows[axis][Math.max(0, axes.bucketOf(axis, asked.low() - 1) - 1)]);
      int past = axes.bucketOf(axis, LongMath.saturatedAdd(asked.high(), 1)) + 1;
      if (past < rows[axis].length) {
        keep(left, rows[axis][past]);
      }
    }
  }

  private static void keep(long[] left, long[] row) {
    for (int word = 0; word < row.length; word++) {
      left[word] &= row[word];
    }
  }
}
