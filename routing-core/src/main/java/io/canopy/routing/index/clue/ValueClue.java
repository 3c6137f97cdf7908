package io.canopy.routing.index.clue;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of the column lies in a set: the set, and the {@link Keys} that it accepts. For one
 * thread.
 */
public final class ValueClue implements Clue.OnColumn {
  /** A list of this many values or more is taken to let as much through as a bounded range. */
  private static final int RANGE_LENIENCY = 3;

  private final Column column;
  private final ValueSet values;
  private final Zoom zoom;

  /** Worked out when first asked for, which a list that is filed by its values never is. */
  private long low = Keys.UNREAD;

  private long high;

  /** Whether a partition above has filed it by its words, and none may again. */
  private boolean spent;

  /**
   * Whether it stands for only some of the set's intervals, and copies elsewhere for the others.
   */
  private boolean narrowed;

  private @Nullable KeyRanges ranges;
  private @Nullable KeyRanges gaps;
  private @Nullable Words words;

  private ValueClue(Column column, ValueSet values, Zoom zoom) {
    this.column = column;
    this.values = values;
    this.zoom = zoom;
  }

  /**
   * Tells whether a set can be checked as ranges of keys. A pattern cannot. Nor is "any text"
   * checked so: it also covers sets on other lines, which a comparison of this line's keys would
   * miss.
   */
  public static boolean isOnLine(ValueSet values) {
    return values.view() instanceof Line line && (line != Line.TEXT || values.hasCuts());
  }

  static ValueClue of(Column column, ValueSet values) {
    return of(column, values, Zoom.NONE);
  }

  public static ValueClue of(Column column, ValueSet values, Zoom zoom) {
    return new ValueClue(column, values, zoom);
  }

  @Override
  public Column column() {
    return column;
  }

  @Override
  public boolean needsValue() {
    return !values.acceptsMissing();
  }

  public ValueSet values() {
    return values;
  }

  public Zoom zoom() {
    return zoom;
  }

  /** Returns the least order key that it accepts. */
  public long low() {
    findHull();
    return low;
  }

  /** Returns the greatest order key that it accepts. */
  public long high() {
    findHull();
    return high;
  }

  private void findHull() {
    if (low != Keys.UNREAD) {
      return;
    }
    int count = values.intervalCount();
    if (count == 0 || ranges != null || !values.acceptsOnlyIntervals()) {
      low = ranges().low();
      high = ranges().high();
    } else {
      Interval first = values.interval(0);
      low = zoom.after(first.lower());
      high = zoom.before((count == 1 ? first : values.interval(count - 1)).upper());
    }
  }

  public int rangeCount() {
    return ranges == null && values.acceptsOnlyIntervals()
        ? values.intervalCount()
        : ranges().count();
  }

  public KeyRanges ranges() {
    if (ranges == null) {
      ranges =
          isOneRange() ? new KeyRanges(new long[] {low(), high()}) : KeyRanges.of(values, zoom);
    }
    return ranges;
  }

  private boolean isOneRange() {
    return values.intervalCount() == 1 && values.acceptsOnlyIntervals();
  }

  /** Returns the keys of the values of its type that it refuses. */
  public KeyRanges gaps() {
    if (gaps == null) {
      gaps = KeyRanges.ofGaps(values, zoom);
    }
    return gaps;
  }

  /** Returns the prefixes by which the texts that it accepts can still be filed. */
  public Words words() {
    if (words == null) {
      words = spent || narrowed ? Words.NONE : Words.of(values);
    }
    return words;
  }

  /** Tells whether this accepts a list of values and nothing else. */
  public boolean isList() {
    return values.isFinite() && values.acceptsOnlyIntervals() && !narrowed;
  }

  /** Tells whether this accepts all values of its type but some in the middle of the line. */
  public boolean isNegation() {
    return !narrowed && isNegation(values);
  }

  public static boolean isNegation(ValueSet values) {
    return values.intervalCount() > 1
        && values.hull().lower().isEnd()
        && values.hull().upper().isEnd();
  }

  public boolean isNarrowed() {
    return narrowed;
  }

  /**
   * Returns a higher rank for a clue that lets more through, so that a leaf can check the strictest
   * first. Short lists rank lowest, then bounded ranges, then ranges with open ends.
   */
  int leniency() {
    if (isList()) {
      return Math.min(values.intervalCount(), RANGE_LENIENCY);
    }
    return RANGE_LENIENCY + (low() <= Keys.FIRST ? 1 : 0) + (high() == Keys.LAST ? 1 : 0);
  }

  public ValueClue spent() {
    ValueClue same = new ValueClue(column, values, zoom);
    same.spent = true;
    return same;
  }

  /** Returns this with only its ranges from one place up to another. */
  public ValueClue narrowedTo(int from, int to) {
    ValueClue part = new ValueClue(column, values, zoom);
    part.ranges = ranges().part(from, to);
    part.narrowed = true;
    return part;
  }

  /** Returns the intervals that it stands for. */
  public List<Interval> intervals() {
    List<Interval> intervals = new ArrayList<>(values.intervals());
    if (narrowed) {
      intervals.removeIf(
          each -> zoom.after(each.lower()) < low() || zoom.before(each.upper()) > high());
    }
    return intervals;
  }

  /** Returns this under other keys. */
  ValueClue zoomed(Zoom other) {
    ValueClue rekeyed = of(column, narrowed ? values.withIntervals(intervals()) : values, other);
    rekeyed.spent = spent;
    rekeyed.narrowed = narrowed;
    return rekeyed;
  }
}
