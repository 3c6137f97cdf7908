package io.canopy.broker.route;

import com.google.common.collect.Sets;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Batch;
import io.canopy.routing.Changes;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The wishes of a topic that has too few to repay a table. They are tried in turn, and what a
 * neighbour is to hold is worked out anew at each change. Immutable.
 *
 * @param told what each neighbour holds, if anything
 */
record FewWishes(Merging merging, List<Wish> wishes, Map<Neighbour, Set<Filter>> told)
    implements Wishes {
  private static final int MOST = 8;
  private static final Set<Filter> EVERYTHING = Set.of(Filter.all());

  @Override
  public Set<Recipient> route(Notification event, @Nullable Neighbour from) {
    Set<Recipient> found = Set.of();
    for (int i = 0; i < wishes.size(); i++) {
      Wish wish = wishes.get(i);
      if (!wish.recipient().equals(from) && wish.filter().matches(event)) {
        found =
            found.isEmpty()
                ? Set.of(wish.recipient())
                : Sets.union(found, Set.of(wish.recipient())).immutableCopy();
      }
    }
    return found;
  }

  @Override
  public Wishes change(
      List<Wish> removed, List<Wish> added, Set<Neighbour> neighbours, Asking asking) {
    List<Wish> next = new ArrayList<>(wishes);
    removed.forEach(next::remove);
    next.addAll(added);
    if (next.size() > MOST) {
      TabledWishes tabled = new TabledWishes(merging, next, neighbours);
      neighbours.forEach(each -> ask(each, tabled.forwarded(each), asking));
      return tabled;
    }
    FewWishes changed = new FewWishes(merging, List.copyOf(next), told);
    for (Neighbour neighbour : neighbours) {
      if (!changed.owedTo(neighbour).equals(owedTo(neighbour))) {
        changed = changed.connect(neighbour, asking);
      }
    }
    return changed;
  }

  private List<Filter> owedTo(Neighbour neighbour) {
    return wishes.stream()
        .filter(wish -> !wish.recipient().equals(neighbour))
        .map(Wish::filter)
        .toList();
  }

  @Override
  public FewWishes connect(Neighbour neighbour, Asking asking) {
    return telling(neighbour, merged(owedTo(neighbour)), asking);
  }

  /** A table that is used once covers and merges them just as a larger topic's are. */
  private Set<Filter> merged(List<Filter> filters) {
    if (filters.isEmpty() || filters.contains(Filter.all())) {
      return filters.isEmpty() ? Set.of() : EVERYTHING;
    }
    RoutingTable<String> table = RoutingTable.<String>builder().merging(merging).build();
    table.connect("neighbour");
    Batch<String> batch = table.batch();
    filters.forEach(filter -> batch.subscribe("others", filter));
    return batch.commit().added("neighbour");
  }

  @Override
  public FewWishes disconnect(Neighbour neighbour, Asking asking) {
    return telling(neighbour, Set.of(), asking);
  }

  private FewWishes telling(Neighbour neighbour, Set<Filter> wanted, Asking asking) {
    ask(neighbour, wanted, asking);
    Map<Neighbour, Set<Filter>> next = new HashMap<>(told);
    next.compute(neighbour, (key, old) -> wanted.isEmpty() ? null : wanted);
    return new FewWishes(merging, wishes, Map.copyOf(next));
  }

  private void ask(Neighbour neighbour, Set<Filter> wanted, Asking asking) {
    Set<Filter> held = told.getOrDefault(neighbour, Set.of());
    asking.ask(neighbour, Changes.of(Sets.difference(wanted, held), Sets.difference(held, wanted)));
  }
}
