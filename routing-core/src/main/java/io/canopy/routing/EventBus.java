package io.canopy.routing;

import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Notification;
import io.canopy.routing.thin.Specification;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Carries typed events from those who raise them to the handlers whose constraints they meet.
 * Constraints are evaluated where an event is raised, so an unwanted one goes nowhere. {@link
 * io.canopy.routing.bus.LocalBus} makes a bus for one process, and the module {@code
 * io.canopy.nats} one that spans machines.
 *
 * <p>An event is a record, whose type is the {@linkplain Class#getName name of its class}, or a
 * notification with the name of a type. Either kind reaches subscribers of the other under the same
 * name. A record's fields may be of the types that a {@link Notification} lists, or records.
 *
 * <p><b>Laws.</b> A subscription gets each event that is raised while it is in force, is of its
 * type and meets its constraint: once, and in the order in which one thread raised them. A bus that
 * spans machines may lose events in a fault, but never repeats or reorders them. A handler that
 * throws is reported, stays subscribed and harms no other.
 *
 * <p><b>Cost.</b> A raise costs a {@link FilterIndex#match}, which reads only the fields that
 * constraints name. If the type has thinned subscriptions, it also reads every field once, to bound
 * the bytes of a batch.
 *
 * <p><b>Threads.</b> Any thread may call any method, from a handler too. The handlers on the
 * raiser's own bus run on the raiser's thread, oldest subscription first, so one handler runs on
 * several threads at once if several raise. What a handler raises is delivered after the event at
 * hand has reached all its handlers.
 */
public interface EventBus extends AutoCloseable {
  /**
   * Subscribes to the records of a class that meet a constraint. {@link Filter#all} takes them all.
   *
   * @throws FilterException if the constraint names no field of the record, or reads one as a type
   *     that it is not
   * @throws IllegalArgumentException if a field's type has no meaning in an event
   * @throws IllegalStateException if the bus is closed
   */
  <E extends Record> Subscription subscribe(
      Class<E> type, Filter constraint, Consumer<? super E> handler);

  /**
   * Subscribes to the events of a type that meet a constraint, as notifications.
   *
   * @param type words joined by dots, without spaces, {@code *} or {@code >}, as in {@code
   *     badge.sighting}; 255 characters at most
   * @throws IllegalArgumentException if the type is no such name
   * @throws IllegalStateException if the bus is closed
   */
  Subscription subscribe(String type, Filter constraint, Consumer<? super Notification> handler);

  /**
   * Subscribes to as much of a stream of records as a specification needs. Each raiser thins its
   * own events for all such subscriptions together, so that they share events, and holds a batch
   * back for that. Their handlers are called one at a time for each type, by the thread that ends
   * the batch, which waits for the batches before its own. If that wait would deadlock, as when the
   * handlers of two buses raise on each other, the thread that is waited for calls them instead.
   *
   * @throws IllegalArgumentException also if the specification names no field of the record, or has
   *     functions of your own and would have to leave the process
   * @see #subscribe(Class, Filter, Consumer)
   */
  <E extends Record> Subscription subscribe(
      Class<E> type, Specification thinning, Consumer<? super E> handler);

  /**
   * Subscribes to as much of a stream of notifications as a specification needs.
   *
   * @see #subscribe(Class, Specification, Consumer)
   * @see #subscribe(String, Filter, Consumer)
   */
  Subscription subscribe(
      String type, Specification thinning, Consumer<? super Notification> handler);

  /**
   * Raises a record.
   *
   * @throws IllegalArgumentException if a field's type has no meaning in an event
   * @throws IllegalStateException if the bus is closed
   */
  void raise(Record event);

  /**
   * Raises a notification as an event of a type.
   *
   * @throws IllegalArgumentException if the type is no valid name
   * @throws IllegalStateException if the bus is closed
   */
  void raise(String type, Notification event);

  /** Releases the events that were raised here and are held back for thinning. */
  void flush();

  /**
   * Flushes, unless a handler calls it, then cancels all subscriptions and refuses further use.
   * Closing again changes nothing.
   */
  @Override
  void close();

  /** One handler's interest in a type of event. Any thread may use it. */
  interface Subscription {
    /** Returns the name of the events' type. */
    String type();

    /** Returns the constraint, or the selector of the thinning specification. */
    Filter constraint();

    /**
     * Waits until every raiser that this bus knows of applies the subscription. On its own bus it
     * is in force from the start.
     *
     * @return false if the time ran out first, or the subscription is cancelled
     */
    boolean awaitInForce(Duration timeout) throws InterruptedException;

    /**
     * Cancels the subscription, unless it is cancelled already. The handler gets no more events,
     * but for any that another thread is just handing to it.
     */
    void unsubscribe();
  }

  /**
   * An event that a subscription did not take.
   *
   * @param subscription whose handler it was for
   * @param event the event's fields
   * @param cause what the handler threw, or why the event does not fit the subscriber's record
   */
  record Failure(Subscription subscription, Notification event, Throwable cause) {}
}
