package io.canopy.routing.index;

import io.canopy.filter.event.Name;
import io.canopy.filter.set.Line;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The attributes and columns that a tree's conjunctions read, kept for as long as one does. Only
 * the writer calls this, but any thread may read {@link #attributes}.
 *
 * <p>Published versions of the tree share the array of columns, and the writer only fills its empty
 * slots. An unused column stays until most are unused. Then the array is replaced, so that a slot
 * never changes its meaning under a match.
 */
final class Columns {

  /** The array of columns grows by only an eighth, since every match walks its empty slots too. */
  private static final int GROWTH_DIVISOR = 8;

  private Map<Name, Attribute> byName = new HashMap<>();
  private final AttributeNames attributes = new AttributeNames();
  private @Nullable Column[] bySlot = new Column[0];
  private BitSet taken = new BitSet();
  private int nextBit;
  private int columns;
  private int unused;

  private static final class Attribute {
    final long bit;
    final Map<Line, Column> columns = new EnumMap<>(Line.class);
    int uses;

    Attribute(long bit) {
      this.bit = bit;
    }
  }

  /** Returns a live view of the names in use. */
  Set<String> attributes() {
    return attributes;
  }

  /** Returns the columns by slot, with gaps. */
  @Nullable Column[] bySlot() {
    return bySlot;
  }

  /** Returns the columns of an attribute, which has none if no conjunction reads it. */
  Collection<Column> of(Name name) {
    Attribute attribute = byName.get(name);
    return attribute == null ? List.of() : attribute.columns.values();
  }

  /** Returns an attribute's bit in signatures, or zero if it is unknown. */
  long bit(Name name) {
    Attribute attribute = byName.get(name);
    return attribute == null ? 0 : attribute.bit;
  }

  /**
   * Returns a column, making it if need be. It is unused until {@link #count} adds an item with it.
   */
  Column column(Name name, Line line) {
    Attribute attribute = attribute(name);
    Column column = attribute.columns.get(line);
    if (column == null) {
      int slot = taken.nextClearBit(0);
      taken.set(slot);
      if (slot == bySlot.length) {
        bySlot = Arrays.copyOf(bySlot, slot + 1 + slot / GROWTH_DIVISOR);
      }
      column = new Column(name, line, slot, attribute.bit);
      bySlot[slot] = column;
      attribute.columns.put(line, column);
      columns++;
      unused++;
    }
    return column;
  }

  private Attribute attribute(Name name) {
    Attribute attribute = byName.get(name);
    if (attribute == null) {
      attribute = new Attribute(Long.rotateLeft(1, nextBit++));
      byName.put(name, attribute);
    }
    return attribute;
  }

  /** Counts the uses of an item's columns: a step of 1 adds the item, and -1 removes it. */
  void count(Item item, int step) {
    for (ColumnClause clause : item.clauses()) {
      unused -= clause.column().uses == 0 ? 1 : 0;
      clause.column().uses += step;
      unused += clause.column().uses == 0 ? 1 : 0;
    }
    item.entry().parts().forEachName(name -> count(name, step));
    if (2 * unused > columns) {
      dropUnused();
    }
  }

  private void count(Name name, int step) {
    Attribute attribute = attribute(name);
    attribute.uses += step;
    if (attribute.uses == 0) {
      attributes.drop(name.text());
      if (attribute.columns.isEmpty()) {
        byName.remove(name);
      }
    } else if (attribute.uses == step) {
      attributes.put(name.text());
    }
  }

  private void dropUnused() {
    Map<Name, Attribute> kept = new HashMap<>();
    @Nullable Column[] slots = new Column[bySlot.length];
    taken = new BitSet();
    byName.forEach(
        (name, attribute) -> {
          attribute.columns.values().removeIf(column -> column.uses == 0);
          for (Column column : attribute.columns.values()) {
            slots[column.slot] = column;
            taken.set(column.slot);
          }
          if (attribute.uses > 0) {
            kept.put(name, attribute);
          }
        });
    byName = kept;
    bySlot = Arrays.copyOf(slots, taken.length());
    columns -= unused;
    unused = 0;
  }
}
