package io.canopy.routing.index;

import org.jspecify.annotations.Nullable;

/** An item to be added to, or removed from, the node at the end of a path. */
record Edit(boolean adds, Item item, Path path) {
  /** Returns the change in the number of entries. */
  int step() {
    return adds ? 1 : -1;
  }

  /** Returns the edit for the children of a partition. */
  Edit below(Split split) {
    return new Edit(adds, split.below(item), path.below(split));
  }

  /** Returns the changed node. Null stands for one with no entries. */
  @Nullable TreeNode applyTo(@Nullable TreeNode node) {
    TreeNode changed = (node == null ? TreeNode.EMPTY : node).edit(this);
    return changed.size == 0 ? null : changed;
  }
}
