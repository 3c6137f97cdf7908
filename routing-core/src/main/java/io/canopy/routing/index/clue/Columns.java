package io.canopy.routing.index.clue;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Line;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The attributes and calculations that a tree's conjunctions read, and their columns, kept for as
 * long as one reads them. Only the writer calls this, but any thread may read {@link #attributes}.
 *
 * <p>Published versions of the tree share the array of columns, and the writer only fills its empty
 * slots. A column that has gone stays in it until most have. Then the array is replaced, so that a
 * slot never changes its meaning under a match.
 */
public final class Columns {
  private Map<Name, Subject> byName = new HashMap<>();
  private final Map<Expression, Subject> calculations = new HashMap<>(0);
  private final Subject noAttribute = new Subject(new Expression.Attribute(Name.of("")), 0);
  private final AttributeNames attributes = new AttributeNames();
  private @Nullable Column[] bySlot = new Column[0];
  private @Nullable Name[] byBit = new Name[0];
  private BitSet taken = new BitSet();
  private int lowestFree;
  private long bits;
  private int columns;
  private int gone;

  /** An attribute or a calculation. */
  private static final class Subject {
    final Expression expression;
    final long bit;
    Column[] columns = {};
    int uses;

    Subject(Expression expression, long bit) {
      this.expression = expression;
      this.bit = bit;
    }
  }

  /** Returns a live view of the names in use. */
  public Set<String> attributes() {
    return attributes;
  }

  /** Returns the columns by slot, with gaps. */
  public @Nullable Column[] bySlot() {
    return bySlot;
  }

  /** Returns the attribute of each bit in signatures. The array is never changed. */
  public @Nullable Name[] byBit() {
    return byBit;
  }

  public boolean isRead(Name name) {
    return byName.containsKey(name);
  }

  /** Returns an attribute's bit in signatures. Only 64 have one at a time, and the others zero. */
  public long bit(Name name) {
    Subject attribute = byName.get(name);
    return attribute == null ? 0 : attribute.bit;
  }

  /** Returns a column of an attribute that has been counted, making it if need be. */
  Column column(Name name, Line line, Column.Role role) {
    return column(requireNonNull(byName.get(name)), line, role, null);
  }

  Column column(Name name, Level level, Column.Role role) {
    return column(requireNonNull(byName.get(name)), level.line(), role, level);
  }

  /** Returns the one column for the marks of all residuals that are no constraints. */
  Column sharedMarks() {
    return column(noAttribute, Line.PRESENCE, Column.Role.MARKS, null);
  }

  /** Returns the column of a calculation that has been counted. */
  Column column(Expression.Calculation calculation) {
    return column(
        requireNonNull(calculations.get(calculation)), Line.NUMBER, Column.Role.IMPLIED, null);
  }

  private Column column(Subject subject, Line line, Column.Role role, @Nullable Level level) {
    for (Column column : subject.columns) {
      if (column.line == line && column.role == role && Objects.equals(column.level, level)) {
        return column;
      }
    }
    int slot = taken.nextClearBit(lowestFree);
    lowestFree = slot + 1;
    taken.set(slot);
    if (slot >= bySlot.length) {
      bySlot = Arrays.copyOf(bySlot, slot + 1 + slot / 2);
    }
    Column column = new Column(subject.expression, line, role, level, slot, subject.bit);
    bySlot[slot] = column;
    subject.columns = ObjectArrays.concat(subject.columns, column);
    columns++;
    return column;
  }

  /**
   * Counts what a conjunction reads: with a step of 1 before it is added, and -1 after it has gone.
   */
  public void count(Junction parts, int step) {
    parts.forEachName(name -> count(name, step));
    if (parts.count() > 0 && !(parts.part(parts.count() - 1) instanceof Constraint)) {
      Implications.forEachCalculation(parts, calculation -> count(calculation, step));
    }
    freeSlots();
  }

  /** Counts a conjunction that has gone, and that read each attribute of a signature once. */
  public void uncount(long names) {
    for (long left = names; left != 0; left &= left - 1) {
      count(requireNonNull(byBit[Long.numberOfTrailingZeros(left)]), -1);
    }
    freeSlots();
  }

  private void count(Name name, int step) {
    Subject attribute = byName.get(name);
    if (attribute == null) {
      attribute = new Subject(new Expression.Attribute(name), Long.lowestOneBit(~bits));
      byName.put(name, attribute);
      attributes.put(name.text());
      give(attribute.bit, name);
    }
    if (isLastUse(attribute, step)) {
      byName.remove(name);
      attributes.drop(name.text());
      give(attribute.bit, null);
    }
  }

  private void count(Expression.Calculation calculation, int step) {
    if (isLastUse(calculations.computeIfAbsent(calculation, key -> new Subject(key, 0)), step)) {
      calculations.remove(calculation);
    }
  }

  private boolean isLastUse(Subject subject, int step) {
    subject.uses += step;
    gone += subject.uses == 0 ? subject.columns.length : 0;
    return subject.uses == 0;
  }

  private void give(long bit, @Nullable Name holder) {
    if (bit != 0) {
      int index = Long.numberOfTrailingZeros(bit);
      bits ^= bit;
      byBit = Arrays.copyOf(byBit, Math.max(byBit.length, index + 1));
      byBit[index] = holder;
    }
  }

  /** Frees the slots of the columns that have gone, once those are the most. */
  private void freeSlots() {
    if (2 * gone <= columns) {
      return;
    }
    @Nullable Column[] slots = new Column[bySlot.length];
    taken = new BitSet();
    for (Subject subject :
        Iterables.concat(byName.values(), calculations.values(), List.of(noAttribute))) {
      for (Column column : subject.columns) {
        slots[column.slot] = column;
        taken.set(column.slot);
      }
    }
    byName = new HashMap<>(byName); // A table never shrinks.
    bySlot = Arrays.copyOf(slots, taken.length());
    lowestFree = 0;
    columns -= gone;
    gone = 0;
  }
}
