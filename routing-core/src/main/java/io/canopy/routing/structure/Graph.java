package io.canopy.routing.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the poset and the forests share: one node for each conjunction, and the list of changes. */
abstract class Graph<N extends Node> implements CoveringStructure {
  private Map<Conjunction, N> nodes = new HashMap<>();
  private List<Node> changed = new ArrayList<>();
  private long operations;

  abstract N newNode(Conjunction filter);

  /** Gives a new node its edges. */
  abstract void link(N node);

  /** Takes out a node that has lost its last subscriber. */
  abstract void unlink(N node);

  /** Is told that a node has gained a subscriber, with a step of 1, or lost one, with -1. */
  void resubscribed(N node, Interface subscriber, int step) {}

  /**
   * A node that covers others goes last, so that what a wider one takes over never passes through
   * the roots.
   */
  @Override
  public final void change(Interface subscriber, Delta<Conjunction> change) {
    List<Conjunction> covering = new ArrayList<>();
    for (Conjunction filter : change.removed()) {
      if (change.added().isEmpty() || requireNonNull(nodes.get(filter)).isLeaf()) {
        remove(subscriber, filter);
      } else {
        covering.add(filter);
      }
    }
    change.added().forEach(filter -> add(subscriber, filter));
    covering.forEach(filter -> remove(subscriber, filter));
  }

  private void add(Interface subscriber, Conjunction filter) {
    int before = nodes.size();
    N node = open(filter);
    boolean isNew = nodes.size() > before;
    node.subscribe(subscriber);
    resubscribed(node, subscriber, 1);
    report(node);
    if (isNew) {
      link(node);
    }
  }

  private void remove(Interface subscriber, Conjunction filter) {
    N node = requireNonNull(nodes.get(filter));
    node.unsubscribe(subscriber);
    resubscribed(node, subscriber, -1);
    report(node);
    dropIfUnheld(node);
  }

  /** Makes room in an empty structure. */
  final void expect(int count) {
    nodes = Maps.newHashMapWithExpectedSize(count);
  }

  /** Returns a filter's node, which has no edges and no subscriber if it is new. */
  final N open(Conjunction filter) {
    return nodes.computeIfAbsent(filter, this::newNode);
  }

  final void dropIfUnheld(N node) {
    if (!node.isHeld()) {
      nodes.remove(node.filter());
      unlink(node);
      nodes = nodes.isEmpty() ? new HashMap<>() : nodes; // A map never gives its table back.
    }
  }

  final @Nullable N node(Conjunction filter) {
    return nodes.get(filter);
  }

  final void report(Node node) {
    if (!node.changed) {
      node.changed = true;
      changed.add(node);
      operations++;
    }
  }

  @Override
  public final List<Node> takeChanged() {
    List<Node> taken = changed;
    changed = new ArrayList<>();
    for (Node node : taken) {
      node.changed = false;
    }
    return taken;
  }

  @Override
  public final long operations() {
    return operations;
  }

  @Override
  public final Collection<N> nodes() {
    return Collections.unmodifiableCollection(nodes.values());
  }

  @Override
  public List<Node> heldBy(Interface subscriber) {
    List<Node> held = new ArrayList<>(nodes.values());
    held.removeIf(node -> !node.subscribers().contains(subscriber));
    return held;
  }
}
