package io.canopy.routing.index;

import java.util.ArrayList;
import java.util.List;

/**
 * What a partition divides its entries by. Whether a split applies to an item depends on the two
 * alone, so a removal finds an entry by retracing its insertion.
 */
record Split(Column column, Kind kind) {
  /**
   * Bounds memory: an entry with several lists of values is copied into at most this many children.
   * Its first list may be of any length.
   */
  private static final int MOST_COPIES = 12;

  private static final Kind[] KINDS = Kind.values();

  enum Kind {
    VALUE,
    /** A prefix on the column's line, which is a suffix if that is reversed. */
    PREFIX,
    SUBSTRING,
    BOUNDED,
    FROM,
    UP_TO,
    /** A hull that is the whole line, which prunes only the events without the attribute. */
    UNBOUNDED;

    boolean isRange() {
      return compareTo(BOUNDED) >= 0;
    }
  }

  /** Returns the kinds of split that apply to one of an item's clauses. */
  static List<Kind> kindsOf(Item item, int index) {
    List<Kind> kinds = new ArrayList<>(2);
    for (Kind kind : KINDS) {
      if (applies(kind, item, index)) {
        kinds.add(kind);
      }
    }
    return kinds;
  }

  private static boolean applies(Kind kind, Item item, int index) {
    ColumnClause clause = item.clauses().get(index);
    if (kind.isRange()) {
      return !item.isDecided(index)
          && kind == rangeKind(clause)
          && clause.isOnLine()
          && !clause.values().acceptsMissing();
    }
    int places = clause.values().intervalCount();
    if (item.isSpent(index)
        || (item.copies() > 1 && places > 1 && (long) item.copies() * places > MOST_COPIES)) {
      return false;
    }
    return switch (kind) {
      case VALUE -> clause.isList();
      case PREFIX -> !clause.isList() && clause.isOnLine() && !clause.words().all().isEmpty();
      default -> !clause.isOnLine() && !clause.words().all().isEmpty();
    };
  }

  private static Kind rangeKind(ColumnClause clause) {
    if (clause.low() <= Keys.FIRST) {
      return clause.high() == Keys.LAST ? Kind.UNBOUNDED : Kind.UP_TO;
    }
    return clause.high() == Keys.LAST ? Kind.FROM : Kind.BOUNDED;
  }

  /** Returns the index of the first clause that this applies to, or -1. */
  int find(Item item) {
    for (int i = 0, usable = item.usable(); i < usable; i++) {
      if (item.clauses().get(i).column().equals(column) && applies(kind, item, i)) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the clause that this applies to. */
  ColumnClause clauseOf(Item item) {
    return item.clauses().get(find(item));
  }

  /** Returns an item that this applies to as the partition's children see it. */
  Item below(Item item) {
    if (kind.isRange()) {
      return item;
    }
    int index = find(item);
    ColumnClause clause = item.clauses().get(index);
    boolean decides = kind == Kind.VALUE || clause.words().decide();
    return item.spending(index, decides, clause.values().intervalCount());
  }
}
