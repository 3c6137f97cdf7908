package io.canopy.routing.bus.dispatch;

import java.time.Duration;
import java.util.List;

/**
 * The other processes, as an {@link Exchange} reaches them. A method that throws changes nothing.
 * The defaults are those of a bus that is alone.
 */
public interface Transport {
  Transport NONE = new Transport() {};

  /** A thinned subscription in another process. */
  record Remote(long node, long subscription) implements ThinnedRecipient {}

  /** Throws {@link IllegalArgumentException} if a subscription cannot be told to others. */
  default void check(Subscriber subscriber) {}

  /** Asks for the events of a subscription. */
  default void subscribe(Subscriber subscriber) {}

  /** Undoes {@link #subscribe}. */
  default void unsubscribe(Subscriber subscriber) {}

  /** Waits until the known raisers apply all that has been asked for, or returns false. */
  default boolean awaitInForce(Duration timeout) throws InterruptedException {
    return true;
  }

  /** Sends an event to those whose constraints it meets. */
  default void raise(BusEvent event) {}

  /** Sends an event that thinning has picked for some subscriptions. Never throws. */
  default void send(BusEvent event, List<Remote> recipients) {}

  /** Runs a task that may call handlers after a delay, if there is a thread to do so. */
  default void schedule(Runnable task, Duration delay) {}
}
