package io.canopy.cli.browse;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import io.canopy.routing.RoutingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Divides a structure into a tree for each root, and picks the tops of the largest. A node of the
 * poset is in the tree of its first predecessor.
 */
final class LargestRoots {
  /** The nodes shown of each tree, enough to see its shape. It is doubled while there is room. */
  private static final int FIRST_SHARE = 8;

  /** A root and then what lies below it, level by level. */
  record Tree(List<RoutingNode<NamedInterface>> nodes, int size) {}

  private LargestRoots() {}

  /** Returns the trees, largest first, cut to at most so many nodes in all. */
  static List<Tree> pick(List<RoutingNode<NamedInterface>> nodes, int most) {
    List<List<RoutingNode<NamedInterface>>> trees = trees(nodes);
    int share = FIRST_SHARE;
    while (share < most && countTops(trees, share) < most) {
      share *= 2;
    }
    List<Tree> picked = new ArrayList<>();
    int room = most;
    for (int i = 0; i < trees.size() && room > 0; i++) {
      List<RoutingNode<NamedInterface>> tree = trees.get(i);
      int taken = Math.min(tree.size(), Math.min(share, room));
      picked.add(new Tree(tree.subList(0, taken), tree.size()));
      room -= taken;
    }
    return picked;
  }

  private static int countTops(List<? extends List<?>> trees, int share) {
    return trees.stream().mapToInt(tree -> Math.min(tree.size(), share)).sum();
  }

  private static List<List<RoutingNode<NamedInterface>>> trees(
      List<RoutingNode<NamedInterface>> nodes) {
    Map<Conjunction, RoutingNode<NamedInterface>> byFilter =
        Maps.uniqueIndex(nodes, RoutingNode::filter);
    List<List<RoutingNode<NamedInterface>>> trees = new ArrayList<>();
    for (RoutingNode<NamedInterface> root : nodes) {
      if (root.isRoot()) {
        List<RoutingNode<NamedInterface>> tree = new ArrayList<>(List.of(root));
        for (int i = 0; i < tree.size(); i++) {
          Conjunction parent = tree.get(i).filter();
          for (Conjunction successor : tree.get(i).successors()) {
            RoutingNode<NamedInterface> child = requireNonNull(byFilter.get(successor));
            if (child.predecessors().get(0).equals(parent)) {
              tree.add(child);
            }
          }
        }
        trees.add(tree);
      }
    }
    trees.sort(comparingInt(tree -> -tree.size()));
    return trees;
  }
}
