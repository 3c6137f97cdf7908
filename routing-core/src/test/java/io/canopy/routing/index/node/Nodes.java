package io.canopy.routing.index.node;

import io.canopy.filter.Filter;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import java.util.List;

final class Nodes {
  private Nodes() {}

  /** Returns a node that is not empty, and equals no other. */
  static TreeNode ofOneEntry() {
    Path path = Path.root(new Columns());
    return TreeNode.build(path.items(List.of(new Entry(Filter.all(), 0, 0))), path);
  }
}
