package io.canopy.routing.index.clue;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Turns a clue into a <i>check</i>: a long that says which of an event's keys to look at and how
 * many longs follow, and then ranges, as pairs of longs. It passes if one of the ranges holds that
 * key.
 */
public final class Checks {
  /** The ranges that a check may always have. */
  public static final int USUAL_RANGES = 12;

  private Checks() {}

  public static int keyAt(long check) {
    return (int) check;
  }

  /** Returns how many longs follow the first of a check. */
  public static int length(long check) {
    return (int) (check >>> 32);
  }

  /**
   * Appends the check of a clue. One with more than so many ranges is checked only by its hull, the
   * range from its least key to its greatest.
   *
   * @return whether the check decides the clue, and does not only rule some values out
   */
  public static boolean write(ValueClue clue, int mostRanges, LongArrayList code) {
    int start = code.size();
    code.add(0);
    ValueSet values = clue.values();
    boolean few = clue.rangeCount() <= mostRanges;
    boolean byIdentity =
        few
            && clue.column().line.readsAllText()
            && !clue.isNarrowed()
            && (values.isFinite() || isAllButAList(clue));
    boolean exact;
    if (byIdentity) {
      exact = writeIdentities(values, code);
    } else if (few) {
      clue.ranges().appendTo(code);
      exact = clue.zoom().isNone() && hasExactKeys(values);
    } else {
      code.add(clue.low());
      code.add(clue.high());
      exact = false;
    }
    int keyAt = byIdentity ? clue.column().identityAt() : clue.column().orderAt();
    code.set(start, (long) (code.size() - start - 1) << 32 | keyAt);
    return exact && !clue.column().isCalculated();
  }

  private static boolean isAllButAList(ValueClue clue) {
    return clue.isNegation() && clue.values().complement().isFinite();
  }

  private static boolean hasExactKeys(ValueSet values) {
    for (int i = 0; i < values.intervalCount(); i++) {
      Interval interval = values.interval(i);
      if (!Keys.isExact(interval.lower()) || !Keys.isExact(interval.upper())) {
        return false;
      }
    }
    return true;
  }

  private static boolean writeIdentities(ValueSet values, LongArrayList code) {
    KeyRanges.addSpecial(values, code);
    ValueSet listed = values.isFinite() ? values : values.complement();
    long[] keys = new long[listed.intervalCount()];
    Arrays.setAll(keys, i -> Keys.identity(listed.value(i)));
    Arrays.sort(keys);
    if (values.isFinite()) {
      for (long key : keys) {
        code.add(key);
        code.add(key);
      }
    } else {
      long from = Keys.FIRST;
      for (long key : keys) {
        if (key >= 0) { // A hash rules nothing out: an accepted text may have it too.
          code.add(from);
          code.add(key - 1);
          from = key + 1;
        }
      }
      code.add(from);
      code.add(Keys.LAST);
    }
    return keys[0] >= 0;
  }
}
