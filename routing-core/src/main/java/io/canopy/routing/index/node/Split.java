package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Item;
import java.util.List;

/**
 * What a partition divides its entries by. Whether a split applies to an item depends on the two
 * alone, so a removal finds an entry by retracing its insertion.
 */
sealed interface Split
    permits ColumnSplit, ZoomPartition.On, ChoicePartition.Among, NamePartition.Except {
  /** Returns the index of the item's clue that this goes by, or -1 if it does not apply. */
  int find(Item item);

  /** Returns the partition of items that this applies to, for the node at the end of a path. */
  Partition build(List<Item> items, Path path);
}
