package io.canopy.routing.index.clue;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.formula.Circle;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.set.View;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/** Gathers the clues of a conjunction, or of one alternative in it. */
public final class Clues implements Implications.Listener {
  /** A calculation with more operands is too costly to work out just in case. */
  private static final int MOST_OPERANDS = 64;

  final List<Clue> found;

  /** Whether an event that has all the clues is sure to match. */
  boolean whole = true;

  /** The signatures of the attributes, and of the single values, that an event must have. */
  long names;

  long values;

  private final Columns columns;

  Clues(Columns columns, int expected) {
    this.columns = columns;
    this.found = new ArrayList<>(expected);
  }

  /** Takes a part of the conjunction itself. */
  void own(Formula part) {
    if (part instanceof Constraint constraint) {
      ValueSet set = constraint.values();
      Column column = columns.column(constraint.name(), lineOf(set), Column.Role.OWN);
      names |= set.acceptsMissing() ? 0 : column.nameBit;
      values |= Signatures.ofSet(column.nameBit, set);
      add(column, set);
    } else if (isFilledCircle(part)) {
      Circle circle = requireNonNull(Circle.of(part));
      found.add(
          new Disc(
              columns.column(circle.latitude(), Line.NUMBER, Column.Role.OWN),
              columns.column(circle.longitude(), Line.NUMBER, Column.Role.OWN),
              circle));
    } else {
      whole &=
          part instanceof Exists exists
              && !exists.negated()
              && exists.formula() instanceof Constraint;
      Implications.forEach(part, this);
    }
    if (hasMark(part)) {
      found.add(
          part instanceof Constraint on
              ? new Clue.Mark(
                  columns.column(on.name(), Line.PRESENCE, Column.Role.MARKS),
                  markOf(part),
                  !on.values().acceptsMissing())
              : new Clue.Mark(columns.sharedMarks(), markOf(part), /* needsValue= */ false));
    }
  }

  /** Tells whether a part covers nothing but its like, lists of texts, and sets without cuts. */
  public static boolean hasMark(Formula part) {
    if (!(part instanceof Constraint on)) {
      return !isFilledCircle(part);
    }
    View view = on.values().view();
    boolean coversOthers =
        view instanceof TopicPattern || (view instanceof Glob glob && glob.substring() != null);
    return !on.isAttributeFilter() && !(coversOthers && on.values().holds(true));
  }

  /** Tells whether a part is a circle, which covers those inside it. */
  public static boolean isFilledCircle(Formula part) {
    Circle circle = Circle.of(part);
    return circle != null && circle.filled();
  }

  public static long markOf(Formula part) {
    return HashCommon.mix(
        part instanceof Constraint on ? on.values().view().hashCode() : part.hashCode());
  }

  /** Returns the line whose column a set's clues are on. */
  public static Line lineOf(ValueSet values) {
    View view = values.view();
    if (view instanceof Line line) {
      return line;
    }
    boolean folded = view instanceof Regexp || (view instanceof Glob glob && glob.ignoresCase());
    return folded ? Line.FOLDED : Line.TEXT;
  }

  @Override
  public void constraint(Constraint constraint) {
    ValueSet set = constraint.values();
    add(columns.column(constraint.name(), lineOf(set), Column.Role.IMPLIED), set);
  }

  @Override
  public void calculation(Expression.Calculation calculation, ValueSet set) {
    if (calculation.operands().size() <= MOST_OPERANDS && readsAny(calculation)) {
      add(columns.column(calculation), set);
    }
  }

  private static boolean readsAny(Expression calculation) {
    boolean[] reads = {false};
    calculation.forEachName(name -> reads[0] = true);
    return reads[0];
  }

  @Override
  public void alternatives(Junction any) {
    found.add(new Clue.Alternatives(any));
  }

  private void add(Column column, ValueSet set) {
    if (ValueClue.isOnLine(set)) {
      found.add(ValueClue.of(column, set));
    } else if (!(set.view() instanceof TextPattern
        && set.acceptsOnlyIntervals()
        && set.holds(true))) {
      whole = false;
    } else if (set.view() instanceof Glob glob) {
      List<String> words = Words.ofPattern(glob);
      words.forEach(word -> found.add(new Clue.Word(column, List.of(word), false)));
      whole &= words.size() == 1 && words.get(0).equals(glob.substring());
    } else if (set.view() instanceof Regexp regexp) {
      regexp.words().forEach(spellings -> found.add(new Clue.Word(column, spellings, true)));
      whole = false;
    } else {
      addLevels(column, (TopicPattern) set.view());
    }
  }

  private void addLevels(Column text, TopicPattern pattern) {
    SortedMap<Integer, String> literals = pattern.literals();
    literals
        .headMap(Level.MOST)
        .forEach(
            (index, literal) ->
                addLevel(
                    text,
                    new Level(pattern.kind(), index),
                    ValueSet.of(Interval.of(Line.TEXT, literal))));
    addLevel(text, new Level(pattern.kind(), Level.DEPTH), pattern.depths());
    // Inside EXISTS, each level might be met by another element of a list.
    whole &= literals.tailMap(Level.MOST).isEmpty() && text.role == Column.Role.OWN;
  }

  private void addLevel(Column text, Level level, ValueSet set) {
    found.add(ValueClue.of(columns.column(text.name, level, text.role), set));
  }
}
