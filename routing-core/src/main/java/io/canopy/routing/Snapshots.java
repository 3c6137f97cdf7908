package io.canopy.routing;

import com.google.common.collect.ImmutableSet;
import io.canopy.routing.merge.Origins;
import io.canopy.routing.structure.CoveringStructure;
import io.canopy.routing.structure.Node;
import java.util.Collection;
import java.util.List;

/** Copies what is inside a table into values that users may keep. */
record Snapshots<I>(Ports<I> ports, Propagation<I> propagation) {
  List<RoutingNode<I>> nodes(Collection<? extends Node> nodes) {
    return nodes.stream().map(this::node).toList();
  }

  @SuppressWarnings("unchecked") // A table's structure has only its own ports.
  private RoutingNode<I> node(Node node) {
    return new RoutingNode<>(
        node.filter(),
        node.subscribers().stream()
            .map(port -> ((Port<I>) port).name)
            .collect(ImmutableSet.toImmutableSet()),
        ports.neighbours().stream()
            .filter(neighbour -> propagation.forwards(node, neighbour))
            .map(neighbour -> neighbour.name)
            .collect(ImmutableSet.toImmutableSet()),
        node.predecessors().stream().map(Node::filter).toList(),
        node.successors().stream().map(Node::filter).toList());
  }

  List<Merger> mergers(Port<I> neighbour) {
    return propagation.originsOf(neighbour).stream()
        .filter(origin -> !origin.components().equals(List.of(origin.filter())))
        .map(
            origin ->
                new Merger(
                    origin.filter(),
                    origin.components(),
                    origin.covered(),
                    !Origins.isImperfect(origin)))
        .toList();
  }

  Statistics statistics() {
    CoveringStructure structure = propagation.structure();
    long forwarded =
        ports.neighbours().stream().mapToLong(neighbour -> neighbour.forwarded.size()).sum();
    return new Statistics(
        ports.conjunctions(),
        structure.nodes().size(),
        structure.rootCount(),
        forwarded,
        structure.operations());
  }
}
