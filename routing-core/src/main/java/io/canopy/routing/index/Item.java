package io.canopy.routing.index;

import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * An entry on its way down the tree, with a note of the clauses that the partitions above have
 * used. Items are made when the tree changes, and not kept.
 *
 * @param names the signature of the attributes that it needs an event to have
 * @param values the signature of the single values that it needs
 * @param whole whether the clauses are all that the conjunction asks
 * @param spent a bit for each clause that a partition above has divided by, and none may again
 * @param decided a bit for each clause that an event must have met to get here, and needs no check
 * @param copies how many children the partitions above have copied it into
 */
record Item(
    Entry entry,
    List<ColumnClause> clauses,
    long names,
    long values,
    boolean whole,
    int spent,
    int decided,
    int copies) {
  /**
   * The tree uses only this many clauses, so that each has a bit in an int and their checks fit a
   * leaf's header. The plain evaluator checks the rest.
   */
  private static final int MOST_CLAUSES = 24;

  private static final Comparator<ColumnClause> STRICTEST_FIRST =
      Comparator.comparingInt(ColumnClause::leniency);

  static Item of(Entry entry, Columns columns) {
    Junction parts = entry.parts();
    List<ColumnClause> clauses = new ArrayList<>(parts.count());
    long names = 0;
    long values = 0;
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint constraint; i++) {
      ValueSet set = constraint.values();
      ColumnClause clause =
          ColumnClause.of(columns.column(constraint.name(), ColumnClause.lineOf(set)), set);
      clauses.add(clause);
      names |= set.acceptsMissing() ? 0 : clause.column().nameBit;
      values |= valueBit(clause);
    }
    clauses.sort(STRICTEST_FIRST);
    return new Item(
        entry,
        clauses,
        names,
        values,
        parts.count() <= Math.min(clauses.size(), MOST_CLAUSES),
        0,
        0,
        1);
  }

  static long valueBit(ColumnClause clause) {
    boolean single =
        clause.values().intervalCount() == 1 && ColumnClause.coversOnlyItsOwn(clause.values());
    return single ? clause.column().valueBit(Keys.identity(clause.values().value(0))) : 0;
  }

  /** Returns how many of the clauses partitions and leaves may use. */
  int usable() {
    return Math.min(clauses.size(), MOST_CLAUSES);
  }

  boolean isSpent(int clause) {
    return (spent & (1 << clause)) != 0;
  }

  boolean isDecided(int clause) {
    return (decided & (1 << clause)) != 0;
  }

  /** Returns this item as it is below a partition that has divided by one of its clauses. */
  Item spending(int clause, boolean decides, int places) {
    int bit = 1 << clause;
    return new Item(
        entry,
        clauses,
        names,
        values,
        whole,
        spent | bit,
        decided | (decides ? bit : 0),
        copies * places);
  }
}
