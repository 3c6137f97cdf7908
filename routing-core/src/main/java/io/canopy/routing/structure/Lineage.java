package io.canopy.routing.structure;

import io.canopy.filter.Conjunction;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * The edges of a forest, from which it can be made again with no search.
 *
 * @param filters the nodes, each after its parent
 * @param parents for each node the index of its parent, or {@link #ROOT}
 */
public record Lineage(List<Conjunction> filters, IntList parents) {
  public static final int ROOT = -1;
  public static final Lineage NONE = new Lineage(List.of(), IntList.of());
}
