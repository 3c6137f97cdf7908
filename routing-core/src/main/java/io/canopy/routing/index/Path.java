package io.canopy.routing.index;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way from the root to a node: what is needed to change or rebuild it.
 *
 * @param split that of the partition just above the node, or null for the root and under a {@link
 *     Spread}
 */
record Path(Columns columns, @Nullable Path parent, @Nullable Split split, int depth) {
  static Path root(Columns columns) {
    return new Path(columns, null, null, 0);
  }

  Path below(@Nullable Split next) {
    return new Path(columns, this, next, depth + 1);
  }

  boolean passes(Split wanted) {
    return wanted.equals(split) || (parent != null && parent.passes(wanted));
  }

  /** Returns an entry as it arrives at the end of this path. */
  Item item(Entry entry) {
    Item above = parent == null ? Item.of(entry, columns) : parent.item(entry);
    return split == null ? above : split.below(above);
  }

  List<Item> items(Collection<Entry> entries) {
    List<Item> items = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      items.add(item(entry));
    }
    return items;
  }
}
