package io.canopy.routing.table;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.routing.structure.Delta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The steps of one batch, which routes see all at once or, if they are undone, never. */
final class Transaction<I> {
  private final Interfaces<I> interfaces;
  private final Map<TableInterface<I>, Delta<Conjunction>> subscribed = new LinkedHashMap<>();
  private final Map<TableInterface<I>, Delta<Conjunction>> advertised = new LinkedHashMap<>();
  private final List<FilterChange<I>> taken = new ArrayList<>();

  Transaction(Interfaces<I> interfaces) {
    this.interfaces = interfaces;
  }

  /** Changes what an interface holds, but not yet the index that routes read. */
  void take(FilterChange<I> step) {
    if (change(step, step.adds())) {
      taken.add(step);
    }
  }

  private boolean change(FilterChange<I> step, boolean adds) {
    TableInterface<I> holder = interfaces.open(step.name());
    Delta<Conjunction> change = subscribed.computeIfAbsent(holder, unused -> new Delta<>());
    return step.isAdvertisement()
        ? holder
            .advertisements()
            .change(
                adds, step.filter(), advertised.computeIfAbsent(holder, unused -> new Delta<>()))
        : holder.subscriptions.change(adds, step.filter(), change);
  }

  /** Passes on the net change of each interface. */
  void tell(Propagation<I> propagation) {
    subscribed.forEach(propagation::subscriptionsChanged);
    advertised.forEach(propagation::advertisementsChanged);
  }

  /** Lets routes see all the steps. */
  void publish() {
    subscribed.forEach(interfaces::index);
    interfaces.routes.publish();
    closeIdle();
  }

  void undo() {
    Lists.reverse(taken).forEach(step -> change(step, !step.adds()));
    closeIdle();
  }

  private void closeIdle() {
    for (TableInterface<I> holder : subscribed.keySet()) {
      if (holder.isIdle()) {
        interfaces.close(holder);
      }
    }
  }
}
