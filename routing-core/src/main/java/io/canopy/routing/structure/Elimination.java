package io.canopy.routing.structure;

import io.canopy.filter.Conjunction;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Keeps out of a structure each filter that another of the same interface covers, and restores it
 * when that one goes.
 */
final class Elimination implements CoveringStructure {
  private final CoveringStructure structure;
  private Map<Interface, MinimalCover> covers = new HashMap<>();

  Elimination(CoveringStructure structure) {
    this.structure = structure;
  }

  @Override
  public void change(Interface subscriber, Delta<Conjunction> change) {
    MinimalCover cover = covers.computeIfAbsent(subscriber, unused -> new MinimalCover());
    structure.change(subscriber, cover.apply(change));
    if (cover.isEmpty()) {
      covers.remove(subscriber);
      covers = covers.isEmpty() ? new HashMap<>() : covers;
    }
  }

  @Override
  public Collection<? extends Node> nodes() {
    return structure.nodes();
  }

  @Override
  public Collection<? extends Node> roots() {
    return structure.roots();
  }

  @Override
  public int rootCount() {
    return structure.rootCount();
  }

  @Override
  public List<Node> heldBy(Interface subscriber) {
    return structure.heldBy(subscriber);
  }

  @Override
  public boolean allAbove(Conjunction filter, Predicate<? super Node> test) {
    return structure.allAbove(filter, test);
  }

  @Override
  public List<Node> takeChanged() {
    return structure.takeChanged();
  }

  @Override
  public Lineage lineage() {
    return structure.lineage();
  }

  @Override
  public void resume(Lineage lineage, Runnable changes) {
    structure.resume(lineage, changes);
  }

  @Override
  public long operations() {
    return structure.operations();
  }
}
