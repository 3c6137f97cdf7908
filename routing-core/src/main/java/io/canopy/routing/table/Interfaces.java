package io.canopy.routing.table;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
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
 * A table's interfaces. Only {@link #addParents} and {@link #neighbour} may be called while another
 * thread changes the table.
 */
final class Interfaces<I> {
  /** A meter with no limit measures nothing and so never changes. All clients can share it. */
  private static final BudgetMeter NO_BUDGET = BudgetMeter.unlimited();

  final RouteIndex routes = new RouteIndex();
  private final boolean indexesClients;
  private final Map<I, TableInterface<I>> clients = new Object2ObjectOpenHashMap<>();
  private volatile Neighbours<I> neighbours = new Neighbours<>(ImmutableMap.of(), List.of());

  private record Neighbours<I>(ImmutableMap<I, TableInterface<I>> byName, List<I> parents) {}

  Interfaces(boolean indexesClients) {
    this.indexesClients = indexesClients;
  }

  @Nullable TableInterface<I> neighbour(I name) {
    return neighbours.byName.get(requireNonNull(name, "interface"));
  }

  TableInterface<I> requireNeighbour(I name) {
    TableInterface<I> neighbour = neighbour(name);
    checkArgument(neighbour != null, "%s is not a neighbour; connect it first", name);
    return neighbour;
  }

  Set<I> neighbourNames() {
    return neighbours.byName.keySet();
  }

  @Nullable TableInterface<I> find(I name) {
    TableInterface<I> neighbour = neighbour(name);
    return neighbour != null ? neighbour : clients.get(name);
  }

  /** Returns an interface, which is a new client if it was unknown. */
  TableInterface<I> open(I name) {
    TableInterface<I> holder = find(name);
    if (holder == null) {
      holder = new TableInterface<>(name, Standing.CLIENT, NO_BUDGET, routes.groups.take());
      clients.put(name, holder);
    }
    return holder;
  }

  Iterable<TableInterface<I>> all() {
    return Iterables.concat(neighbours.byName.values(), clients.values());
  }

  Collection<TableInterface<I>> neighbours() {
    return neighbours.byName.values();
  }

  TableInterface<I> connect(I name, Standing standing, BudgetMeter budget) {
    TableInterface<I> neighbour =
        new TableInterface<>(name, standing, budget, routes.groups.take());
    setNeighbours(
        Stream.concat(neighbours.byName.values().stream(), Stream.of(neighbour)).toList());
    return neighbour;
  }

  /**
   * Forgets an interface. The removal of its filters from the index must have been published, since
   * its number there goes to the next newcomer.
   */
  void close(TableInterface<I> holder) {
    if (holder.isNeighbour()) {
      setNeighbours(
          neighbours.byName.values().stream().filter(other -> !other.equals(holder)).toList());
    } else {
      clients.remove(holder.name);
    }
    routes.groups.giveBack(holder.group);
  }

  private void setNeighbours(List<TableInterface<I>> all) {
    List<I> parents =
        all.stream()
            .filter(each -> each.standing == Standing.PARENT)
            .map(each -> each.name)
            .toList();
    neighbours = new Neighbours<>(Maps.uniqueIndex(all, each -> each.name), parents);
  }

  /** Puts a change of an interface's conjunctions in the index, where it shows once published. */
  void index(TableInterface<I> holder, Delta<Conjunction> change) {
    if (indexesClients || holder.isNeighbour()) {
      routes.remove(holder.name, holder.group, change.removed());
      routes.add(holder.name, holder.group, change.added());
    }
  }

  /** Adds the parents to the hops of an event, but for the one that it came from. */
  void addParents(List<? super I> hops, @Nullable TableInterface<I> from) {
    List<I> parents = neighbours.parents;
    for (int i = 0; i < parents.size(); i++) {
      if (from == null || !parents.get(i).equals(from.name)) {
        hops.add(parents.get(i));
      }
    }
  }
}
