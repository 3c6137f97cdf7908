package io.canopy.broker.route;

import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.routing.Changes;
import io.canopy.routing.thin.Specification;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The router at the other end of a link. */
public non-sealed interface Neighbour extends Recipient {
  /** Sends it a change of what this router wants of a destination. */
  void ask(String destination, Changes changes);

  /** Tells it of an application by this router's number or, with null, that it has left. */
  void askThinned(String destination, long number, @Nullable Specification specification);

  /**
   * Queues a message, and does not block.
   *
   * @param labels the neighbour's numbers for the applications that thinning picked the event for,
   *     or none for an event that a filter matched
   */
  void forward(SharedMessage message, List<Long> labels, Throttle publisher);
}
