package io.canopy.filter.selector;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.canopy.filter.notation.Clause;
import io.canopy.filter.notation.Likes;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Cut.Side;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Writes a set of numbers, texts, times or booleans: a list, and ranges with their exceptions. */
final class RangePrinter {
  private final String name;
  private final Line line;
  private final List<Interval> intervals;

  RangePrinter(String name, ValueSet set) {
    this.name = name;
    this.line = set.view().line();
    this.intervals = set.intervals();
  }

  Clause print() {
    List<Object> singles = new ArrayList<>();
    List<Clause> alternatives = new ArrayList<>();
    for (int from = 0, to; from < intervals.size(); from = to) {
      to = from + 1;
      while (to < intervals.size() && isExceptionBefore(to)) {
        to++;
      }
      Object single = intervals.get(from).single();
      if (single != null) {
        singles.add(single);
      } else {
        alternatives.add(range(from, to));
      }
    }
    if (!singles.isEmpty()) {
      alternatives.add(0, list(singles, false));
    }
    return Clause.any(alternatives);
  }

  /** Tells whether an interval and the one before read best as one range with an exception. */
  private boolean isExceptionBefore(int index) {
    Interval before = intervals.get(index - 1);
    Interval after = intervals.get(index);
    Interval gap = gapBefore(index);
    boolean bothPrefixes = before.prefix() != null && after.prefix() != null;
    return before.single() == null
        && after.single() == null
        && (gap.single() != null || (gap.prefix() != null && !bothPrefixes));
  }

  private Interval gapBefore(int index) {
    return intervals.get(index - 1).gapTo(intervals.get(index));
  }

  private Clause range(int from, int to) {
    List<Object> singles = new ArrayList<>();
    List<Clause> prefixes = new ArrayList<>();
    Cut lower = intervals.get(from).lower();
    Cut upper = intervals.get(to - 1).upper();
    if (line == Line.TEXT
        && lower.side() == Side.ABOVE
        && upper.equals(Cut.past(line, lower.value()))) {
      singles.add(lower.value());
      lower = Cut.below(line, lower.value());
    }
    for (int i = from + 1; i < to; i++) {
      Interval gap = gapBefore(i);
      Object single = gap.single();
      if (single != null) {
        singles.add(single);
      } else {
        prefixes.add(Likes.of(name, line, requireNonNull(gap.prefix()), true, true));
      }
    }
    List<Clause> clauses = new ArrayList<>(bounds(new Interval(line, lower, upper)));
    if (!singles.isEmpty()) {
      clauses.add(list(singles, true));
    }
    clauses.addAll(prefixes);
    return clauses.isEmpty() ? wholeLine() : Clause.all(clauses);
  }

  private List<Clause> bounds(Interval range) {
    Cut lower = range.lower();
    Cut upper = range.upper();
    String prefix = range.prefix();
    if (prefix != null) {
      return prefix.isEmpty() ? List.of() : List.of(Likes.of(name, line, prefix, true, false));
    } else if (lower.side() == Side.BELOW && upper.side() == Side.ABOVE) {
      return List.of(
          Clause.of(
              name
                  + " BETWEEN "
                  + Literals.print(lower.value())
                  + " AND "
                  + Literals.print(upper.value())));
    }
    List<Clause> bounds = new ArrayList<>();
    if (!lower.isEnd()) {
      bounds.add(compared(lower.side() == Side.BELOW ? ">=" : ">", lower.value()));
    }
    if (!upper.isEnd()) {
      bounds.add(compared(upper.side() == Side.ABOVE ? "<=" : "<", upper.value()));
    }
    return bounds;
  }

  private Clause wholeLine() {
    Object anywhere = line == Line.TIME ? Instant.EPOCH : 0L;
    return switch (line) {
      case TEXT -> Likes.of(name, line, "", true, false);
      case BOOLEAN -> list(List.of(true, false), false);
      default -> Clause.any(List.of(compared("<", anywhere), compared(">=", anywhere)));
    };
  }

  private Clause list(List<Object> values, boolean negated) {
    if (values.size() == 1) {
      return compared(negated ? "<>" : "=", values.get(0));
    }
    return Clause.of(
        values.stream()
            .map(Literals::print)
            .collect(joining(", ", name + (negated ? " NOT IN (" : " IN ("), ")")));
  }

  private Clause compared(String relation, Object value) {
    return Clause.of(name + " " + relation + " " + Literals.print(value));
  }
}
