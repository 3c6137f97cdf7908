package io.canopy.routing.index;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A child for each value of a column. An entry with a list of values lies under each of them. */
final class ValuePartition extends Partition {
  private final Split split;
  private final int slot;
  private final ValueTable children;

  private ValuePartition(Split split, long names, int size, ValueTable children) {
    super(split.column().nameBit, names, size);
    this.split = split;
    this.slot = split.column().slot;
    this.children = children;
  }

  static Partition build(Split split, List<Item> items, Path path) {
    ValueTable table = ValueTable.of(children(split, items, path, ValuePartition::valuesOf));
    return new ValuePartition(split, namesOf(items), items.size(), table);
  }

  static List<Object> valuesOf(ColumnClause clause) {
    Object[] values = new Object[clause.values().intervalCount()];
    Arrays.setAll(values, clause.values()::value);
    return Arrays.asList(values);
  }

  @Override
  boolean appliesTo(Item item) {
    return (item.names() & needs) != 0 && split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    Edit below = edit.below(split);
    ValueTable table = children;
    for (Object value : valuesOf(split.clauseOf(edit.item()))) {
      table = table.with(value, below.applyTo(table.get(value)));
    }
    return new ValuePartition(split, names | edit.item().names(), size + edit.step(), table);
  }

  @Override
  void match(Probe probe) {
    Object place = probe.places[slot];
    if (place instanceof Several several) {
      for (Object each : several.places()) {
        enter(children.get(each), probe);
      }
    } else if (place != null) {
      enter(children.get(probe.keys[2 * slot + 1], place), probe);
    }
  }

  private static void enter(@Nullable TreeNode child, Probe probe) {
    if (child != null) {
      child.match(probe);
    }
  }

  @Override
  boolean search(Query query) {
    ColumnClause asked = query.clauseOn(split.column());
    if (query.seeks == Query.Seeks.COVERING) {
      // What covers a list lies under each of its values, so one of them will do.
      return asked == null
          || !asked.isList()
          || search(children.get(asked.values().value(0)), query);
    }
    if (asked != null
        && asked.values().isFinite()
        && asked.values().intervalCount() <= children.size()) {
      return valuesOf(asked).stream().allMatch(value -> search(children.get(value), query));
    }
    return children.all(
        (value, child) ->
            (asked != null && !asked.values().holds(value)) ? query.enter(0) : child.search(query));
  }

  private static boolean search(@Nullable TreeNode child, Query query) {
    return child == null || child.search(query);
  }

  @Override
  boolean allChildren(Predicate<TreeNode> test) {
    return children.all((value, child) -> test.test(child));
  }
}
