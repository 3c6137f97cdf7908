package io.canopy.filter.set;

import io.canopy.filter.value.Numbers;

/** A set of numbers with one or two cuts, each at a number that a double holds exactly. */
final class NumberRange extends ValueSet {
  private final double first;
  private final double last;
  private final boolean firstIsAbove;
  private final boolean lastIsAbove;
  private final boolean hasTwo;

  NumberRange(int flags, Cut[] cuts) {
    super(flags);
    hasTwo = cuts.length == 2;
    first = cuts[0].distance();
    firstIsAbove = cuts[0].side() == Cut.Side.ABOVE;
    last = cuts[cuts.length - 1].distance();
    lastIsAbove = cuts[cuts.length - 1].side() == Cut.Side.ABOVE;
  }

  static boolean canHold(Cut[] cuts) {
    return (cuts.length == 1 || cuts.length == 2)
        && isExact(cuts[0])
        && isExact(cuts[cuts.length - 1]);
  }

  private static boolean isExact(Cut cut) {
    return Math.abs(cut.distance()) < 0x1p53;
  }

  @Override
  public View view() {
    return Line.NUMBER;
  }

  @Override
  public boolean isFinite() {
    return hasTwo && first == last && !startsInside();
  }

  @Override
  public boolean isSmall() {
    return true;
  }

  @Override
  int cutCount() {
    return hasTwo ? 2 : 1;
  }

  @Override
  Cut cut(int index) {
    boolean above = index == 0 ? firstIsAbove : lastIsAbove;
    return new Cut(Numbers.of(index == 0 ? first : last), above ? Cut.Side.ABOVE : Cut.Side.BELOW);
  }

  /** A number that a double does not hold exactly lies beyond both cuts, rounded or not. */
  @Override
  public boolean holds(Object place) {
    double number = ((Number) place).doubleValue();
    boolean pastFirst = firstIsAbove ? number > first : number >= first;
    boolean pastLast = lastIsAbove ? number > last : number >= last;
    return isInsideAfter((pastFirst ? 1 : 0) + (hasTwo && pastLast ? 1 : 0));
  }

  @Override
  boolean enclosesAllOf(ValueSet other) {
    if (!(other instanceof NumberRange that) || intervalCount() + that.intervalCount() > 2) {
      return super.enclosesAllOf(other);
    }
    return (startsInside() || (!that.startsInside() && compareFirst(that) <= 0))
        && (endsInside() || (!that.endsInside() && compareLast(that) >= 0));
  }

  private boolean endsInside() {
    return isInsideAfter(cutCount());
  }

  private int compareFirst(NumberRange that) {
    int order = Double.compare(first, that.first);
    return order != 0 ? order : Boolean.compare(firstIsAbove, that.firstIsAbove);
  }

  private int compareLast(NumberRange that) {
    int order = Double.compare(last, that.last);
    return order != 0 ? order : Boolean.compare(lastIsAbove, that.lastIsAbove);
  }

  @Override
  int compareCuts(ValueSet other) {
    if (!(other instanceof NumberRange that)) {
      return super.compareCuts(other);
    }
    int order = compareFirst(that);
    return order != 0
        ? order
        : hasTwo && that.hasTwo ? compareLast(that) : Boolean.compare(hasTwo, that.hasTwo);
  }

  @Override
  boolean hasCutsOf(ValueSet other) {
    return other instanceof NumberRange && compareCuts(other) == 0;
  }

  @Override
  int hashOfCuts() {
    long bits = Long.reverse(Double.doubleToRawLongBits(first)) * 0x9E3779B97F4A7C15L;
    bits =
        (Long.rotateLeft(bits, 29) + Long.reverse(Double.doubleToRawLongBits(last)))
            * 0x9E3779B97F4A7C15L;
    return Long.hashCode(bits) + (firstIsAbove ? 1 : 0) + (lastIsAbove ? 2 : 0);
  }
}
