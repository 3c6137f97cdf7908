package io.canopy.routing.index.node;

import com.google.common.math.LongMath;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Sought;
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

  /** A range of keys, both ends included. */
  record Span(long low, long high) {}

  private Hulls(long[] bounds, boolean byHigh) {
    this.bounds = bounds;
    this.ways = bounds.length / FIELDS;
    this.byHigh = byHigh;
  }

  static int waysFor(int entries) {
    return waysFor(entries, ENTRIES_FOR_A_WAY);
  }

  static int waysFor(int entries, int inEach) {
    return Math.max(2, Math.min(MOST_WAYS, entries / inEach));
  }

  /**
   * Divides ranges into at most so many ways, none empty, and at least two if they differ at all.
   */
  static Hulls of(List<Span> spans, int wanted) {
    long[] lows = starts(spans, Span::low, wanted);
    long[] highs = lows.length == wanted ? lows : starts(spans, Span::high, wanted);
    boolean byHigh = highs.length > lows.length;
    long[] starts = byHigh ? highs : lows;
    Hulls hulls = new Hulls(new long[FIELDS * starts.length], byHigh);
    for (int way = 0; way < starts.length; way++) {
      hulls.clear(way);
      hulls.set(START, way, starts[way]);
    }
    spans.forEach(span -> hulls.take(hulls.wayOf(span), span));
    return hulls;
  }

  /** Returns the first key of each way. A run of equal keys is never divided. */
  private static long[] starts(List<Span> spans, ToLongFunction<Span> end, int wanted) {
    long[] keys = new long[spans.size()];
    Arrays.setAll(keys, i -> end.applyAsLong(spans.get(i)));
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

  private void take(int way, Span span) {
    set(LEAST_LOW, way, Math.min(get(LEAST_LOW, way), span.low()));
    set(GREATEST_HIGH, way, Math.max(get(GREATEST_HIGH, way), span.high()));
    set(GREATEST_LOW, way, Math.max(get(GREATEST_LOW, way), span.low()));
    set(LEAST_HIGH, way, Math.min(get(LEAST_HIGH, way), span.high()));
  }

  /** Returns these hulls with more ranges in them. */
  Hulls widened(List<Span> spans) {
    Hulls wider = this;
    for (Span span : spans) {
      int way = wayOf(span);
      if (span.low() < get(LEAST_LOW, way)
          || span.low() > get(GREATEST_LOW, way)
          || span.high() < get(LEAST_HIGH, way)
          || span.high() > get(GREATEST_HIGH, way)) {
        wider = equals(wider) ? new Hulls(bounds.clone(), byHigh) : wider;
        wider.take(way, span);
      }
    }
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

  int wayOf(Span span) {
    long key = byHigh ? span.high() : span.low();
    int way = ways - 1;
    while (way > 0 && get(START, way) > key) {
      way--;
    }
    return way;
  }

  /** Returns a bit for the way of each range. */
  int waysOf(List<Span> spans) {
    int found = 0;
    for (int i = 0; i < spans.size(); i++) {
      found |= 1 << wayOf(spans.get(i));
    }
    return found;
  }

  /**
   * Estimates the share of the ranges that an event reaches, for events in the middle of each
   * range, or at the one end of an open range.
   */
  double reached(List<Span> spans) {
    int[] sizes = new int[ways];
    spans.forEach(span -> sizes[wayOf(span)]++);
    double reached = 0;
    for (Span span : spans) {
      long point =
          span.low() <= Keys.FIRST
              ? span.high()
              : span.high() == Keys.LAST ? span.low() : LongMath.mean(span.low(), span.high());
      for (int held = waysHolding(point); held != 0; held &= held - 1) {
        reached += sizes[Integer.numberOfTrailingZeros(held)];
      }
    }
    return Math.max(reached, 1) / spans.size() / spans.size();
  }

  /** Tells whether half of the ranges start at one key, so that no way could divide them. */
  boolean hasCrowdedKey(List<Span> spans) {
    return spans.size()
        <= 2
            * spans.stream()
                .filter(span -> (byHigh ? span.high() : span.low()) == get(START, wayOf(span)))
                .count();
  }

  /** Returns the way with the given rank, where the first has the narrowest ranges. */
  int byTightness(int rank) {
    return byHigh ? rank : ways - 1 - rank;
  }

  /** Returns a bit for each way whose hull holds a key. */
  private int waysHolding(long key) {
    int holding = 0;
    for (int way = 0; way < ways; way++) {
      holding |=
          (get(LEAST_LOW, way) <= key ? 1 : 0) << way
              & (key <= get(GREATEST_HIGH, way) ? 1 : 0) << way;
    }
    return holding;
  }

  /** Returns a bit for each way whose hull holds an event's key, or one of its several. */
  int waysHolding(Probe probe, int keyAt) {
    long key = probe.key(keyAt);
    return key == Keys.SEVERAL ? waysHoldingAny(probe, keyAt) : waysHolding(key);
  }

  private int waysHoldingAny(Probe probe, int keyAt) {
    int holding = 0;
    for (int way = 0; way < ways; way++) {
      holding |= probe.hasKeyIn(keyAt, get(LEAST_LOW, way), get(GREATEST_HIGH, way)) ? 1 << way : 0;
    }
    return holding;
  }

  boolean admits(int way, Sought sought, ColumnSplit.Kind kind, boolean pieces) {
    long least = get(LEAST_LOW, way);
    long greatest = get(GREATEST_HIGH, way);
    return switch (kind) {
      case MARK -> sought.admitsMarks(least, greatest);
      case GAPS -> sought.admitsGaps(least, get(GREATEST_LOW, way), get(LEAST_HIGH, way), greatest);
      default ->
          sought.admitsSets(least, get(GREATEST_LOW, way), get(LEAST_HIGH, way), greatest, pieces);
    };
  }
}
