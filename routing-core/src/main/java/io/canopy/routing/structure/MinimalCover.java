package io.canopy.routing.structure;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.routing.index.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps the minimal cover of a changing set of conjunctions. */
public final class MinimalCover {
  private final Forest forest = new Forest();

  /**
   * Returns the conjunctions that no other covers, each once, in the order given. With nothing to
   * delete, it need not know what lies under each, and so is faster than a change.
   */
  public static List<Conjunction> of(Collection<Conjunction> filters) {
    Set<Conjunction> distinct = new LinkedHashSet<>(filters);
    Tree<Conjunction> tree = Tree.of(distinct);
    return distinct.stream()
        .filter(narrow -> tree.allCovering(narrow, wide -> !Order.winsTie(wide, narrow)))
        .toList();
  }

  /** Changes the set, and returns the change of its minimal cover. */
  public Delta<Conjunction> apply(Delta<Conjunction> change) {
    forest.change(Interface.CLIENTS, change);
    Delta<Conjunction> cover = new Delta<>();
    for (Node node : forest.takeChanged()) {
      if (node.isRoot() != node.forwards.asRoot()) {
        node.forwards = node.isRoot() ? Forwards.EVERYWHERE : Forwards.NOWHERE;
        cover.record(node.isRoot(), node.filter());
      }
    }
    return cover;
  }

  public boolean isEmpty() {
    return forest.rootCount() == 0;
  }

  /** Tells whether a conjunction is in the minimal cover. */
  public boolean holds(Conjunction filter) {
    Node node = forest.node(filter);
    return node != null && node.isRoot();
  }

  /** Returns the conjunction of the minimal cover that stands in for one of the set. */
  public Conjunction rootOver(Conjunction filter) {
    ForestNode node = requireNonNull(forest.node(filter));
    while (node.parent != null) {
      node = node.parent;
    }
    return node.filter();
  }

  /** Returns the conjunctions that one of the set stands in for. */
  public List<Conjunction> under(Conjunction filter) {
    List<ForestNode> found = new ArrayList<>(requireNonNull(forest.node(filter)).successors());
    for (int i = 0; i < found.size(); i++) {
      found.addAll(found.get(i).successors());
    }
    return found.stream().map(Node::filter).toList();
  }
}
