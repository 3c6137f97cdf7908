package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.routing.index.Groups;
import io.canopy.routing.index.Tree;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Delta;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's interfaces, and the index of what each of them asked for. Only {@link #match}, {@link
 * #addParents} and {@link #neighbour} may be called beside the writer.
 */
final class Ports<I> {
  /** With no length to measure, it never changes, and so all clients can share it. */
  private static final BudgetMeter NO_BUDGET = BudgetMeter.unlimited();

  private final Tree<I> index = new Tree<>();
  private final Groups groups = new Groups();
  private final Map<I, Port<I>> clients = new Object2ObjectOpenHashMap<>();
  private volatile Neighbours<I> neighbours = new Neighbours<>(ImmutableMap.of(), List.of());

  private record Neighbours<I>(ImmutableMap<I, Port<I>> byName, List<I> parents) {}

  @Nullable Port<I> neighbour(I name) {
    return neighbours.byName.get(requireNonNull(name, "interface"));
  }

  Set<I> neighbourNames() {
    return neighbours.byName.keySet();
  }

  @Nullable Port<I> find(I name) {
    Port<I> neighbour = neighbour(name);
    return neighbour != null ? neighbour : clients.get(name);
  }

  /** Returns an interface, which is a new client if it was unknown. */
  Port<I> open(I name) {
    Port<I> port = find(name);
    if (port == null) {
      port = new Port<>(name, null, NO_BUDGET, groups.take());
      clients.put(name, port);
    }
    return port;
  }

  Iterable<Port<I>> all() {
    return Iterables.concat(neighbours.byName.values(), clients.values());
  }

  Collection<Port<I>> neighbours() {
    return neighbours.byName.values();
  }

  Port<I> connect(I name, Role role, BudgetMeter budget) {
    Port<I> port = new Port<>(name, role, budget, groups.take());
    setNeighbours(Stream.concat(neighbours.byName.values().stream(), Stream.of(port)).toList());
    return port;
  }

  /** Forgets an interface that has nothing in the index, as last published. */
  void close(Port<I> port) {
    if (port.isNeighbour()) {
      setNeighbours(
          neighbours.byName.values().stream().filter(other -> !other.equals(port)).toList());
    } else {
      clients.remove(port.name);
    }
    groups.giveBack(port.group);
  }

  private void setNeighbours(List<Port<I>> ports) {
    List<I> parents =
        ports.stream().filter(port -> port.role == Role.PARENT).map(port -> port.name).toList();
    neighbours = new Neighbours<>(Maps.uniqueIndex(ports, port -> port.name), parents);
  }

  /** Puts a change of an interface's conjunctions in the index, where it shows once published. */
  void index(Port<I> port, Delta<Conjunction> change) {
    change.removed().forEach(conjunction -> index.remove(conjunction, port.name, port.group));
    change.added().forEach(conjunction -> index.add(conjunction, port.name, port.group));
  }

  void publish() {
    index.publish();
  }

  int conjunctions() {
    return index.size();
  }

  Set<String> attributes() {
    return index.attributes();
  }

  /** Returns the interfaces that want an event, but for the neighbour that it came from. */
  List<I> match(Notification event, @Nullable Port<I> from) {
    return index.matchExcept(event, from == null ? -1 : from.group);
  }

  /** Adds the parents to the hops of an event, but for the one that it came from. */
  void addParents(List<I> hops, @Nullable Port<I> from) {
    List<I> parents = neighbours.parents;
    for (int i = 0; i < parents.size(); i++) {
      if (from == null || !parents.get(i).equals(from.name)) {
        hops.add(parents.get(i));
      }
    }
  }
}
