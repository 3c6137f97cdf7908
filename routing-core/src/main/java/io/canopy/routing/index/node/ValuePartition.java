package io.canopy.routing.index.node;

import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.ValueSet;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import io.canopy.routing.index.visit.Several;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A child for each value of a column. An entry with a list of values lies under each of them. */
final class ValuePartition extends Partition {
  private final ColumnSplit split;
  private final Column column;
  private final ValueTable children;

  private ValuePartition(ColumnSplit split, List<Item> items, ValueTable children) {
    super(split.needs(), items);
    this.split = split;
    this.column = split.column();
    this.children = children;
  }

  private ValuePartition(ValuePartition before, long moreNames, int step, ValueTable children) {
    super(before, moreNames, step);
    this.split = before.split;
    this.column = before.column;
    this.children = children;
  }

  static Partition build(ColumnSplit split, List<Item> items, Path path) {
    return new ValuePartition(
        split, items, ValueTable.of(children(split, items, path, ValuePartition::valuesOf)));
  }

  static List<Object> valuesOf(Clue clue) {
    ValueSet set = ((ValueClue) clue).values();
    Object[] values = new Object[set.intervalCount()];
    Arrays.setAll(values, set::value);
    return Arrays.asList(values);
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    Edit below = edit.along(edit.path().below(split, split::below));
    ValueTable table = children;
    for (Object value : valuesOf(split.clueOf(edit.item()))) {
      table = table.with(value, below::applyTo);
    }
    return new ValuePartition(this, edit.item().names(), edit.step(), table);
  }

  ValueTable children() {
    return children;
  }

  /** Returns the value that a conjunction asks of this column's attribute, if it asks just one. */
  @Nullable Object soleValueOf(Junction parts) {
    ValueSet set = Parts.valuesOn(parts, column.name, column.line);
    return set != null && set.isFinite() && set.intervalCount() == 1 ? set.value(0) : null;
  }

  /**
   * Returns this partition after the child at a position has lost an entry, or its last if null.
   */
  ValuePartition lessOneAt(int at, @Nullable TreeNode child) {
    return new ValuePartition(this, 0, -1, children.withNodeAt(at, child));
  }

  @Override
  void match(Probe probe) {
    Object place = probe.placeToLookUp(column);
    if (place instanceof Several several) {
      matchAll(several, probe);
    } else if (place != null) {
      enter(children.get(probe.keys[column.identityAt()], place), probe);
    }
  }

  @Override
  void matchOrDefer(Probe probe) {
    Object place = probe.placeToLookUp(column);
    if (place instanceof Several several) {
      matchAll(several, probe);
    } else if (place != null) {
      TreeNode child = children.get(probe.keys[column.identityAt()], place);
      if (child != null) {
        probe.pending.add(child);
      }
    }
  }

  @Override
  @Nullable Axes axes() {
    return split.axes();
  }

  private void matchAll(Several several, Probe probe) {
    List<Object> values = several.places();
    int picks = probe.picks;
    probe.picks += probe.isPicked(column.orderAt()) ? 1 : 0;
    if (values.size() <= children.size()) {
      for (int i = 0; i < values.size(); i++) {
        enter(children.get(values.get(i)), probe);
      }
    } else {
      children.forEach((value, child) -> enter(several.has(value) ? child : null, probe));
    }
    probe.picks = picks;
  }

  @Override
  boolean search(Query query) {
    List<ValueClue> sought = query.on(column).sets();
    if (query.seeks == Query.Seeks.COVERING) {
      for (ValueClue asked : sought) {
        if (asked.isList() && !enter(smallestChild(asked.values()), query)) {
          return false;
        }
      }
      return true;
    }
    ValueSet asked = sought.isEmpty() ? null : sought.get(0).values();
    if (asked != null && asked.isFinite() && asked.intervalCount() <= children.size()) {
      return valuesOf(sought.get(0)).stream().allMatch(value -> enter(children.get(value), query));
    }
    return children.all(
        (value, child) ->
            (asked != null && !asked.holds(value)) ? query.enter(0) : child.search(query));
  }

  /** What covers a list lies under each of its values, so the child of any one of them will do. */
  private @Nullable TreeNode smallestChild(ValueSet list) {
    TreeNode smallest = children.get(list.value(0));
    for (int i = 1; smallest != null && smallest.size > 1 && i < list.intervalCount(); i++) {
      TreeNode child = children.get(list.value(i));
      smallest = child == null || child.size < smallest.size ? child : smallest;
    }
    return smallest;
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return children.all((value, child) -> test.test(child));
  }
}
