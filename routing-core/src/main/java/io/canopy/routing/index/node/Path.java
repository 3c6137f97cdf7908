package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Zoom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The way from the root to a node: what is needed to change or rebuild it.
 *
 * @param split that of the partition just above the node, if it has one
 * @param step what that partition makes of an item on its way to the node
 */
public record Path(
    Columns columns,
    @Nullable Path parent,
    @Nullable Split split,
    UnaryOperator<Item> step,
    int depth) {
  public static Path root(Columns columns) {
    return new Path(columns, null, null, UnaryOperator.identity(), 0);
  }

  Path below(@Nullable Split next, UnaryOperator<Item> nextStep) {
    return new Path(columns, this, next, nextStep, depth + 1);
  }

  /** Returns the way to the children of a partition that leaves items as they are. */
  Path below(@Nullable Split next) {
    return below(next, UnaryOperator.identity());
  }

  /** Returns how many partitions on this path have a split. */
  int passes(Split wanted) {
    return (wanted.equals(split) ? 1 : 0) + (parent == null ? 0 : parent.passes(wanted));
  }

  /** Returns the keys that a column has at the end of this path. */
  Zoom zoomOf(Column column) {
    if (split instanceof ZoomPartition.On on && on.column().equals(column)) {
      return on.zoom();
    }
    return parent == null ? Zoom.NONE : parent.zoomOf(column);
  }

  /**
   * Returns the axes that blocks share here, or null. None hold past a zoom, which changes keys.
   */
  @Nullable Axes axes() {
    Axes own = split instanceof ColumnSplit byColumn ? byColumn.axes() : null;
    return own != null || parent == null || split instanceof ZoomPartition.On ? own : parent.axes();
  }

  /** Returns an entry as it arrives at the end of this path. */
  public Item item(Entry entry) {
    return parent == null ? Item.of(entry, columns) : step.apply(parent.item(entry));
  }

  public List<Item> items(Collection<Entry> entries) {
    List<Item> items = new ArrayList<>(entries.size() + 1);
    for (Entry entry : entries) {
      items.add(item(entry));
    }
    return items;
  }

  /** Returns the node at the end of this path, for items as they are at the node above it. */
  TreeNode build(List<Item> above) {
    List<Item> items = new ArrayList<>(above);
    items.replaceAll(step);
    return TreeNode.build(items, this);
  }
}
