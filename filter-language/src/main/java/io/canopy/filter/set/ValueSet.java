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
 *
 * <p>Most sets in a large index are one range of numbers or one text. Those are stored with no
 * objects for their cuts, which takes a quarter of the memory. Equal sets are stored alike.
 */
public abstract sealed class ValueSet implements Comparable<ValueSet>
    permits CutArray, NumberRange, OneText {
  private static final int MISSING = 1;
  private static final int NULL = 2;

  /** A value that is there, and that the view cannot read. */
  private static final int OTHER = 4;

  /** The start of the line is in the set. Each cut then flips between in and out. */
  private static final int START = 8;

  private static final int ABSENT = MISSING | NULL;
  private static final int PRESENT = OTHER | START;
  private static final Cut[] NO_CUTS = {};

  public static final ValueSet NOTHING = stored(Line.PRESENCE, 0, NO_CUTS);
  public static final ValueSet ONLY_MISSING = stored(Line.PRESENCE, MISSING, NO_CUTS);
  public static final ValueSet NULL_OR_MISSING = stored(Line.PRESENCE, ABSENT, NO_CUTS);
  public static final ValueSet ANY_VALUE = stored(Line.PRESENCE, PRESENT, NO_CUTS);
  public static final ValueSet TEXT_OR_ABSENT = stored(Line.TEXT, START | ABSENT, NO_CUTS);

  private static final ValueSet NO_TEXT = stored(Line.TEXT, OTHER | ABSENT, NO_CUTS);

  private final byte flags;

  ValueSet(int flags) {
    this.flags = (byte) flags;
  }

  private static ValueSet stored(View view, int flags, Cut[] cuts) {

    if (view == Line.NUMBER && NumberRange.canHold(cuts)) {
      return new NumberRange(flags, cuts);
    }
    return view instanceof Line line && OneText.canHold(cuts)
        ? new OneText(line, flags, cuts)
        : new CutArray(view, flags, cuts);
  }

  abstract int cutCount();

  /** Returns a cut by its place in ascending order. */
  abstract Cut cut(int index);

  /** Returns the cuts, which the caller must not change. */
  Cut[] cuts() {
    Cut[] cuts = new Cut[cutCount()];
    Arrays.setAll(cuts, this::cut);
    return cuts;
  }

  /** Tells whether a set that is stored alike has the same view and cuts. */
  abstract boolean hasCutsOf(ValueSet other);

  /** Returns a hash of the cuts that is the same in every run, so that behaviour repeats. */
  abstract int hashOfCuts();

  private static ValueSet canonical(View view, int flags, Cut[] cuts) {
    if (cuts.length > 0) {
      return stored(view, flags, cuts);
    }
    boolean ignoresType = (flags & PRESENT) == 0 || (flags & PRESENT) == PRESENT;
    View plainest = ignoresType ? Line.PRESENCE : view.readsAllText() ? Line.TEXT : view;
    return stored(plainest, flags, NO_CUTS);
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

  static ValueSet ofFitting(TextPattern pattern) {
    return of(pattern, List.of(Interval.of(Line.BOOLEAN, true)));
  }

  /** Returns the set of these places on a line. */
  public static ValueSet ofValues(Line line, Collection<?> values) {
    List<Interval> intervals = new ArrayList<>(values.size());
    for (Object value : values) {
      intervals.add(Interval.of(line, value));
    }
    return of(line, intervals);
  }

  public abstract View view();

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
    return flags == 0 && cutCount() == 0;
  }

  public boolean isEverything() {
    return flags == (ABSENT | PRESENT) && cutCount() == 0;
  }

  /** Tells whether this accepts some values of its view's type and refuses others. */
  public boolean hasCuts() {
    return cutCount() > 0;
  }

  /** Tells whether each interval is a single value. */
  public abstract boolean isFinite();

  /** Tells whether the texts in this set are a list, on which any view of text can be tried. */
  public boolean listsItsTexts() {
    return view() == Line.TEXT && isFinite();
  }

  /** Tells whether this set is small enough to be kept alive for the sake of sharing it. */
  public abstract boolean isSmall();

  public int intervalCount() {
    return (cutCount() + (startsInside() ? 2 : 1)) / 2;
  }

  /** Returns an interval by its place in ascending order. */
  public Interval interval(int index) {
    int upper = 2 * index + (startsInside() ? 0 : 1);
    return new Interval(
        view().line(),
        upper == 0 ? Cut.FIRST : cut(upper - 1),
        upper == cutCount() ? Cut.LAST : cut(upper));
  }

  public List<Interval> intervals() {
    return IntStream.range(0, intervalCount()).mapToObj(this::interval).toList();
  }

  /** Returns the least interval around all intervals, of which there is at least one. */
  public Interval hull() {
    return new Interval(view().line(), interval(0).lower(), interval(intervalCount() - 1).upper());
  }

  /** Returns a value of a finite set by its place in ascending order. */
  public Object value(int index) {
    return requireNonNull(interval(index).single());
  }

  final boolean startsInside() {
    return (flags & START) != 0;
  }

  /** Tells whether the set holds a value of an event, or null for a missing one. */
  public boolean accepts(@Nullable Object value) {
    if (value == null || value == Null.VALUE) {
      return value == null ? acceptsMissing() : acceptsNull();
    }
    Object place = view().read(value);
    return place == null ? acceptsOtherTypes() : holds(place);
  }

  /** Tells whether a place on the view's line lies in an interval. */
  public boolean holds(Object place) {
    Line line = view().line();
    int low = 0;
    int high = cutCount();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (cut(middle).precedes(line, place)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return isInsideAfter(low);
  }

  final boolean isInsideAfter(int cutsPassed) {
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
    Line line = view().line();
    return Arrays.binarySearch(cuts(), cut, (a, b) -> Cut.compare(line, a, b));
  }

  private boolean isAllOn(boolean inside, Interval interval) {
    Line line = view().line();
    int found = search(interval.lower());
    int passed = found >= 0 ? found + 1 : -found - 1;
    return isInsideAfter(passed) == inside
        && (passed == cutCount() || Cut.compare(line, interval.upper(), cut(passed)) <= 0);
  }

  /** Returns all else that an attribute may be, null and missing included. */
  public ValueSet complement() {
    return stored(view(), flags ^ (ABSENT | PRESENT), cuts());
  }

  /** Returns the other values of the view's type, as {@code <>} and {@code NOT IN} mean it. */
  public ValueSet restOfType() {
    return canonical(view(), ~flags & START, cuts());
  }

  /** Returns what this set, whose view reads all text, accepts that is no text. */
  public ValueSet withoutTexts() {
    return intersection(NO_TEXT);
  }

  /** Returns this set with null and missing as they are in another. */
  public ValueSet withAbsenceOf(ValueSet other) {
    int changed = (flags & PRESENT) | (other.flags & ABSENT);
    return changed == flags ? this : stored(view(), changed, cuts());
  }

  /** Returns this set with other intervals in the same view. */
  public ValueSet withIntervals(List<Interval> intervals) {
    ValueSet values = of(view(), intervals);
    return canonical(view(), (flags & ~START) | values.flags, values.cuts());
  }

  /** Tells whether the two can be united, intersected and compared exactly. */
  public boolean sharesViewWith(ValueSet other) {
    return view().equals(other.view()) || fitsIn(other.view()) || other.fitsIn(view());
  }

  private boolean fitsIn(View another) {
    return view() == Line.PRESENCE
        || (view() == Line.TEXT && cutCount() == 0 && another.readsAllText());
  }

  /** Returns the intersection with a set that shares this one's view. */
  public ValueSet intersection(ValueSet other) {
    return combined(other, true);
  }

  /** Returns what is in both sets, or else what is in either. */
  private ValueSet combined(ValueSet other, boolean both) {
    View shared = fitsIn(other.view()) && other.view() != Line.PRESENCE ? other.view() : view();
    Cut[] cuts =
        cutCount() < other.cutCount()
            ? Sweeps.combined(shared.line(), other, this, both)
            : Sweeps.combined(shared.line(), this, other, both);
    return canonical(shared, both ? flags & other.flags : flags | other.flags, cuts);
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
    ValueSet values = of(view(), kept);
    return canonical(view(), (flags & other.flags & ~START) | values.flags, values.cuts());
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
      return enclosesAllOf(other);
    }
    if (other.listsItsTexts() && view().readsText()) {
      return IntStream.range(0, other.intervalCount()).allMatch(i -> accepts(other.value(i)));
    }
    return view() instanceof TextPattern wide
        && other.view() instanceof TextPattern narrow
        && holds(true)
        && other.holds(true)
        && wide.covers(narrow);
  }

  boolean enclosesAllOf(ValueSet other) {
    return Sweeps.encloses(this, other);
  }

  /** Tells whether it is sure that nothing is in both sets. Exact for sets that share a view. */
  public boolean isDisjointFrom(ValueSet other) {
    if (!sharesViewWith(other)) {
      ValueSet both = TopicAlgebra.intersection(this, other);
      return both != null
          ? both.isEmpty()
          : complement().covers(other) || other.complement().covers(this);
    }
    return cutCount() < other.cutCount()
        ? other.complement().covers(this)
        : complement().covers(other);
  }

  @Override
  public final int compareTo(ValueSet other) {
    int order = View.compare(view(), other.view());
    order = order != 0 ? order : compareCuts(other);
    return order != 0 ? order : flags - other.flags;
  }

  int compareCuts(ValueSet other) {
    Line line = view().line();
    return Arrays.compare(cuts(), other.cuts(), (a, b) -> Cut.compare(line, a, b));
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ValueSet that && flags == that.flags && hasCutsOf(that);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The same in every run, so that behaviour repeats.
  public final int hashCode() {
    return hashOfCuts()
        + 31 * (flags + 16 * (view() instanceof Line line ? line.ordinal() : view().hashCode()));
  }
}
