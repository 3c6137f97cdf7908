package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Item;
import org.jspecify.annotations.Nullable;

/** An item to be added to, or removed from, the node at the end of a path. */
public record Edit(boolean adds, Item item, Path path) {
  /** Returns the change in the number of entries. */
  int step() {
    return adds ? 1 : -1;
  }

  /** Returns the edit for the node at the end of a path that is one step longer. */
  Edit along(Path longer) {
    return new Edit(adds, longer.step().apply(item), longer);
  }

  /** Returns the changed node. Null stands for one with no entries. */
  @Nullable TreeNode applyTo(@Nullable TreeNode node) {
    TreeNode changed = (node == null ? TreeNode.EMPTY : node).edit(this);
    return changed.size == 0 ? null : changed;
  }
}
