package io.canopy.routing.structure;

import io.canopy.filter.Conjunction;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * Conjunctions with their subscribers, ordered by covering. Whatever its shape, its roots are the
 * minimal cover, and each other node has an edge from a node that covers it.
 */
public interface CoveringStructure {
  /** Returns the filters poset. */
  static CoveringStructure poset() {
    return new Elimination(new Poset());
  }

  /** Returns the poset-derived forest. */
  static CoveringStructure forest() {
    return new Forest();
  }

  static CoveringStructure balancedForest() {
    return new BalancedForest();
  }

  static CoveringStructure nonRedundantForest() {
    return new Elimination(new BalancedForest());
  }

  /** Adds subscriptions that are not there, and removes some that are. */
  void change(Interface subscriber, Delta<Conjunction> change);

  Collection<? extends Node> nodes();

  Collection<? extends Node> roots();

  int rootCount();

  /** Returns the nodes that an interface subscribes to. */
  List<Node> heldBy(Interface subscriber);

  /** Tests the nodes above a conjunction, with or without a path to it, until one fails. */
  boolean allAbove(Conjunction filter, Predicate<? super Node> test);

  /** Returns the nodes that were added, removed, moved or subscribed to since the last call. */
  List<Node> takeChanged();

  /** Returns the edges of a forest. Any other structure has none to give. */
  default Lineage lineage() {
    return Lineage.NONE;
  }

  /**
   * Fills an empty structure by some changes. A forest takes the edges of a lineage for the nodes
   * that those bring, and searches only for the places of any others.
   */
  default void resume(Lineage lineage, Runnable changes) {
    changes.run();
  }

  /** Returns how many such changes there have ever been. */
  long operations();
}
