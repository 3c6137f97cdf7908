package io.canopy.routing.index.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.math.LongMath;
import io.canopy.routing.index.clue.Checks;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The keys that many entries check, each cut into a few <i>buckets</i> that those ask for about
 * equally often. An entry <i>refuses</i> a bucket if no key in it can match. Neighbouring blocks
 * share their axes, so that a match finds the buckets of its event once. Immutable.
 */
final class Axes {
  /** A match looks at each axis. So there are few, and one in so many entries checks each. */
  static final int MOST = 64;

  private static final int RAREST = 32;

  /** The buckets go by the ends of the ranges of about so many entries. */
  private static final int SAMPLE = 1024;

  /** Axes from two samples of the same entries tell some 80% of each other's buckets apart. */
  private static final double NEARLY_AS_FINE = 0.7;

  static final Axes NONE = new Axes(List.of(), 0);

  final int mostBuckets;

  private final Column[] columns;
  private final int[] keysAt;

  /** For each axis, the least key of each bucket. */
  private final long[][] starts;

  private final Int2IntOpenHashMap byKeyAt = new Int2IntOpenHashMap();

  /** Is told of an axis, and of a bit for each of its buckets that an entry refuses. */
  interface Refusals {
    void add(int axis, long buckets);
  }

  /** Makes axes that suit some items, each with at most so many buckets. */
  Axes(List<Item> items, int mostBuckets) {
    this.mostBuckets = mostBuckets;
    Map<Integer, LongArrayList> edges = new HashMap<>();
    Map<Integer, Column> columnOf = new HashMap<>();
    Multiset<Integer> checked = HashMultiset.create();
    int stride = Math.max(1, items.size() / SAMPLE);
    for (int i = 0; i < items.size(); i += stride) {
      forEachCheck(
          items.get(i),
          (column, check) -> {
            int keyAt = Checks.keyAt(check.getLong(0));
            checked.add(keyAt);
            columnOf.put(keyAt, column);
            LongArrayList ends = edges.computeIfAbsent(keyAt, unused -> new LongArrayList());
            for (int at = 1; at < check.size(); at += 2) {
              ends.add(check.getLong(at));
              ends.add(LongMath.saturatedAdd(check.getLong(at + 1), 1));
            }
          });
    }
    keysAt =
        Multisets.copyHighestCountFirst(checked).elementSet().stream()
            .filter(keyAt -> RAREST * stride * checked.count(keyAt) >= items.size())
            .limit(MOST)
            .mapToInt(keyAt -> keyAt)
            .toArray();
    columns = new Column[keysAt.length];
    starts = new long[keysAt.length][];
    for (int axis = 0; axis < keysAt.length; axis++) {
      columns[axis] = requireNonNull(columnOf.get(keysAt[axis]));
      starts[axis] = startsOf(requireNonNull(edges.get(keysAt[axis])), mostBuckets - 2);
      byKeyAt.put(keysAt[axis], axis);
    }
    byKeyAt.defaultReturnValue(-1);
  }

  /** A missing value has the first bucket, and so many edges divide the rest. */
  private static long[] startsOf(LongArrayList edges, int most) {
    long[] sorted =
        edges.longStream().filter(key -> key > Keys.FIRST && key < Keys.LAST).sorted().toArray();
    long[] distinct = Arrays.stream(sorted).distinct().toArray();
    LongStream inner =
        distinct.length <= most
            ? Arrays.stream(distinct)
            : IntStream.rangeClosed(1, most).mapToLong(i -> sorted[i * sorted.length / (most + 1)]);
    return LongStream.concat(LongStream.of(Keys.MISSING, Keys.NULL), inner).distinct().toArray();
  }

  private static void forEachCheck(Item item, BiConsumer<Column, LongArrayList> action) {
    LongArrayList check = new LongArrayList();
    for (Clue clue : item.clues()) {
      if (clue instanceof ValueClue set) {
        check.clear();
        Checks.write(set, Checks.USUAL_RANGES, check);
        action.accept(set.column(), check);
      }
    }
  }

  int count() {
    return columns.length;
  }

  Column column(int axis) {
    return columns[axis];
  }

  int buckets(int axis) {
    return starts[axis].length;
  }

  /** Searches with no branch that depends on the key, which a processor could not predict. */
  int bucketOf(int axis, long key) {
    long[] least = starts[axis];
    int bucket = 0;
    for (int left = least.length; left > 1; left -= left / 2) {
      bucket += least[bucket + left / 2] <= key ? left / 2 : 0;
    }
    return bucket;
  }

  /** Returns, for each axis, the bit of an event's bucket, or zero if it may be in several. */
  int[] bucketsOf(Probe probe) {
    if (count() > 0 && !equals(probe.bucketsOn)) {
      for (int axis = 0; axis < count(); axis++) {
        probe.buckets[axis] = bitOf(axis, probe);
      }
      probe.bucketsOn = this;
    }
    return probe.buckets;
  }

  private int bitOf(int axis, Probe probe) {
    if (!probe.hasAll(columns[axis].nameBit)) {
      return 1;
    }
    long key = probe.knows(columns[axis]) ? probe.key(keysAt[axis]) : Keys.SEVERAL;
    return key == Keys.SEVERAL ? 0 : 1 << bucketOf(axis, key);
  }

  /** Tells whether these tell most of the buckets of others apart, and so can serve for them. */
  boolean canReplace(Axes others) {
    long all = 0;
    long apart = 0;
    for (int other = 0; other < others.count(); other++) {
      int axis = axisOf(others.columns[other], others.keysAt[other]);
      all += others.buckets(other);
      apart +=
          axis < 0
              ? 0
              : Arrays.stream(others.starts[other])
                  .map(key -> bucketOf(axis, key))
                  .distinct()
                  .count();
    }
    return apart >= NEARLY_AS_FINE * all;
  }

  private int axisOf(Column column, int keyAt) {
    int axis = byKeyAt.get(keyAt);
    return axis >= 0 && columns[axis].equals(column) ? axis : -1;
  }

  /** Tells of the buckets that each check of an item refuses. */
  void refusalsOf(Item item, Refusals refusals) {
    forEachCheck(
        item,
        (column, check) -> {
          int axis = axisOf(column, Checks.keyAt(check.getLong(0)));
          if (axis >= 0) {
            refusals.add(axis, ~reachedBy(axis, check) & ((1L << buckets(axis)) - 1));
          }
        });
  }

  private long reachedBy(int axis, LongArrayList check) {
    long reached = 0;
    for (int at = 1; at < check.size(); at += 2) {
      long low = Math.min(check.getLong(at), check.getLong(at + 1));
      long high = Math.max(check.getLong(at), check.getLong(at + 1));
      reached |= (2L << bucketOf(axis, high)) - (1L << bucketOf(axis, low));
    }
    return reached;
  }
}
