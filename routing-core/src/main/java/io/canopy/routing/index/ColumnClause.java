package io.canopy.routing.index;

import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a conjunction asks of one column: the accepted values, and the least and greatest of their
 * {@link Keys}. For one thread.
 */
final class ColumnClause {
  /**
   * Bounds the time that one check takes. For a set with more intervals a leaf checks only its
   * hull, the range from its least value to its greatest, and the plain evaluator decides.
   */
  private static final int MOST_RANGES = 12;

  /** A list of this many values or more is taken to let as much through as a bounded range. */
  private static final int RANGE_LENIENCY = 3;

  private final Column column;
  private final ValueSet values;
  private final long low;
  private final long high;
  private @Nullable Words words;

  private ColumnClause(Column column, ValueSet values, long low, long high) {
    this.column = column;
    this.values = values;
    this.low = low;
    this.high = high;
  }

  Column column() {
    return column;
  }

  ValueSet values() {
    return values;
  }

  /** Returns the least order key that it accepts. */
  long low() {
    return low;
  }

  /** Returns the greatest order key that it accepts. */
  long high() {
    return high;
  }

  /** Returns the prefixes or the substring by which the texts that it accepts can be found. */
  Words words() {
    if (words == null) {
      words = Words.of(values);
    }
    return words;
  }

  /** Returns the line whose column a set is checked on. */
  static Line lineOf(ValueSet values) {
    if (values.view() instanceof Glob glob) {
      return glob.ignoresCase() ? Line.FOLDED : Line.TEXT;
    }
    return values.view().line();
  }

  static ColumnClause of(Column column, ValueSet values) {
    if (!isOnLine(values)) {
      return new ColumnClause(column, values, Keys.MISSING, Keys.LAST);
    }
    int count = values.intervalCount();
    long low =
        values.acceptsMissing()
            ? Keys.MISSING
            : values.acceptsNull()
                ? Keys.NULL
                : values.acceptsOtherTypes()
                    ? Keys.OTHER_TYPE
                    : Keys.after(values.interval(0).lower());
    long high =
        count > 0
            ? Keys.before(values.interval(count - 1).upper())
            : values.acceptsOtherTypes()
                ? Keys.OTHER_TYPE
                : values.acceptsNull() ? Keys.NULL : Keys.MISSING;
    return new ColumnClause(column, values, low, high);
  }

  /**
   * Tells whether a set can be checked as ranges of keys. A pattern cannot. Nor is "any text"
   * checked so: it also covers sets on other lines, which a comparison of this line's keys would
   * miss.
   */
  private static boolean isOnLine(ValueSet values) {
    return values.view() instanceof Line line && (line != Line.TEXT || values.hasCuts());
  }

  boolean isOnLine() {
    return isOnLine(values);
  }

  /** Tells whether this accepts a list of values and nothing else. */
  boolean isList() {
    return values.isFinite() && values.acceptsOnlyIntervals() && isOnLine();
  }

  /**
   * Tells whether a set is a list of values that can cover only lists made of those same values. A
   * list of times or of case-folded texts is not: it also covers the texts that read as its values.
   */
  static boolean coversOnlyItsOwn(ValueSet values) {
    return values.isFinite()
        && values.acceptsOnlyIntervals()
        && (values.view() == Line.TEXT || !values.view().readsText());
  }

  /**
   * Returns a higher rank for a clause that lets more through, so that a leaf can check the
   * strictest first. Short lists rank lowest, then bounded ranges, then ranges with open ends.
   */
  int leniency() {
    if (isList()) {
      return Math.min(values.intervalCount(), RANGE_LENIENCY);
    }
    return RANGE_LENIENCY + (low <= Keys.FIRST ? 1 : 0) + (high == Keys.LAST ? 1 : 0);
  }

  /**
   * Appends the check of this clause to a leaf's code, if it has one.
   *
   * @return whether the check decides the clause, and does not only rule some values out
   */
  boolean writeCheck(LongArrayList code) {
    if (!isOnLine()) {
      return false;
    }
    int start = code.size();
    code.add(0);
    addIf(code, values.acceptsMissing(), Keys.MISSING);
    addIf(code, values.acceptsNull(), Keys.NULL);
    addIf(code, values.acceptsOtherTypes(), Keys.OTHER_TYPE);
    boolean few = values.intervalCount() <= MOST_RANGES;
    boolean byIdentity =
        few && column.line.readsAllText() && (values.isFinite() || isAllButAList());
    boolean exact = byIdentity ? writeIdentities(code) : writeRanges(code, few);
    int keyAt = byIdentity ? column.identityAt() : column.orderAt();
    code.set(start, Leaf.check(keyAt, code.size() - start - 1));
    return exact;
  }

  private boolean isAllButAList() {
    Interval hull = values.hull();
    return hull.lower().isEnd() && hull.upper().isEnd() && values.complement().isFinite();
  }

  private boolean writeRanges(LongArrayList code, boolean few) {
    boolean exact = few;
    for (int i = 0; i < (few ? values.intervalCount() : 1); i++) {
      Interval interval = few ? values.interval(i) : values.hull();
      code.add(Keys.after(interval.lower()));
      code.add(Keys.before(interval.upper()));
      exact &= Keys.isExact(interval.lower()) && Keys.isExact(interval.upper());
    }

    return exact;
  }

  private boolean writeIdentities(LongArrayList code) {
    ValueSet listed = values.isFinite() ? values : values.complement();
    long[] keys = new long[listed.intervalCount()];
    Arrays.setAll(keys, i -> Keys.identity(listed.value(i)));
    Arrays.sort(keys);
    if (values.isFinite()) {
      for (long key : keys) {
        addIf(code, true, key);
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

  private static void addIf(LongArrayList code, boolean accepted, long key) {
    if (accepted) {
      code.add(key);
      code.add(key);
    }
  }
}
