package io.canopy.broker.server;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.broker.metric.Metric;
import io.canopy.broker.queue.ConnectionOutbox;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Application;
import io.canopy.broker.route.Recipient;
import io.canopy.broker.route.SubscriptionSpace;
import io.canopy.broker.route.Wish;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.broker.stomp.Version;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterWarning;
import io.canopy.routing.thin.Specification;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One client's subscriptions, by id. For the thread that changes the tables. */
final class Subscriptions {
  /** Bounds the memory that one client's selectors and ids can take. */
  private static final long MOST_CHARACTERS = 16 << 20;

  /** A subscription's place in the tables, which stays when its filter changes. */
  private static final class Subscriber implements Recipient.Client {
    private final ConnectionOutbox outbox;
    private final byte[] start;
    private boolean isCancelled;

    Subscriber(Connection connection, @Nullable String id) {
      StringBuilder head = new StringBuilder("MESSAGE\n");
      if (id != null) {
        connection.version().appendHeader(head, "subscription", id);
      }
      this.outbox = connection.outbox;
      this.start = head.toString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public synchronized void deliver(SharedMessage message, Throttle publisher) {
      if (!isCancelled) {
        outbox.offer(start, message, publisher);
      }
    }

    /** Stops events that were matched already, too, so that none follows the receipt. */
    synchronized void cancel() {
      isCancelled = true;
    }
  }

  /**
   * One of them.
   *
   * @param destination as the client wrote it
   * @param topic the same, or {@link Names#WILDCARDS}
   * @param bytes what it takes of the {@link SubscriptionSpace}
   */
  private record Subscription(
      String destination,
      String topic,
      Subscriber subscriber,
      Filter filter,
      @Nullable Application thinned,
      int characters,
      long bytes) {
    /** Returns what its topic holds of it. A thinned subscription is no wish. */
    List<Wish> wishes() {
      return thinned == null ? List.of(new Wish(subscriber, filter)) : List.of();
    }
  }

  private static final Filter EVERYTHING = Filter.all();

  private final Connection connection;
  private final Server server;
  private final Map<String, Subscription> byId = new HashMap<>();
  private long characters;

  Subscriptions(Connection connection) {
    this.connection = connection;
    this.server = connection.server;
  }

  /** In STOMP 1.0 a subscription may have no id, and then goes by its destination. */
  private boolean goesByDestination(Frame frame) {
    return connection.version() == Version.V1_0 && frame.header("id") == null;
  }

  void subscribe(Frame frame) {
    String id = frame.require(goesByDestination(frame) ? "destination" : "id");
    Subscription old = byId.get(id);
    int size =
        Stream.of("id", Names.SELECTOR, Names.THINNING)
            .mapToInt(name -> frame.headers().getOrDefault(name, "").length())
            .sum();
    checkRoom(old == null ? 1 : 0, size - (old == null ? 0 : old.characters()));
    List<FilterWarning> warnings = new ArrayList<>();
    Subscription made = read(frame, old, size, warnings);
    server.subscriptionSpace.take(made.bytes() - (old == null ? 0 : old.bytes()));
    characters += size - (old == null ? 0 : old.characters());
    server.metrics.add(Metric.SUBSCRIPTIONS, old == null ? 1 : 0);
    byId.put(id, made);
    if (old != null && old.subscriber().equals(made.subscriber())) {
      replace(old, made);
      connection.acknowledge(frame, warnings);
      return;
    } else if (old != null) {
      stop(old.topic(), List.of(old));
    }
    // The receipt comes before the first message, and yet only once the filter is in force.
    connection.outbox.corked(
        () -> {
          connection.acknowledge(frame, warnings);
          if (made.thinned() == null) {
            server.topics.change(made.topic(), List.of(), made.wishes());
          } else {
            server.topics.join(made.topic(), made.thinned());
          }
        });
  }

  private Subscription read(
      Frame frame, @Nullable Subscription old, int size, List<FilterWarning> warnings) {
    String destination = frame.require("destination");
    Filter wildcards = Destinations.wildcardsOf(destination);
    if (!frame.headers().getOrDefault("ack", "auto").equals("auto")) {
      throw new StompException(ClientSession.NO_REDELIVERY);
    }
    Filter selector = Selectors.ofSubscription(frame, warnings::add);
    Filter filter =
        wildcards != null
            ? wildcards.and(selector)
            : selector.equals(EVERYTHING) ? EVERYTHING : selector;
    Specification thinning = Selectors.thinningOf(frame, filter);
    boolean goesOn = old != null && old.thinned() == null && thinning == null;
    Subscriber subscriber =
        old != null && goesOn ? old.subscriber() : new Subscriber(connection, frame.header("id"));
    int names = destination.length() + frame.headers().getOrDefault("id", "").length();
    return new Subscription(
        destination,
        wildcards == null ? destination : Names.WILDCARDS,
        subscriber,
        filter,
        thinning == null ? null : new Application(subscriber, 0, thinning),
        size,
        thinning == null
            ? SubscriptionSpace.sizeOf(filter, names)
            : SubscriptionSpace.sizeOf(thinning, names));
  }

  private void checkRoom(int more, long growth) {
    int most = server.settings.bounds().maxSubscriptions();
    if (byId.size() + more > most) {
      throw new StompException("too many subscriptions: the limit is " + most + " a connection");
    } else if (characters + growth > MOST_CHARACTERS) {
      throw new StompException(
          "too many subscriptions: the limit is %s characters of selectors and ids a connection"
              .formatted(MOST_CHARACTERS));
    }
  }

  private void replace(Subscription old, Subscription made) {
    if (old.topic().equals(made.topic())) {
      server.topics.change(made.topic(), old.wishes(), made.wishes());
    } else {
      server.topics.change(made.topic(), List.of(), made.wishes());
      server.topics.change(old.topic(), old.wishes(), List.of());
    }
  }

  void unsubscribe(Frame frame) {
    boolean byDestination = goesByDestination(frame);
    String named = frame.require(byDestination ? "destination" : "id");
    List<String> ids =
        byDestination
            ? List.copyOf(
                Maps.filterValues(byId, each -> each.destination().equals(named)).keySet())
            : byId.containsKey(named) ? List.of(named) : List.of();
    if (ids.isEmpty()) {
      throw new StompException(
          "there is no subscription "
              + (byDestination ? "to " : "with the id ")
              + Frame.quote(named));
    }
    cancel(ids);
    connection.acknowledge(frame);
  }

  void cancelAll() {
    cancel(List.copyOf(byId.keySet()));
  }

  private void cancel(List<String> ids) {
    List<Subscription> gone = ids.stream().map(id -> requireNonNull(byId.remove(id))).toList();
    gone.stream().collect(Collectors.groupingBy(Subscription::topic)).forEach(this::stop);
    for (Subscription old : gone) {
      characters -= old.characters();
      server.subscriptionSpace.count(-old.bytes());
    }
    server.metrics.add(Metric.SUBSCRIPTIONS, -gone.size());
  }

  private void stop(String topic, List<Subscription> gone) {
    for (Subscription old : gone) {
      old.subscriber().cancel();
      if (old.thinned() != null) {
        server.topics.leave(topic, old.thinned());
      }
    }
    server.topics.change(
        topic, gone.stream().flatMap(old -> old.wishes().stream()).toList(), List.of());
  }
}
