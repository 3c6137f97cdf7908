package io.canopy.routing.index;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A search for the entries that cover a conjunction, are covered by it, or overlap it. Signatures
 * and hulls rule entries out, and the conjunctions themselves decide on the rest.
 */
final class Query {
  static final long UNLIMITED = Long.MAX_VALUE;

  /** What entering a node costs, in entries scanned. */
  private static final int NODE_COST = 16;

  /**
   * Each answer takes this much off the work done, so the limit stops only a search that finds
   * little.
   */
  private static final int ANSWER_WORTH = 4 * TreeNode.LEAF_SIZE;

  enum Seeks {
    COVERING,
    COVERED,
    OVERLAPPING
  }

  final Seeks seeks;
  private final Conjunction asked;
  private final Predicate<Entry> goOn;
  private final Int2ObjectOpenHashMap<ColumnClause> clauses = new Int2ObjectOpenHashMap<>(8);
  private long names;
  private long values;
  private boolean hopeless;
  private @Nullable Set<Entry> copied;
  private long workLimit;
  private long workInVain;

  /** Prepares a search that tells each answer once, for as long as the listener returns true. */
  Query(Seeks seeks, Conjunction asked, Columns columns, Predicate<Entry> goOn) {
    this.seeks = seeks;
    this.asked = asked;
    this.goOn = goOn;
    Junction parts = Parts.of(asked);
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint constraint; i++) {
      ValueSet set = constraint.values();
      if (!set.acceptsMissing()) {
        long bit = columns.bit(constraint.name());
        names |= bit;
        hopeless |= bit == 0 && seeks == Seeks.COVERED;
      }
      for (Column column : columns.of(constraint.name())) {
        ask(column, set);
      }
    }
  }

  private void ask(Column column, ValueSet set) {
    if (set.view() == column.line) {
      ColumnClause clause = ColumnClause.of(column, set);
      values |= Item.valueBit(clause);
      if (clause.isOnLine()) {
        clauses.put(column.slot, clause);
      }
    } else if (seeks == Seeks.COVERING
        && column.line.readsText()
        && set.listsItsTexts()
        && set.hasCuts()) {
      // What covers a list of texts accepts the first of them, in whatever way it reads text.
      Object place = column.line.read(set.value(0));
      if (place != null) {
        clauses.put(
            column.slot, ColumnClause.of(column, ValueSet.of(Interval.of(column.line, place))));
      }
    }
  }

  /** Searches a tree. Returns false if the listener or the limit on work stopped it. */
  boolean run(TreeNode root, long allowedInVain) {
    workLimit = allowedInVain;
    return hopeless || root.search(this);
  }

  long workInVain() {
    return workInVain;
  }

  long names() {
    return names;
  }

  long values() {
    return values;
  }

  /** Returns what the conjunction asks on a column, or null if that is nothing to prune by. */
  @Nullable ColumnClause clauseOn(Column column) {
    return clauses.get(column.slot);
  }

  /**
   * Returns the texts in which to look for the substrings of covering entries: an entry that needs
   * a substring covers the conjunction only if one of these holds it.
   */
  List<String> textsOn(Column column) {
    List<String> texts = new ArrayList<>();
    for (Formula part : Parts.of(asked).parts()) {
      if (part instanceof Constraint constraint
          && constraint.name().equals(column.name)
          && constraint.values().view() instanceof Glob glob) {
        texts.addAll(glob.literals());
      }
    }
    ColumnClause clause = clauseOn(column);
    if (clause != null && clause.isList()) {
      texts.add((String) clause.values().value(0));
    }
    return texts;
  }

  /** Counts the work of entering a node. Returns false if that is past the limit. */
  boolean enter(int entries) {
    workInVain += NODE_COST + entries;
    return workInVain <= workLimit;
  }

  /**
   * Tells whether a partition can hold answers, given the signatures of the attributes that all of
   * its entries need, and that any of them needs.
   */
  boolean admitsNames(long allNeed, long anyNeeds) {
    return switch (seeks) {
      case COVERING -> (allNeed & ~names) == 0;
      case COVERED -> (names & ~anyNeeds) == 0;
      case OVERLAPPING -> true;
    };
  }

  boolean admitsSignature(long entryNames, long entryValues) {
    return switch (seeks) {
      case COVERING -> ((entryNames & ~names) | (entryValues & ~values)) == 0;
      case COVERED -> ((names & ~entryNames) | (values & ~entryValues)) == 0;
      case OVERLAPPING -> true;
    };
  }

  /**
   * Tells whether there can be answers among ranges of a key whose ends lie within these bounds.
   */
  boolean admitsHulls(
      int keyAt, long leastLow, long greatestHigh, long greatestLow, long leastHigh) {
    ColumnClause clause = keyAt % 2 == 0 ? clauses.get(keyAt / 2) : null;
    if (clause == null) {
      return true;
    }
    long low = clause.low();
    long high = clause.high();
    return switch (seeks) {
      case COVERING -> leastLow <= low && high <= greatestHigh;
      case COVERED -> low <= greatestLow && leastHigh <= high;
      // Open ranges with neighbouring keys may still share the numbers between those keys.
      case OVERLAPPING -> leastLow - 1 <= high && low - 1 <= greatestHigh;
    };
  }

  /** Decides on an entry. Returns false if the listener wants no more answers. */
  boolean offer(Entry entry, boolean mayRecur) {
    boolean answers =
        switch (seeks) {
          case COVERING -> entry.conjunction().covers(asked);
          case COVERED -> asked.covers(entry.conjunction());
          case OVERLAPPING -> asked.overlaps(entry.conjunction());
        };
    if (!answers) {
      workInVain += NODE_COST;
      return true;
    }
    workInVain -= ANSWER_WORTH;
    if (mayRecur && copied == null) {
      copied = new HashSet<>();
    }
    return (mayRecur && !requireNonNull(copied).add(entry)) || goOn.test(entry);
  }
}
