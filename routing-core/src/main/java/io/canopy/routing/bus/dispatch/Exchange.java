package io.canopy.routing.bus.dispatch;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.EventBus;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.stream.OlderSources;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions of one process. With {@link Transport#NONE} it is the whole bus.
 *
 * <p>Subscribing and unsubscribing hold this bus's lock while they call the transport. The methods
 * that the transport calls do not take that lock, and no handler runs under it.
 */
public final class Exchange implements EventBus {
  private static final System.Logger LOG = System.getLogger("io.canopy.routing");
  private static final Comparator<Subscriber> OLDEST_FIRST =
      Comparator.comparingLong(Subscriber::id);

  final Transport transport;
  private final Consumer<? super Failure> onFailure;
  private final ThinningGroup.Builder groups;
  private final Turns turns = new Turns();
  private final Picked picked = new Picked();
  private final Map<Long, Subscriber> subscribers = new ConcurrentHashMap<>();

  // By type, and only while the type has subscriptions of the kind.
  private final Map<String, FilterIndex<Subscriber>> indexes = new ConcurrentHashMap<>();
  private final Map<String, ThinnedStream<ThinnedRecipient, BusEvent>> streams =
      new ConcurrentHashMap<>();

  private long lastId;
  private volatile boolean closed;

  public Exchange(
      Transport transport, Consumer<? super Failure> onFailure, ThinningGroup.Builder groups) {
    this.transport = transport;
    this.onFailure = onFailure;
    this.groups = groups;
  }

  /** What a bus does with a failure unless it is given a listener. */
  public static void log(Failure failure) {
    LOG.log(
        System.Logger.Level.WARNING,
        "A handler failed, of " + Ascii.truncate(failure.subscription().toString(), 200, "..."),
        failure.cause());
  }

  @Override
  public <E extends Record> Subscription subscribe(
      Class<E> type, Filter constraint, Consumer<? super E> handler) {
    RecordShape.of(type).check(constraint);
    return add(type.getName(), constraint, null, ofRecords(type, handler));
  }

  @Override
  public Subscription subscribe(
      String type, Filter constraint, Consumer<? super Notification> handler) {
    return add(type, constraint, null, ofNotifications(handler));
  }

  @Override
  public <E extends Record> Subscription subscribe(
      Class<E> type, Specification thinning, Consumer<? super E> handler) {
    RecordShape.of(type).check(thinning);
    return add(type.getName(), thinning.selector(), thinning, ofRecords(type, handler));
  }

  @Override
  public Subscription subscribe(
      String type, Specification thinning, Consumer<? super Notification> handler) {
    return add(type, thinning.selector(), thinning, ofNotifications(handler));
  }

  private static <E extends Record> Consumer<BusEvent> ofRecords(
      Class<E> type, Consumer<? super E> handler) {
    requireNonNull(handler, "handler");
    return event -> handler.accept(event.as(type));
  }

  private static Consumer<BusEvent> ofNotifications(Consumer<? super Notification> handler) {
    requireNonNull(handler, "handler");
    return event -> handler.accept(event.notification());
  }

  private synchronized Subscription add(
      String type,
      Filter constraint,
      @Nullable Specification thinning,
      Consumer<BusEvent> handler) {
    checkOpen();
    TypeNames.check(type, "type name");
    Subscriber subscriber = new Subscriber(this, ++lastId, type, constraint, thinning, handler);
    transport.check(subscriber);
    subscribers.put(subscriber.id(), subscriber);
    if (thinning == null) {
      indexes.computeIfAbsent(type, unused -> FilterIndex.create()).put(subscriber, constraint);
    } else {
      thinFor(type, subscriber, thinning);
    }
    transport.subscribe(subscriber);
    return subscriber;
  }

  synchronized void remove(Subscriber subscriber) {
    if (subscribers.remove(subscriber.id()) == null) {
      return;
    }
    if (subscriber.thinning() == null) {
      FilterIndex<Subscriber> index = requireNonNull(indexes.get(subscriber.type()));
      index.remove(subscriber);
      if (index.size() == 0) {
        indexes.remove(subscriber.type());
      }
    } else {
      stopThinningFor(subscriber.type(), subscriber);
    }
    if (!closed) {
      transport.unsubscribe(subscriber);
    }
  }

  /** Adds a subscription to the group that a type's events are thinned for. */
  public void thinFor(String type, ThinnedRecipient recipient, Specification specification) {
    streams.compute(
        type,
        (unused, known) -> {
          ThinnedStream<ThinnedRecipient, BusEvent> stream =
              known == null ? new ThinnedStream<>(groups) : known;
          stream.join(recipient, specification);
          return stream;
        });
  }

  /** Undoes {@link #thinFor}. */
  public void stopThinningFor(String type, ThinnedRecipient recipient) {
    streams.computeIfPresent(type, (unused, stream) -> stream.leave(recipient) ? stream : null);
  }

  @Override
  public void raise(Record event) {
    raise(BusEvent.of(event));
  }

  @Override
  public void raise(String type, Notification event) {
    raise(BusEvent.of(type, requireNonNull(event, "event")));
  }

  private void raise(BusEvent event) {
    checkOpen();
    // All that can refuse the event comes before the first handler, which may raise another.
    List<Subscriber> matches = match(event);
    transport.raise(event);
    ThinnedStream<ThinnedRecipient, BusEvent> stream = streams.get(event.type());
    if (stream != null || !matches.isEmpty()) {
      turns.take(
          () -> {
            matches.forEach(subscriber -> subscriber.handle(event));
            if (stream != null) {
              stream.offer(event.notification(), event, event.size(), picked);
            }
          });
    }
  }

  /** Hands an event from another process to the subscriptions whose constraints it meets. */
  public void receive(BusEvent event) {
    List<Subscriber> matches = match(event);
    turns.take(() -> matches.forEach(subscriber -> subscriber.handle(event)));
  }

  /** Hands an event from another process to a subscription that thinning there has picked. */
  public void receive(BusEvent event, long subscription) {
    Subscriber subscriber = subscribers.get(subscription);
    Specification thinning = subscriber == null ? null : subscriber.thinning();
    if (subscriber != null
        && subscriber.type().equals(event.type())
        && (thinning == null || OlderSources.isWanted(thinning, event.notification()))) {
      turns.take(() -> subscriber.handle(event));
    }
  }

  private List<Subscriber> match(BusEvent event) {
    FilterIndex<Subscriber> index = indexes.get(event.type());
    if (index == null) {
      return List.of();
    }
    List<Subscriber> matches = index.match(event.notification());
    matches.sort(OLDEST_FIRST);
    return matches;
  }

  void report(Failure failure) {
    try {
      onFailure.accept(failure);
    } catch (Throwable second) {
      log(failure);
      LOG.log(System.Logger.Level.WARNING, "The listener for failures failed too", second);
    }
  }

  @Override
  public void flush() {
    turns.take(() -> streams.values().forEach(stream -> stream.flush(picked)));
  }

  @Override
  public void close() {
    flush();
    synchronized (this) {
      closed = true;
      subscribers.values().forEach(Subscriber::unsubscribe);
    }
  }

  private void checkOpen() {
    checkState(!closed, "the bus is closed");
  }

  /** Takes the events that thinning picks to their subscriptions, here and in other processes. */
  private final class Picked implements ThinnedStream.Outlet<ThinnedRecipient, BusEvent> {
    @Override
    public void send(BusEvent event, List<ThinnedRecipient> recipients) {
      List<Transport.Remote> elsewhere = new ArrayList<>();
      for (ThinnedRecipient recipient : recipients) {
        if (recipient instanceof Subscriber subscriber) {
          subscriber.handle(event);
        } else {
          elsewhere.add((Transport.Remote) recipient);
        }
      }
      if (!elsewhere.isEmpty()) {
        transport.send(event, elsewhere);
      }
    }

    @Override
    public void schedule(Runnable task, Duration delay) {
      transport.schedule(() -> turns.take(task), delay);
    }
  }
}
