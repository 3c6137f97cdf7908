package io.canopy.routing.index.visit;

import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.ValueSet;
import io.canopy.routing.index.clue.Clues;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Implications;
import io.canopy.routing.index.clue.KeyRanges;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.clue.Zoom;
import java.util.ArrayList;
import java.util.List;

/**
 * What the conjunction of a search asks on one column, and so which clues there can be those of an
 * answer. If one conjunction covers another, each of its parts follows from a single part of that
 * one, and a residual that is no pattern or circle only from an equal one.
 */
public final class Sought implements Implications.Listener {
  private final Column column;
  private final Zoom zoom;
  private final Query.Seeks seeks;
  private final List<ValueClue> sets = new ArrayList<>(1);
  private final List<String> texts = new ArrayList<>(0);
  private final List<KeyRanges> marks = new ArrayList<>(0);

  /** Whether an entry may be an answer whatever it asks on this column. */
  private boolean open;

  /** Whether a set here is only one of the texts that are asked for, read on another line. */
  private boolean borrowed;

  Sought(Query.Seeks seeks, Junction asked, Column column, Zoom zoom) {
    this.seeks = seeks;
    this.column = column;
    this.zoom = zoom;
    boolean covering = seeks == Query.Seeks.COVERING;
    for (int i = 0; i < asked.count(); i++) {
      Formula part = asked.part(i);
      if (part instanceof Constraint on && on.name().equals(column.name)) {
        own(on.values());
      } else if (covering && column.role == Column.Role.IMPLIED && !(part instanceof Constraint)) {
        Implications.forEach(part, this);
      }
      if (column.role == Column.Role.MARKS && Clues.hasMark(part)) {
        marks.add(KeyRanges.ofOne(Clues.markOf(part)));
      }
    }
    open = covering ? open : sets.isEmpty();
  }

  private void own(ValueSet set) {
    if (column.role == Column.Role.MARKS) {
      open |= !set.hasCuts() || set.listsItsTexts();
    } else if (column.role == Column.Role.OWN && !add(set) && seeks == Query.Seeks.COVERING) {
      open |= !set.hasCuts() || column.line == Line.PRESENCE;
      if (set.hasCuts() && set.listsItsTexts() && column.line.readsText()) {
        borrow(set.value(0));
      }
    }
  }

  /** What covers a list of texts accepts the first of them, in whatever way it reads text. */
  private void borrow(Object text) {
    Object place = column.line.read(text);
    open |= place == null;
    borrowed = true;
    if (place != null) {
      add(ValueSet.of(Interval.of(column.line, place)));
    }
  }

  /** Takes a set, and tells whether this column can say all that matters of it. */
  private boolean add(ValueSet set) {
    if (column.level != null) {
      ValueSet asked =
          seeks == Query.Seeks.COVERING || set.intervalCount() == 1
              ? column.level.askedBy(set)
              : null;
      if (asked != null) {
        sets.add(ValueClue.of(column, asked, zoom));
      }
      return true;
    } else if (set.view() instanceof Glob glob) {
      texts.addAll(glob.literals());
    } else if (set.view() instanceof Regexp regexp) {
      regexp.words().forEach(spellings -> texts.add(spellings.get(0)));
    }
    boolean onLine = set.view() == column.line && ValueClue.isOnLine(set);
    if (onLine) {
      sets.add(ValueClue.of(column, set, zoom));
    }
    return onLine;
  }

  @Override
  public void constraint(Constraint constraint) {
    if (!column.isCalculated() && constraint.name().equals(column.name)) {
      add(constraint.values());
    }
  }

  @Override
  public void calculation(Expression.Calculation calculation, ValueSet values) {
    if (calculation.equals(column.subject)) {
      add(values);
    }
  }

  /** An entry with the same OR is looked for among the copies that stand for its first part. */
  @Override
  public void alternatives(Junction any) {
    Implications.forEach(any.part(0), this);
  }

  /**
   * Returns the sets that are asked for. There is at most one, unless the search is for covering.
   */
  public List<ValueClue> sets() {
    return sets;
  }

  /** Returns texts of which one holds each word that a covering entry needs. */
  public List<String> texts() {
    List<String> all = new ArrayList<>(texts);
    for (ValueClue set : sets) {
      if (set.values().isFinite() && set.values().intervalCount() > 0) {
        all.add((String) set.values().value(0));
      }
    }
    return all;
  }

  /** Tells whether an entry that asks for something here can be an answer at all. */
  boolean admitsAny() {
    return open || !sets.isEmpty();
  }

  /**
   * Tells whether there can be answers among clues whose least and greatest keys have these bounds.
   *
   * @param pieces whether a clue may stand for only some of its entry's ranges. Of a covering
   *     entry's copies, the one around the first range that is asked for is then the one to find.
   */
  public boolean admitsSets(
      long leastLow, long greatestLow, long leastHigh, long greatestHigh, boolean pieces) {
    for (int i = 0; !open && i < sets.size(); i++) {
      KeyRanges asked = sets.get(i).ranges();
      boolean admits =
          switch (seeks) {
            case COVERING ->
                leastLow <= asked.low() && (pieces ? asked.high(0) : asked.high()) <= greatestHigh;
            case COVERED ->
                asked.low() <= greatestLow
                    && leastHigh <= asked.high()
                    && asked.touches(leastLow, greatestLow)
                    && asked.touches(leastHigh, greatestHigh);
            case OVERLAPPING -> asked.touches(leastLow, greatestHigh);
          };
      if (admits) {
        return true;
      }
    }
    return open;
  }

  /**
   * As {@link #admitsSets}, for the keys that negations refuse. The wider set has the narrower
   * gaps.
   */
  public boolean admitsGaps(long leastLow, long greatestLow, long leastHigh, long greatestHigh) {
    for (int i = 0; !open && !borrowed && i < sets.size(); i++) {
      KeyRanges gaps = sets.get(i).gaps();
      boolean admits =
          switch (seeks) {
            case COVERING ->
                gaps.touches(leastLow, greatestLow) && gaps.touches(leastHigh, greatestHigh);
            case COVERED ->
                gaps.count() == 0 || (leastLow <= gaps.low() && gaps.high() <= greatestHigh);
            case OVERLAPPING -> true;
          };
      if (admits) {
        return true;
      }
    }
    return open || borrowed;
  }

  /** Tells whether there can be answers among marks within these bounds. */
  public boolean admitsMarks(long least, long greatest) {
    return open || marks.stream().anyMatch(mark -> mark.touches(least, greatest));
  }
}
