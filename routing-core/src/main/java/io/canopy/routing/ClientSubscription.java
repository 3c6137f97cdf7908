package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A filter that a client has given a {@link SubscriptionTable}, under an id of its choosing.
 * Immutable, but for its count of matches.
 *
 * @param <I> the caller's names for clients and neighbours
 * @param <P> what the caller keeps with each subscription
 */
public final class ClientSubscription<I, P> {
  @SuppressWarnings("rawtypes") // A class literal has no type arguments.
  private static final AtomicLongFieldUpdater<ClientSubscription> MATCH_COUNT =
      AtomicLongFieldUpdater.newUpdater(ClientSubscription.class, "matchCount");

  private final I client;
  private final String id;
  private final Filter filter;
  private final P payload;
  private final int priority;
  final @Nullable Predicate<? super Notification> predicate;

  /** Its number in the index, in the copy that a table holds. */
  int group;

  private volatile long matchCount;

  private ClientSubscription(
      I client,
      String id,
      Filter filter,
      P payload,
      int priority,
      @Nullable Predicate<? super Notification> predicate) {
    this.client = requireNonNull(client, "client");
    this.id = requireNonNull(id, "id");
    this.filter = requireNonNull(filter, "filter");
    this.payload = requireNonNull(payload, "payload");
    this.priority = priority;
    this.predicate = predicate;
  }

  /** Returns a subscription of priority 0, with no predicate. */
  public static <I, P> ClientSubscription<I, P> of(I client, String id, Filter filter, P payload) {
    return new ClientSubscription<>(client, id, filter, payload, 0, null);
  }

  /**
   * Returns this subscription with a test in Java, in place of any that it had. The test is given
   * only the events that match the filter, on the thread that matches, and no neighbour learns of
   * it. If it throws, that is logged, and the event is not for this subscription.
   */
  public ClientSubscription<I, P> where(Predicate<? super Notification> predicate) {
    return new ClientSubscription<>(
        client, id, filter, payload, priority, requireNonNull(predicate));
  }

  /** Returns this subscription with a priority for {@link Matches#best}. The higher is better. */
  public ClientSubscription<I, P> withPriority(int priority) {
    return new ClientSubscription<>(client, id, filter, payload, priority, predicate);
  }

  /** Returns whose it is. */
  public I client() {
    return client;
  }

  /** Returns its id, which is unique among the client's. */
  public String id() {
    return id;
  }

  /** Returns its filter. */
  public Filter filter() {
    return filter;
  }

  /** Returns what the caller keeps with it. */
  public P payload() {
    return payload;
  }

  /** Returns its priority. */
  public int priority() {
    return priority;
  }

  /**
   * Returns how many matches have named it so far. Only a subscription that a table has returned
   * counts them. A replacement starts at 0, and a snapshot keeps the count.
   */
  public long matchCount() {
    return matchCount;
  }

  void count(long matches) {
    MATCH_COUNT.addAndGet(this, matches);
  }

  /** Returns a copy for a table to keep, which has counted nothing. */
  ClientSubscription<I, P> copy() {
    return withPriority(priority);
  }

  /** Compares all but the count. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClientSubscription<?, ?> that
        && id.equals(that.id)
        && client.equals(that.client)
        && filter.equals(that.filter)
        && payload.equals(that.payload)
        && priority == that.priority
        && Objects.equals(predicate, that.predicate);
  }

  @Override
  public int hashCode() {
    return 31 * client.hashCode() + id.hashCode();
  }

  @Override
  public String toString() {
    return client + "/" + id + ": " + filter;
  }
}
