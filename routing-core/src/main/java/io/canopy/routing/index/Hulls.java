package io.canopy.routing.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * How a range partition divides its entries among its children, which are called <i>ways</i>. For
 * each way it keeps the <i>hull</i>, the smallest range that holds all of that way's ranges.
 * Immutable.
 */
final class Hulls {
  /** A match tests every way's hull, and eight bounds are the size of one cache line. */
  private static final int MOST_WAYS = 8;

  /** Entering a child costs more than scanning a few entries, so a way should have this many. */
  private static final int ENTRIES_FOR_A_WAY = 8;

  /**
   * The fields of {@link #bounds}, each with one long for every way. A match reads the first two.
   */
  private static final int LEAST_LOW = 0;

  private static final int GREATEST_HIGH = 1;
  private static final int GREATEST_LOW = 2;
  private static final int LEAST_HIGH = 3;
  private static final int START = 4;
  private static final int FIELDS = 5;

  private final long[] bounds;
  private final int ways;

  /** Whether a range's upper end decides its way, and not its lower end. */
  private final boolean byHigh;

  private Hulls(long[] bounds, boolean byHigh) {
    this.bounds = bounds;
    this.ways = bounds.length / FIELDS;
    this.byHigh = byHigh;
  }

  static int waysFor(int entries) {
    return Math.max(2, Math.min(MOST_WAYS, entries / ENTRIES_FOR_A_WAY));
  }

  /**
   * Divides ranges into at most so many ways, none empty, and at least two if they differ at all.
   */
  static Hulls of(List<ColumnClause> clauses, int wanted) {
    long[] lows = starts(clauses, ColumnClause::low, wanted);
    long[] highs = lows.length == wanted ? lows : starts(clauses, ColumnClause::high, wanted);
    boolean byHigh = highs.length > lows.length;
    long[] starts = byHigh ? highs : lows;
    Hulls hulls = new Hulls(new long[FIELDS * starts.length], byHigh);
    for (int way = 0; way < starts.length; way++) {
      hulls.clear(way);
      hulls.set(START, way, starts[way]);
    }
    clauses.forEach(clause -> hulls.take(hulls.wayOf(clause), clause));
    return hulls;
  }

  /** Returns the first key of each way. A run of equal keys is never divided. */
  private static long[] starts(
      List<ColumnClause> clauses, ToLongFunction<ColumnClause> end, int wanted) {
    long[] keys = new long[clauses.size()];
    Arrays.setAll(keys, i -> end.applyAsLong(clauses.get(i)));
    Arrays.sort(keys);
    LongArrayList starts = new LongArrayList(wanted);
    for (int at = 0; at < keys.length && starts.size() < wanted; ) {
      starts.add(keys[at]);
      int share = Math.max(1, (keys.length - at) / (wanted - starts.size() + 1));
      int runStart = Math.min(at + share, keys.length - 1);
      while (runStart > at && keys[runStart - 1] == keys[runStart]) {
        runStart--;
      }
      if (runStart == at) {
        while (runStart < keys.length && keys[runStart] == keys[at]) {
          runStart++;
        }
      }
      at = runStart;
    }
    return starts.toLongArray();
  }

  private long get(int field, int way) {
    return bounds[field * ways + way];
  }

  private void set(int field, int way, long key) {
    bounds[field * ways + way] = key;
  }

  private void clear(int way) {
    set(LEAST_LOW, way, Long.MAX_VALUE);
    set(GREATEST_HIGH, way, Long.MIN_VALUE);
    set(GREATEST_LOW, way, Long.MIN_VALUE);
    set(LEAST_HIGH, way, Long.MAX_VALUE);
  }

  private void take(int way, ColumnClause clause) {
    set(LEAST_LOW, way, Math.min(get(LEAST_LOW, way), clause.low()));
    set(GREATEST_HIGH, way, Math.max(get(GREATEST_HIGH, way), clause.high()));
    set(GREATEST_LOW, way, Math.max(get(GREATEST_LOW, way), clause.low()));
    set(LEAST_HIGH, way, Math.min(get(LEAST_HIGH, way), clause.high()));
  }

  Hulls widened(int way, ColumnClause clause) {
    if (get(LEAST_LOW, way) <= clause.low()
        && clause.low() <= get(GREATEST_LOW, way)
        && get(LEAST_HIGH, way) <= clause.high()
        && clause.high() <= get(GREATEST_HIGH, way)) {
      return this;
    }
    Hulls wider = new Hulls(bounds.clone(), byHigh);
    wider.take(way, clause);
    return wider;
  }

  Hulls emptied(int way) {
    Hulls less = new Hulls(bounds.clone(), byHigh);
    less.clear(way);
    return less;
  }

  int ways() {
    return ways;
  }

  int wayOf(ColumnClause clause) {
    long key = byHigh ? clause.high() : clause.low();
    int way = ways - 1;
    while (way > 0 && get(START, way) > key) {
      way--;
    }
    return way;
  }

  /** Returns the way with the given rank, where the first has the narrowest ranges. */
  int byTightness(int rank) {
    return byHigh ? rank : ways - 1 - rank;
  }

  /** Returns a bit for each way whose hull holds a key. */
  int waysHolding(long key) {
    int holding = 0;
    for (int way = 0; way < ways; way++) {
      holding |=
          (get(LEAST_LOW, way) <= key ? 1 : 0) << way
              & (key <= get(GREATEST_HIGH, way) ? 1 : 0) << way;
    }
    return holding;
  }

  /** Returns a bit for each way whose hull holds one of an attribute's several keys. */
  int waysHoldingAny(Probe probe, int keyAt) {
    int holding = 0;
    for (int way = 0; way < ways; way++) {
      holding |= probe.hasKeyIn(keyAt, get(LEAST_LOW, way), get(GREATEST_HIGH, way)) ? 1 << way : 0;
    }
    return holding;
  }

  boolean admits(int way, Query query, int keyAt) {
    return query.admitsHulls(
        keyAt,
        get(LEAST_LOW, way),
        get(GREATEST_HIGH, way),
        get(GREATEST_LOW, way),
        get(LEAST_HIGH, way));
  }
}
