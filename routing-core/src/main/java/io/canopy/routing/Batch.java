package io.canopy.routing;

import io.canopy.filter.Filter;
import io.canopy.routing.table.FilterChange;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes to a {@link RoutingTable} that take effect together, in order, with one net update. Until
 * {@link #commit}, the table is untouched. A batch is for one thread.
 *
 * @param <I> the caller's names for interfaces
 */
public final class Batch<I> {
  private final RoutingTable<I> table;
  private final List<FilterChange<I>> steps = new ArrayList<>();

  Batch(RoutingTable<I> table) {
    this.table = table;
  }

  /** As {@link RoutingTable#subscribe}. */
  public Batch<I> subscribe(I subscriber, Filter filter) {
    return then(new FilterChange<>(subscriber, filter, false, true));
  }

  /** As {@link RoutingTable#unsubscribe}. */
  public Batch<I> unsubscribe(I subscriber, Filter filter) {
    return then(new FilterChange<>(subscriber, filter, false, false));
  }

  /** As {@link RoutingTable#advertise}. */
  public Batch<I> advertise(I publisher, Filter filter) {
    return then(new FilterChange<>(publisher, filter, true, true));
  }

  /** As {@link RoutingTable#unadvertise}. */
  public Batch<I> unadvertise(I publisher, Filter filter) {
    return then(new FilterChange<>(publisher, filter, true, false));
  }

  private Batch<I> then(FilterChange<I> step) {
    steps.add(step);
    return this;
  }

  /** Makes all the changes or, if one is refused, none. The batch is then empty again. */
  public Update<I> commit() {
    Update<I> update = table.commit(steps);
    steps.clear();
    return update;
  }
}
