package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Divides by hash the entries that nothing tells apart, such as equal filters under many keys. It
 * prunes nothing, but keeps each leaf small enough to be copied at every change.
 */
final class Spread extends Partition {
  /** A power of two. A match enters every child and a change copies the array, so there are few. */
  private static final int WAYS = 8;

  private final @Nullable TreeNode[] children;

  private Spread(List<Item> items, @Nullable TreeNode[] children) {
    super(0, items);
    this.children = children;
  }

  private Spread(Spread before, Edit edit, @Nullable TreeNode[] children) {
    super(before, edit);
    this.children = children;
  }

  static Spread build(List<Item> items, Path path) {
    @Nullable TreeNode[] children = new TreeNode[WAYS];
    items.stream()
        .collect(Collectors.groupingBy(item -> way(item, path)))
        .forEach((way, group) -> children[way] = TreeNode.build(group, path.below(null)));
    return new Spread(items, children);
  }

  private static int way(Item item, Path path) {
    Entry entry = item.entry();
    long hash =
        HashCommon.murmurHash3((long) entry.group() << 32 | path.depth())
            + entry.conjunction().hashCode();
    return (int) (HashCommon.murmurHash3(hash) >>> 32) & (WAYS - 1);
  }

  @Override
  boolean appliesTo(Item item) {
    return true;
  }

  @Override
  Partition edit(Edit edit) {
    int way = way(edit.item(), edit.path());
    @Nullable TreeNode[] changed = children.clone();
    changed[way] = edit.along(edit.path().below(null)).applyTo(children[way]);
    return new Spread(this, edit, changed);
  }

  @Override
  boolean isBlind() {
    return true;
  }

  @Override
  void match(Probe probe) {
    for (TreeNode child : children) {
      enter(child, probe);
    }
  }

  @Override
  boolean search(Query query) {
    return allChildren(child -> child.search(query));
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return allOf(children, test);
  }
}
