package io.canopy.broker.route;

import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;

/** An interface of a routing table. Its messages are queued on the publisher's thread. */
public sealed interface Recipient permits Recipient.Client, Neighbour {
  /** A client's subscription. */
  non-sealed interface Client extends Recipient {
    /** Queues a message, and does not block. */
    void deliver(SharedMessage message, Throttle publisher);
  }
}
