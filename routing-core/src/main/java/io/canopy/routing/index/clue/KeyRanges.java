package io.canopy.routing.index.clue;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Ranges of keys in ascending order, both ends included. Neighbours may share a key. Immutable. */
public final class KeyRanges {
  private final long[] ends;

  KeyRanges(long[] ends) {
    this.ends = ends;
  }

  /**
   * Returns the keys that a set accepts: those for absence and other types, and then its intervals.
   */
  static KeyRanges of(ValueSet values, Zoom zoom) {
    LongArrayList ends = new LongArrayList(2 * values.intervalCount());
    addSpecial(values, ends);
    addIntervals(values, zoom, ends);
    return new KeyRanges(ends.toLongArray());
  }

  /** Returns the keys of the values of its type that a set refuses. */
  static KeyRanges ofGaps(ValueSet values, Zoom zoom) {
    LongArrayList ends = new LongArrayList(2 * values.intervalCount());
    addIntervals(values.complement(), zoom, ends);
    return new KeyRanges(ends.toLongArray());
  }

  public static KeyRanges ofOne(long key) {
    return new KeyRanges(new long[] {key, key});
  }

  static void addSpecial(ValueSet values, LongArrayList ends) {
    addIf(values.acceptsMissing(), Keys.MISSING, ends);
    addIf(values.acceptsNull(), Keys.NULL, ends);
    addIf(values.acceptsOtherTypes(), Keys.OTHER_TYPE, ends);
  }

  private static void addIf(boolean accepted, long key, LongArrayList ends) {
    if (accepted) {
      ends.add(key);
      ends.add(key);
    }
  }

  private static void addIntervals(ValueSet values, Zoom zoom, LongArrayList ends) {
    for (int i = 0; i < values.intervalCount(); i++) {
      Interval interval = values.interval(i);
      ends.add(zoom.after(interval.lower()));
      ends.add(zoom.before(interval.upper()));
    }
  }

  public int count() {
    return ends.length / 2;
  }

  public long low(int range) {
    return ends[2 * range];
  }

  public long high(int range) {
    return ends[2 * range + 1];
  }

  public long low() {
    return ends[0];
  }

  public long high() {
    return ends[ends.length - 1];
  }

  /** Returns the ranges from one place up to another. */
  KeyRanges part(int from, int to) {
    return new KeyRanges(Arrays.copyOfRange(ends, 2 * from, 2 * to));
  }

  void appendTo(LongArrayList code) {
    code.addElements(code.size(), ends);
  }

  /**
   * Tells whether one of these meets a range, or is next to it. Open ranges with neighbouring keys
   * may still share the numbers between those keys.
   */
  public boolean touches(long low, long high) {
    int first = 0;
    for (int past = count(); first < past; ) {
      int middle = (first + past) >>> 1;
      if (high(middle) < low - 1) {
        first = middle + 1;
      } else {
        past = middle;
      }
    }
    return first < count() && low(first) - 1 <= high;
  }
}
