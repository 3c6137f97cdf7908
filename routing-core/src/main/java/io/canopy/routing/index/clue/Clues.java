package io.canopy.routing.index.clue;

import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;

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
    } else {
      whole &=
          part instanceof Exists exists
              && !exists.negated()
              && exists.formula() instanceof Constraint;
      Implications.forEach(part, this);
    }
    if (hasMark(part)) {
      Column marks = columns.column(Implications.firstName(part), Line.PRESENCE, Column.Role.MARKS);
      found.add(new Clue.Mark(marks, markOf(part)));
    }
  }

  /** Tells whether a part covers nothing but its like, lists of texts, and sets without cuts. */
  public static boolean hasMark(Formula part) {
    return !(part instanceof Constraint on)
        || (on.values().view() instanceof Glob glob
            && (glob.substring() == null || !on.values().holds(true)));
  }

  public static long markOf(Formula part) {
    return HashCommon.mix(
        part instanceof Constraint on ? on.values().view().hashCode() : part.hashCode());
  }

  /** Returns the line whose column a set's clues are on. */
  public static Line lineOf(ValueSet values) {
    if (values.view() instanceof Glob glob) {
      return glob.ignoresCase() ? Line.FOLDED : Line.TEXT;
    }
    return values.view().line();
  }

  @Override
  public void constraint(Constraint constraint) {
    ValueSet set = constraint.values();
    add(columns.column(constraint.name(), lineOf(set), Column.Role.IMPLIED), set);
  }

  @Override
  public void calculation(Expression.Chain calculation, ValueSet set) {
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
    } else if (set.view() instanceof Glob glob && set.acceptsOnlyIntervals() && set.holds(true)) {
      List<String> words = Words.ofPattern(glob);
      words.forEach(word -> found.add(new Clue.Word(column, word)));
      whole &= words.size() == 1 && words.get(0).equals(glob.substring());
    } else {
      whole = false;
    }
  }
}
