package io.canopy.routing.traffic;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a box asks on one axis. Immutable. */
public final class Side {
  /** About what a number or a time takes in print, and the words around a range or a list. */
  private static final int LITERAL = 7;

  private static final int WORDS = 8;

  final Axis axis;
  final double[] spans;
  final double width;

  /** Whether it is a list of values, and no range. */
  final boolean listed;

  /** How many values or ranges it names, and about how many characters each of those takes. */
  final int terms;

  private final int termLength;

  private Side(Axis axis, double[] spans, boolean listed, int terms, int termLength) {
    this.axis = axis;
    this.spans = spans;
    this.width = Spans.width(spans);
    this.listed = listed;
    this.terms = terms;
    this.termLength = termLength;
  }

  static Side of(Axis axis, ValueSet set) {
    int termLength = LITERAL;
    if (set.hasCuts()) {
      Interval first = set.interval(0);
      Cut cut = first.lower().isEnd() ? first.upper() : first.lower();
      int literal = cut.value() instanceof String text ? text.length() + 2 : LITERAL;
      boolean twoEnds =
          axis.line != Line.NETWORK
              && Scale.hasDistances(axis.line)
              && !first.lower().isEnd()
              && !first.upper().isEnd();
      termLength =
          set.isFinite()
              ? literal + 2
              : axis.name.text().length() + (twoEnds ? 2 : 1) * (literal + WORDS);
    }
    return new Side(
        axis, axis.spans(set), set.isFinite(), Math.max(1, set.intervalCount()), termLength);
  }

  public Name name() {
    return axis.name;
  }

  public boolean standsFor(Formula part) {
    return part instanceof Constraint on
        && on.name().equals(axis.name)
        && on.values().view() == axis.line;
  }

  public Line line() {
    return axis.line;
  }

  /** Returns the share of events that it lets through by itself. */
  public double width() {
    return width;
  }

  /** Returns about how many characters it takes in a selector. */
  int length() {
    return terms * termLength + (listed ? axis.name.text().length() + WORDS : 0);
  }

  Side union(Side other) {
    if (Arrays.equals(spans, other.spans)) {
      return this;
    }
    double[] both = Spans.union(spans, other.spans);
    int fused = (spans.length + other.spans.length - both.length) / 2;
    return new Side(
        axis,
        both,
        listed && other.listed,
        Math.max(1, terms + other.terms - fused),
        Math.max(termLength, other.termLength));
  }

  /** Returns what both ask for, or null if that is nothing. */
  @Nullable Side intersection(Side other) {
    double[] both = Spans.intersection(spans, other.spans);
    return both.length == 0 ? null : new Side(axis, both, listed, both.length / 2, termLength);
  }

  /** Returns this side with its ranges of numbers or times made one. */
  Side closed() {
    boolean closes =
        !listed
            && terms > 1
            && spans[0] >= 0
            && (axis.line == Line.NUMBER || axis.line == Line.TIME);
    return closes
        ? new Side(axis, new double[] {spans[0], spans[spans.length - 1]}, false, 1, termLength)
        : this;
  }

  /**
   * Returns the width that must be filled for two sides to have fewer ranges than they do apart.
   */
  double gapTo(Side other, boolean closesLists) {
    if (listed && other.listed && !closesLists) {
      return 0;
    }
    double gap = Math.min(axis.presence(), Spans.distance(spans, other.spans));
    boolean both = terms > 1 && other.terms > 1;
    return both
        ? Math.max(gap, (Spans.gaps(spans) + Spans.gaps(other.spans)) / (terms + other.terms))
        : gap;
  }
}
