package io.canopy.broker.route;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Batch;
import io.canopy.routing.Changes;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Update;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The wishes of a topic, in a routing table of its own. */
final class TabledWishes implements Wishes {
  private final RoutingTable<Recipient> table;

  /** Makes the table, and asks the neighbours nothing. */
  TabledWishes(Merging merging, List<Wish> wishes, Set<Neighbour> neighbours) {
    table = RoutingTable.<Recipient>builder().merging(merging).build();
    neighbours.forEach(table::connect);
    change(List.of(), wishes, neighbours, (neighbour, changes) -> {});
  }

  Set<Filter> forwarded(Neighbour neighbour) {
    return table.forwarded(neighbour);
  }

  boolean hasOverdueMergers() {
    return table.hasOverdueMergers();
  }

  @Override
  public Set<Recipient> route(Notification event, @Nullable Neighbour from) {
    return from == null ? table.route(event) : table.route(event, from);
  }

  @Override
  public Wishes change(
      List<Wish> removed, List<Wish> added, Set<Neighbour> neighbours, Asking asking) {
    Batch<Recipient> batch = table.batch();
    removed.forEach(old -> batch.unsubscribe(old.recipient(), old.filter()));
    added.forEach(wanted -> batch.subscribe(wanted.recipient(), wanted.filter()));
    return sending(batch.commit(), asking);
  }

  @Override
  public Wishes connect(Neighbour neighbour, Asking asking) {
    return sending(table.connect(neighbour), asking);
  }

  @Override
  public Wishes disconnect(Neighbour neighbour, Asking asking) {
    asking.ask(neighbour, Changes.of(Set.of(), forwarded(neighbour)));
    return sending(table.disconnect(neighbour), asking);
  }

  private Wishes sending(Update<Recipient> update, Asking asking) {
    update.neighbours().forEach(each -> asking.ask((Neighbour) each, update.to(each)));
    return this;
  }
}
