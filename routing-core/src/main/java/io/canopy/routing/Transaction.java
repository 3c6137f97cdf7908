package io.canopy.routing;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.routing.structure.Delta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The steps of one batch, which routes see all at once or, if they are undone, never. */
final class Transaction<I> {
  private final Ports<I> ports;
  private final Map<Port<I>, Delta<Conjunction>> subscribed = new LinkedHashMap<>();
  private final Map<Port<I>, Delta<Conjunction>> advertised = new LinkedHashMap<>();
  private final List<Batch.Step<I>> taken = new ArrayList<>();

  Transaction(Ports<I> ports) {
    this.ports = ports;
  }

  void take(Batch.Step<I> step) {
    if (change(step, step.adds())) {
      taken.add(step);
    }
  }

  private boolean change(Batch.Step<I> step, boolean adds) {
    Port<I> port = ports.open(step.name());
    Delta<Conjunction> change = subscribed.computeIfAbsent(port, unused -> new Delta<>());
    return step.isAdvertisement()
        ? port.advertisements()
            .change(adds, step.filter(), advertised.computeIfAbsent(port, unused -> new Delta<>()))
        : port.subscriptions.change(adds, step.filter(), change);
  }

  void tell(Propagation<I> propagation) {
    subscribed.forEach(propagation::subscriptionsChanged);
    advertised.forEach(propagation::advertisementsChanged);
  }

  void publish() {
    subscribed.forEach(ports::index);
    ports.publish();
    closeIdle();
  }

  void undo() {
    Lists.reverse(taken).forEach(step -> change(step, !step.adds()));
    closeIdle();
  }

  private void closeIdle() {
    for (Port<I> port : subscribed.keySet()) {
      if (port.isIdle()) {
        ports.close(port);
      }
    }
  }
}
