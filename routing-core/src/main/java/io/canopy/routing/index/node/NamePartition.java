package io.canopy.routing.index.node;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.canopy.filter.event.Name;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A child for each of very many attributes that few entries read, such as the columns of tenants. A
 * match asks the event for each of them, or looks up each name that the event has, whichever is
 * less.
 */
final class NamePartition extends Partition {
  /** Asking for so few attributes is cheaper than listing those of an event. */
  private static final int FEW = 16;

  private final Except split;
  private final ValueTable children;

  /**
   * Files an entry under the first attribute that it needs, but for some that many entries need.
   */
  record Except(Set<Name> common) implements Split {
    @Override
    public int find(Item item) {
      return Iterables.indexOf(
          item.clues(),
          clue ->
              clue instanceof Clue.OnColumn on
                  && on.needsValue()
                  && !common.contains(on.column().name));
    }

    String nameOf(Item item) {
      return ((Clue.OnColumn) item.clues().get(find(item))).column().name.text();
    }

    @Override
    public Partition build(List<Item> items, Path path) {
      Map<Object, List<Item>> groups = items.stream().collect(Collectors.groupingBy(this::nameOf));
      return new NamePartition(
          this, items, ValueTable.of(Maps.transformValues(groups, path.below(this)::build)));
    }
  }

  private NamePartition(Except split, List<Item> items, ValueTable children) {
    super(0, items);
    this.split = split;
    this.children = children;
  }

  private NamePartition(NamePartition before, Edit edit, ValueTable children) {
    super(before, edit);
    this.split = before.split;
    this.children = children;
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    String name = split.nameOf(edit.item());
    Edit below = edit.along(edit.path().below(split));
    return new NamePartition(this, edit, children.with(name, below::applyTo));
  }

  @Override
  void match(Probe probe) {
    Set<String> present = children.size() <= FEW ? null : probe.namesUpTo(children.size());
    probe.work += present == null ? children.size() : present.size();
    if (present == null) {
      children.forEach(
          (name, child) -> enter(probe.has(Name.of((String) name)) ? child : null, probe));
    } else {
      present.forEach(name -> enter(children.get(name), probe));
    }
  }

  @Override
  boolean search(Query query) {
    if (query.seeks != Query.Seeks.COVERING) {
      return allChildren(child -> child.search(query));
    }
    Set<String> read = new LinkedHashSet<>();
    query.parts().forEachName(name -> read.add(name.text()));
    return read.stream().allMatch(name -> enter(children.get(name), query));
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return children.all((name, child) -> test.test(child));
  }
}
