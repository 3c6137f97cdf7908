package io.canopy.routing.index.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.math.LongMath;
import io.canopy.filter.set.Line;
import io.canopy.routing.index.clue.Checks;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.KeyRanges;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The rows of a {@link Block}. Each key that many of its entries check is cut into <i>buckets</i>,
 * and each bucket has a row with a bit for each entry that no key in it can match.
 *
 * <p>Versions of a partition share the rows. The writer only sets the bits of a position that no
 * published version has yet, so a match can read them while it does.
 */
final class Grid {
  /** Twice as many would save few checks, and a row costs each entry a bit. */
  private static final int MOST_BUCKETS = 32;

  /** A match reads a row for each key. So there are few, and one in so many entries checks each. */
  private static final int MOST_KEYS = 64;

  private static final int RAREST = 32;

  /** The buckets go by the ends of the ranges of about so many entries. */
  private static final int SAMPLE = 512;

  /** Passes over a bitmap cost more than the rows that they read, so one takes several. */
  private static final int ROWS_IN_A_PASS = 4;

  private final Axis[] axes;
  private final Int2ObjectOpenHashMap<Axis> byKey = new Int2ObjectOpenHashMap<>();
  private final long[] blank;

  /** One key, the least key of each of its buckets, and their rows. */
  private static final class Axis {
    final Column column;
    final int keyAt;
    final long[] starts;
    final long[][] rows;

    Axis(Column column, int keyAt, LongArrayList edges, int words) {
      this.column = column;
      this.keyAt = keyAt;
      long[] sorted = edges.longStream().sorted().toArray();
      LongStream quantiles =
          IntStream.range(0, MOST_BUCKETS - 2)
              .mapToLong(i -> sorted[i * sorted.length / (MOST_BUCKETS - 2)]);
      long[] distinct = Arrays.stream(sorted).distinct().toArray();
      LongStream inner = distinct.length <= MOST_BUCKETS - 2 ? Arrays.stream(distinct) : quantiles;
      starts =
          LongStream.concat(LongStream.of(Keys.MISSING, Keys.NULL), inner)
              .sorted()
              .distinct()
              .toArray();
      rows = new long[starts.length][words];
    }

    int bucketOf(long key) {
      int found = Arrays.binarySearch(starts, key);
      return found >= 0 ? found : -found - 2;
    }

    /** Sets a position's bit in the buckets that none of a check's ranges reaches. */
    void exclude(int position, LongArrayList check) {
      long reached = 0;
      for (int at = 1; at < check.size(); at += 2) {
        long low = Math.min(check.getLong(at), check.getLong(at + 1));
        long high = Math.max(check.getLong(at), check.getLong(at + 1));
        reached |= (2L << bucketOf(high)) - (1L << bucketOf(low));
      }
      for (long left = ~reached & ((1L << starts.length) - 1); left != 0; left &= left - 1) {
        rows[Long.numberOfTrailingZeros(left)][position / Long.SIZE] |= 1L << position;
      }
    }
  }

  /** Makes empty rows of so many words, with buckets that suit some items. */
  Grid(List<Item> items, int words) {
    Map<Integer, LongArrayList> edges = new HashMap<>();
    Map<Integer, Column> columns = new HashMap<>();
    Multiset<Integer> checked = HashMultiset.create();
    int stride = Math.max(1, items.size() / SAMPLE);
    for (int i = 0; i < items.size(); i += stride) {
      forEachCheck(
          items.get(i),
          (column, check) -> {
            int keyAt = Checks.keyAt(check.getLong(0));
            checked.add(keyAt);
            columns.put(keyAt, column);
            LongArrayList ends = edges.computeIfAbsent(keyAt, unused -> new LongArrayList());
            for (int at = 1; at < check.size(); at += 2) {
              ends.add(check.getLong(at));
              ends.add(LongMath.saturatedAdd(check.getLong(at + 1), 1));
            }
          });
    }
    axes =
        Multisets.copyHighestCountFirst(checked).elementSet().stream()
            .filter(keyAt -> RAREST * stride * checked.count(keyAt) >= items.size())
            .limit(MOST_KEYS)
            .map(
                keyAt ->
                    new Axis(
                        requireNonNull(columns.get(keyAt)),
                        keyAt,
                        requireNonNull(edges.get(keyAt)),
                        words))
            .toArray(Axis[]::new);
    Arrays.stream(axes).forEach(axis -> byKey.put(axis.keyAt, axis));
    blank = new long[words];
  }

  private static void forEachCheck(Item item, BiConsumer<Column, LongArrayList> action) {
    LongArrayList check = new LongArrayList();
    for (Clue clue : item.clues()) {
      if (clue instanceof ValueClue set) {
        check.clear();
        Checks.write(set, check);
        action.accept(set.column(), check);
      }
    }
  }

  /** Sets the bits of an item, at a position that has none. */
  void add(Item item, int position) {
    forEachCheck(
        item,
        (column, check) -> {
          Axis axis = byKey.get(Checks.keyAt(check.getLong(0)));
          if (axis != null && axis.column.equals(column)) {
            axis.exclude(position, check);
          }
        });
  }

  /** Clears the bits of the entries that an event is sure not to match. */
  void sift(long[] left, Probe probe) {
    for (int i = 0; i < axes.length; i += ROWS_IN_A_PASS) {
      clear(left, rowOf(i, probe), rowOf(i + 1, probe), rowOf(i + 2, probe), rowOf(i + 3, probe));
    }
  }

  private long[] rowOf(int index, Probe probe) {
    if (index >= axes.length || !probe.knows(axes[index].column)) {
      return blank;
    }
    Axis axis = axes[index];
    long key = probe.key(axis.keyAt);
    return key == Keys.SEVERAL ? blank : axis.rows[axis.bucketOf(key)];
  }

  private static void clear(long[] left, long[] a, long[] b, long[] c, long[] d) {
    for (int word = 0; word < a.length; word++) {
      left[word] &= ~(a[word] | b[word] | c[word] | d[word]);
    }
  }

  /** Clears the bits of entries that are sure to be no answers to a search. */
  void sift(long[] left, Query query) {
    for (Axis axis : axes) {
      // Texts may be covered on another line than their own, so only numbers are certain.
      if (axis.column.line == Line.NUMBER
          && axis.column.role == Column.Role.OWN
          && query.knows(axis.column)) {
        for (ValueClue asked : query.on(axis.column).sets()) {
          sift(left, query.seeks, axis, asked.ranges());
        }
      }
    }
  }

  private void sift(long[] left, Query.Seeks seeks, Axis axis, KeyRanges asked) {
    if (seeks == Query.Seeks.COVERING) {
      clear(
          left,
          axis.rows[axis.bucketOf(asked.low(0))],
          axis.rows[axis.bucketOf(asked.high(0))],
          blank,
          blank);
    } else if (seeks == Query.Seeks.COVERED && asked.low() > Keys.MISSING) {
      keep(
          left,
          axis.rows[axis.bucketOf(asked.low() - 1) - (axis.bucketOf(asked.low() - 1) > 0 ? 1 : 0)]);
      int past = axis.bucketOf(LongMath.saturatedAdd(asked.high(), 1)) + 1;
      if (past < axis.rows.length) {
        keep(left, axis.rows[past]);
      }
    }
  }

  private static void keep(long[] left, long[] row) {
    for (int word = 0; word < row.length; word++) {
      left[word] &= row[word];
    }
  }
}
