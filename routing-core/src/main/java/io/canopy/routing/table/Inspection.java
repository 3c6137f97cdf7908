package io.canopy.routing.table;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.structure.CoveringStructure;
import io.canopy.routing.structure.Node;
import java.util.List;
import java.util.Set;

/**
 * Answers questions about what is inside a table. No thread may change the table meanwhile. The
 * sets that it returns are copies, but the structure and its nodes are the table's own.
 */
public final class Inspection<I> {
  private final TableWorks<I> table;
  private final Interfaces<I> interfaces;

  Inspection(TableWorks<I> table, Interfaces<I> interfaces) {
    this.table = table;
    this.interfaces = interfaces;
  }

  /** Returns the subscriptions that a neighbour holds; none for any other name. */
  public Set<Filter> forwarded(I name) {
    TableInterface<I> neighbour = interfaces.neighbour(name);
    return neighbour == null ? Set.of() : ImmutableSet.copyOf(neighbour.forwarded);
  }

  /** Returns the advertisements that a neighbour holds; none for any other name. */
  public Set<Filter> advertised(I name) {
    TableInterface<I> neighbour = interfaces.neighbour(name);
    return neighbour == null ? Set.of() : ImmutableSet.copyOf(neighbour.advertised);
  }

  /** Returns the filters that an interface subscribes to, as it gave them. */
  public Set<Filter> subscriptions(I name) {
    TableInterface<I> subscriber = interfaces.find(name);
    return subscriber == null ? Set.of() : subscriber.subscriptions.filters();
  }

  /** Returns the covering structure of the subscriptions. */
  public CoveringStructure structure() {
    return table.propagation().structure();
  }

  /** Returns the nodes that an interface subscribes to. */
  public List<Node> nodesOf(I name) {
    TableInterface<I> subscriber = interfaces.find(name);
    return subscriber == null ? List.of() : structure().heldBy(subscriber);
  }

  /** Returns the interfaces that subscribe to a node. */
  @SuppressWarnings("unchecked") // A table's structure has only that table's interfaces.
  public Set<I> subscribersOf(Node node) {
    return node.subscribers().stream()
        .map(subscriber -> ((TableInterface<I>) subscriber).name)
        .collect(ImmutableSet.toImmutableSet());
  }

  /** Returns a node's forwards set, before advertisements and merging narrow it. */
  public Set<I> forwardsOf(Node node) {
    Propagation<I> propagation = table.propagation();
    return interfaces.neighbours().stream()
        .filter(neighbour -> propagation.forwards(node, neighbour))
        .map(neighbour -> neighbour.name)
        .collect(ImmutableSet.toImmutableSet());
  }

  /**
   * Returns the mergers that a neighbour holds, with what each stands for.
   *
   * @throws IllegalArgumentException if the interface is no neighbour
   */
  public List<Origin> mergers(I name) {
    return table.propagation().originsOf(interfaces.requireNeighbour(name)).stream()
        .filter(origin -> !origin.components().equals(List.of(origin.filter())))
        .toList();
  }

  /** Counts the conjunctions that are subscribed to, once for each interface. */
  public int subscribedCount() {
    return interfaces.routes.index.size();
  }

  /** Counts the subscriptions that neighbours hold, once for each neighbour. */
  public long forwardedCount() {
    return interfaces.neighbours().stream().mapToLong(each -> each.forwarded.size()).sum();
  }
}
