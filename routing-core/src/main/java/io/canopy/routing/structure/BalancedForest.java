package io.canopy.routing.structure;

import io.canopy.filter.Conjunction;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A forest whose nodes know which neighbours are in their subtree, all local clients counting as
 * one. Add prefers a covering child that already holds the node's interface, and then the smaller
 * subtree. That keeps an interface's filters together, so a search for them skips most subtrees.
 */
final class BalancedForest extends Forest {
  /** Add chooses among this many covering children at most. */
  private static final int CHOICES = 8;

  /** Sizes are exact in subtrees of this height. In a taller one, a change stops on its way up. */
  private static final int LEVELS_COUNTED = 64;

  static final class BalancedNode extends ForestNode {
    /** For each side, its subscribers here plus the children that have it in their subtree. */
    final Object2IntOpenHashMap<Interface> sides = new Object2IntOpenHashMap<>(1);

    int size = 1;

    /** The size as the parent has counted it. */
    int counted;

    BalancedNode(Conjunction filter) {
      super(filter);
    }
  }

  @Override
  ForestNode newNode(Conjunction filter) {
    return new BalancedNode(filter);
  }

  @Override
  @Nullable ForestNode choose(NodeSet<ForestNode> siblings, ForestNode node) {
    Interface side =
        node.isHeld() ? node.subscribers().iterator().next().side() : Interface.CLIENTS;
    return siblings.above(node.filter(), CHOICES).stream()
        .map(BalancedNode.class::cast)
        .min(
            Comparator.comparing((BalancedNode child) -> !child.sides.containsKey(side))
                .thenComparingInt(child -> child.size))
        .orElse(null);
  }

  @Override
  void resubscribed(ForestNode node, Interface subscriber, int step) {
    count((BalancedNode) node, subscriber.side(), step);
  }

  @Override
  void reparented(ForestNode parent, ForestNode child, int step) {
    BalancedNode above = (BalancedNode) parent;
    BalancedNode below = (BalancedNode) child;
    below.sides.keySet().forEach(side -> count(above, side, step));
    below.counted = step > 0 ? below.size : below.counted;
    above.size += step * below.counted;
    BalancedNode node = above;
    for (int level = 0;
        level < LEVELS_COUNTED && node.parent instanceof BalancedNode next;
        level++) {
      next.size += node.size - node.counted;
      node.counted = node.size;
      node = next;
    }
  }

  /** Goes up for only as long as the side is new to a subtree, or gone from it. */
  private static void count(BalancedNode from, Interface side, int step) {
    for (BalancedNode node = from; node != null; node = (BalancedNode) node.parent) {
      int before = node.sides.addTo(side, step);
      if (before + step == 0) {
        node.sides.removeInt(side);
      } else if (before != 0) {
        return;
      }
    }
  }

  @Override
  public List<Node> heldBy(Interface subscriber) {
    List<Node> held = new ArrayList<>();
    Deque<ForestNode> pending = new ArrayDeque<>(roots());
    for (ForestNode node; (node = pending.poll()) != null; ) {
      if (((BalancedNode) node).sides.containsKey(subscriber.side())) {
        pending.addAll(node.successors());
        if (node.subscribers().contains(subscriber)) {
          held.add(node);
        }
      }
    }
    return held;
  }
}
