package io.canopy.filter.set;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.value.Null;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an attribute may be: intervals in one view, and whether it may be of another type, null or
 * missing. Immutable and canonical. A set that needs no view has the plainest that serves, {@link
 * Line#PRESENCE} or, for "any text" and "no text", {@link Line#TEXT}.
 */
public final class ValueSet implements Comparable<ValueSet> {
  private static final int MISSING = 1;
  private static final int NULL = 2;

  /** A value that is there, and that the view cannot read. */
  private static final int OTHER = 4;

  /** The start of the line is in the set. Each cut then flips between in and out. */
  private static final int START = 8;

  private static final int ABSENT = MISSING | NULL;
  private static final int PRESENT = OTHER | START;
  private static final Cut[] NO_CUTS = {};

  public static final ValueSet NOTHING = new ValueSet(Line.PRESENCE, 0, NO_CUTS);
  public static final ValueSet ONLY_MISSING = new ValueSet(Line.PRESENCE, MISSING, NO_CUTS);
  public static final ValueSet NULL_OR_MISSING = new ValueSet(Line.PRESENCE, ABSENT, NO_CUTS);
  public static final ValueSet ANY_VALUE = new ValueSet(Line.PRESENCE, PRESENT, NO_CUTS);
  public static final ValueSet TEXT_OR_ABSENT = new ValueSet(Line.TEXT, START | ABSENT, NO_CUTS);

  private final View view;
  private final Cut[] cuts;
  private final byte flags;
  private final boolean finite;

  private ValueSet(View view, int flags, Cut[] cuts) {
    this.view = view;
    this.flags = (byte) flags;
    this.cuts = cuts;
    boolean singles = true;
    for (int i = 0; singles && i < intervalCount(); i++) {
      singles = interval(i).single() != null;
    }
    this.finite = singles;
  }

  private static ValueSet canonical(View view, int flags, Cut[] cuts) {
    if (cuts.length > 0) {
      return new ValueSet(view, flags, cuts);
    }
    boolean ignoresType = (flags & PRESENT) == 0 || (flags & PRESENT) == PRESENT;
    View plainest = ignoresType ? Line.PRESENCE : view.readsAllText() ? Line.TEXT : view;
    return new ValueSet(plainest, flags, NO_CUTS);
  }

  /** Returns the values in an interval, which may be empty. */
  public static ValueSet of(Interval interval) {
    return of(interval.line(), List.of(interval));
  }

  /**
   * Returns the values in any of the intervals, which may overlap and come in any order. All other
   * sets come of these by union and complement, so every set can be printed.
   *
   * @throws IllegalArgumentException if no selector can say the set
   */
  public static ValueSet of(View view, List<Interval> intervals) {
    Line line = view.line();
    Interval[] sorted = intervals.toArray(new Interval[0]);
    Arrays.sort(sorted, (a, b) -> Cut.compare(line, a.lower(), b.lower()));
    Cut[] cuts = new Cut[2 * sorted.length];
    int count = 0;
    for (Interval interval : sorted) {
      if (Cut.compare(line, interval.lower(), interval.upper()) >= 0) {
        continue;
      }
      if (count == 0 || Cut.compare(line, interval.lower(), cuts[count - 1]) > 0) {
        cuts[count++] = interval.lower();
        cuts[count++] = interval.upper();
      } else if (Cut.compare(line, interval.upper(), cuts[count - 1]) > 0) {
        cuts[count - 1] = interval.upper();
      }
    }
    int from = count > 0 && cuts[0].isEnd() ? 1 : 0;
    int to = count > 0 && cuts[count - 1].isEnd() ? count - 1 : count;
    Cut[] inner = Arrays.copyOfRange(cuts, from, to);
    checkArgument(Nesting.canBeSaid(line, inner), "a range of texts that no selector can say");
    return canonical(view, from * START, inner);
  }

  /** Returns the set of these places on a line. */
  public static ValueSet ofValues(Line line, Collection<?> values) {
    List<Interval> intervals = new ArrayList<>(values.size());
    for (Object value : values) {
      intervals.add(Interval.of(line, value));
    }
    return of(line, intervals);
  }

  public View view() {
    return view;
  }

  public boolean acceptsMissing() {
    return (flags & MISSING) != 0;
  }

  public boolean acceptsNull() {
    return (flags & NULL) != 0;
  }

  /** Tells whether this accepts the values that its view cannot read. */
  public boolean acceptsOtherTypes() {
    return (flags & OTHER) != 0;
  }

  /** Tells whether all that this accepts lies in its intervals. */
  public boolean acceptsOnlyIntervals() {
    return (flags & ~START) == 0;
  }

  public boolean isEmpty() {
    return flags == 0 && cuts.length == 0;
  }

  public boolean isEverything() {
    return flags == (ABSENT | PRESENT) && cuts.length == 0;
  }

  /** Tells whether this accepts some values of its view's type and refuses others. */
  public boolean hasCuts() {
    return cuts.length > 0;
  }

  /** Tells whether each interval is a single value. */
  public boolean isFinite() {
    return finite;
  }

  /** Tells whether the texts in this set are a list, on which any view of text can be tried. */
  public boolean listsItsTexts() {
    return view == Line.TEXT && finite;
  }

  /** Tells whether this set is small enough to be kept alive for the sake of sharing it. */
  public boolean isSmall() {
    boolean small = view instanceof Line && cuts.length <= 8;
    for (int i = 0; small && i < cuts.length; i++) {
      small = cuts[i].isSmall();
    }
    return small;
  }

  public int intervalCount() {
    return (cuts.length + (startsInside() ? 2 : 1)) / 2;
  }

  /** Returns an interval by its place in ascending order. */
  public Interval interval(int index) {
    int upper = 2 * index + (startsInside() ? 0 : 1);
    return new Interval(
        view.line(),
        upper == 0 ? Cut.FIRST : cuts[upper - 1],
        upper == cuts.length ? Cut.LAST : cuts[upper]);
  }

  public List<Interval> intervals() {
    return IntStream.range(0, intervalCount()).mapToObj(this::interval).toList();
  }

  /** Returns the least interval around all intervals, of which there is at least one. */
  public Interval hull() {
    return new Interval(view.line(), interval(0).lower(), interval(intervalCount() - 1).upper());
  }

  /** Returns a value of a finite set by its place in ascending order. */
  public Object value(int index) {
    return requireNonNull(interval(index).single());
  }

  private boolean startsInside() {
    return (flags & START) != 0;
  }

  /** Tells whether the set holds a value of an event, or null for a missing one. */
  public boolean accepts(@Nullable Object value) {
    if (value == null || value == Null.VALUE) {
      return value == null ? acceptsMissing() : acceptsNull();
    }
    Object place = view.read(value);
    return place == null ? acceptsOtherTypes() : holds(place);
  }

  /** Tells whether a place on the view's line lies in an interval. */
  public boolean holds(Object place) {
    Line line = view.line();
    int low = 0;
    int high = cuts.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (cuts[middle].precedes(line, place)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return isInsideAfter(low);
  }

  private boolean isInsideAfter(int cutsPassed) {
    return startsInside() == (cutsPassed % 2 == 0);
  }

  /** Tells whether all of an interval, which is not empty, is in this set. */
  public boolean encloses(Interval interval) {
    return isAllOn(true, interval);
  }

  /** Tells whether none of an interval, which is not empty, is in this set. */
  public boolean avoids(Interval interval) {
    return isAllOn(false, interval);
  }

  /** Tells whether the values just before a cut are in this set. */
  public boolean holdsJustBefore(Cut cut) {
    int found = search(cut);
    return isInsideAfter(found >= 0 ? found : -found - 1);
  }

  private int search(Cut cut) {
    Line line = view.line();
    return Arrays.binarySearch(cuts, cut, (a, b) -> Cut.compare(line, a, b));
  }

  private boolean isAllOn(boolean inside, Interval interval) {
    Line line = view.line();
    int found = search(interval.lower());
    int passed = found >= 0 ? found + 1 : -found - 1;
    return isInsideAfter(passed) == inside
        && (passed == cuts.length || Cut.compare(line, interval.upper(), cuts[passed]) <= 0);
  }

  /** Returns all else that an attribute may be, null and missing included. */
  public ValueSet complement() {
    return new ValueSet(view, flags ^ (ABSENT | PRESENT), cuts);
  }

  /** Returns the other values of the view's type, as {@code <>} and {@code NOT IN} mean it. */
  public ValueSet restOfType() {
    return canonical(view, ~flags & START, cuts);
  }

  /** Returns this set with null and missing as they are in another. */
  public ValueSet withAbsenceOf(ValueSet other) {
    int changed = (flags & PRESENT) | (other.flags & ABSENT);
    return changed == flags ? this : new ValueSet(view, changed, cuts);
  }

  /** Returns this set with other intervals in the same view. */
  public ValueSet withIntervals(List<Interval> intervals) {
    ValueSet values = of(view, intervals);
    return canonical(view, (flags & ~START) | values.flags, values.cuts);
  }

  /** Tells whether the two can be united, intersected and compared exactly. */
  public boolean sharesViewWith(ValueSet other) {
    return view.equals(other.view) || fitsIn(other.view) || other.fitsIn(view);
  }

  private boolean fitsIn(View another) {
    return view == Line.PRESENCE
        || (view == Line.TEXT && cuts.length == 0 && another.readsAllText());
  }

  /** Returns the intersection with a set that shares this one's view. */
  public ValueSet intersection(ValueSet other) {
    return combined(other, true);
  }

  /** Returns what is in both sets, or else what is in either. */
  private ValueSet combined(ValueSet other, boolean both) {
    View shared = fitsIn(other.view) && other.view != Line.PRESENCE ? other.view : view;
    Line line = shared.line();
    Cut[] result = new Cut[cuts.length + other.cuts.length];
    int count = 0;
    int combinedFlags = both ? flags & other.flags : flags | other.flags;
    boolean inside = (combinedFlags & START) != 0;
    for (int i = 0, j = 0; i < cuts.length || j < other.cuts.length; ) {
      int order =
          i == cuts.length
              ? 1
              : j == other.cuts.length ? -1 : Cut.compare(line, cuts[i], other.cuts[j]);
      Cut cut = order <= 0 ? cuts[i] : other.cuts[j];
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
      if (inside != (isInsideAfter(i) == both ? other.isInsideAfter(j) : !both)) {
        inside = !inside;
        result[count++] = cut;
      }
    }
    return canonical(shared, combinedFlags, Arrays.copyOf(result, count));
  }

  /** Returns the union with a set that shares this one's view. */
  public ValueSet union(ValueSet other) {
    return combined(other, false);
  }

  /** Returns the union of one or more sets, in n log n, or null if they do not share a view. */
  public static @Nullable ValueSet unionOf(List<ValueSet> sets) {
    if (sets.size() == 1) {
      return sets.get(0);
    }
    ValueSet a = unionOf(sets.subList(0, sets.size() / 2));
    ValueSet b = a == null ? null : unionOf(sets.subList(sets.size() / 2, sets.size()));
    return a != null && b != null && a.sharesViewWith(b) ? a.union(b) : null;
  }

  /**
   * Returns what a view of text leaves of this set, which {@linkplain #listsItsTexts lists its
   * texts}.
   */
  public ValueSet narrowedBy(ValueSet other) {
    List<Interval> kept = new ArrayList<>(intervals());
    kept.removeIf(text -> !other.accepts(text.single()));
    ValueSet values = of(view, kept);
    return canonical(view, (flags & other.flags & ~START) | values.flags, values.cuts);
  }

  /**
   * Tells whether this surely accepts all that the other does. Exact for sets that share a view.
   * Each further rule keeps the relation transitive.
   */
  public boolean covers(ValueSet other) {
    if ((other.flags & ~flags & ABSENT) != 0) {
      return false;
    }
    if (other.acceptsOtherTypes() && !acceptsOtherTypes()) {
      return false;
    }
    if (sharesViewWith(other)) {
      for (int i = 0; i < other.intervalCount(); i++) {
        if (!encloses(other.interval(i))) {
          return false;
        }
      }
      return true;
    }
    if (other.listsItsTexts() && view.readsText()) {
      return IntStream.range(0, other.intervalCount()).allMatch(i -> accepts(other.value(i)));
    }
    return view instanceof Glob wide
        && other.view instanceof Glob narrow
        && holds(true)
        && other.holds(true)
        && wide.covers(narrow);
  }

  /** Tells whether it is sure that nothing is in both sets. Exact for sets that share a view. */
  public boolean isDisjointFrom(ValueSet other) {
    if (!sharesViewWith(other)) {
      return complement().covers(other) || other.complement().covers(this);
    }
    return cuts.length < other.cuts.length
        ? other.complement().covers(this)
        : complement().covers(other);
  }

  @Override
  public int compareTo(ValueSet other) {
    int order = View.compare(view, other.view);
    if (order == 0) {
      order = Arrays.compare(cuts, other.cuts, (a, b) -> Cut.compare(view.line(), a, b));
    }
    return order != 0 ? order : flags - other.flags;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueSet that
        && flags == that.flags
        && view.equals(that.view)
        && Arrays.equals(cuts, that.cuts);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The same in every run, so that behaviour repeats.
  public int hashCode() {
    int hash = (view instanceof Line line ? line.ordinal() : view.hashCode()) * 16 + flags;
    for (Cut cut : cuts) {
      hash = Integer.rotateLeft(hash * 0x9E3779B9, 15) + cut.hashCode();
    }
    return hash;
  }
}
