package io.canopy.broker.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.queue.ConnectionOutbox;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Application;
import io.canopy.broker.route.Recipient;
import io.canopy.broker.route.Topics.Interest;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterWarning;
import io.canopy.routing.thin.Specification;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    Subscriber(Connection connection, String id) {
      StringBuilder head = new StringBuilder("MESSAGE\n");
      connection.version().appendHeader(head, "subscription", id);
      this.outbox = connection.outbox;
      this.start = head.toString().getBytes(UTF_8);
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

  private record Subscription(
      String destination,
      Subscriber subscriber,
      Filter filter,
      @Nullable Application thinned,
      long characters) {
    /** Returns what the routing table holds of it. A thinned subscription is not in the table. */
    List<Interest> interests() {
      return thinned == null ? List.of(new Interest(subscriber, filter)) : List.of();
    }
  }

  private final Connection connection;
  private final Server server;
  private final Map<String, Subscription> byId = new HashMap<>();
  private long characters;

  Subscriptions(Connection connection) {
    this.connection = connection;
    this.server = connection.server;
  }

  void subscribe(Frame frame) {
    String id = frame.require("id");
    String destination = frame.require("destination");
    Destinations.checkReadable(destination);
    if (!frame.headers().getOrDefault("ack", "auto").equals("auto")) {
      throw new StompException(ClientSession.NO_REDELIVERY);
    }
    Subscription old = byId.get(id);
    long size =
        Stream.of("id", Names.SELECTOR, Names.THINNING)
            .mapToLong(name -> frame.headers().getOrDefault(name, "").length())
            .sum();
    checkRoom(old == null ? 1 : 0, size - (old == null ? 0 : old.characters()));
    List<FilterWarning> warnings = new ArrayList<>();
    Filter filter = Selectors.ofSubscription(frame, warnings::add);
    Specification thinning = Selectors.thinningOf(frame, filter);
    if (old != null && old.thinned() == null && thinning == null) {
      replace(id, old, new Subscription(destination, old.subscriber(), filter, null, size));
      connection.acknowledge(frame, warnings);
      return;
    }
    if (old != null) {
      cancel(old.destination(), List.of(old));
    }
    Subscriber subscriber = new Subscriber(connection, id);
    Application thinned = thinning == null ? null : new Application(subscriber, 0, thinning);
    // The receipt comes before the first message, and yet only once the filter is in force.
    connection.outbox.corked(
        () -> {
          connection.acknowledge(frame, warnings);
          start(id, new Subscription(destination, subscriber, filter, thinned, size));
        });
  }

  private void start(String id, Subscription made) {
    byId.put(id, made);
    characters += made.characters();
    server.metrics.add(Metric.SUBSCRIPTIONS, 1);
    if (made.thinned() == null) {
      server.topics.change(made.destination(), List.of(), made.interests());
    } else {
      server.topics.join(made.destination(), made.thinned());
    }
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

  private void replace(String id, Subscription old, Subscription made) {
    byId.put(id, made);
    characters += made.characters() - old.characters();
    List<Interest> removed = old.interests();
    List<Interest> added = made.interests();
    if (old.destination().equals(made.destination())) {
      server.topics.change(made.destination(), removed, added);
    } else {
      server.topics.change(made.destination(), List.of(), added);
      server.topics.change(old.destination(), removed, List.of());
    }
  }

  void unsubscribe(Frame frame) {
    String id = frame.require("id");
    Subscription old = byId.remove(id);
    if (old == null) {
      throw new StompException("there is no subscription with the id " + Frame.quote(id));
    }
    cancel(old.destination(), List.of(old));
    connection.acknowledge(frame);
  }

  void cancelAll() {
    byId.values().stream().collect(groupingBy(Subscription::destination)).forEach(this::cancel);
    byId.clear();
  }

  private void cancel(String destination, List<Subscription> gone) {
    for (Subscription old : gone) {
      old.subscriber().cancel();
      characters -= old.characters();
      if (old.thinned() != null) {
        server.topics.leave(destination, old.thinned());
      }
    }
    server.topics.change(
        destination, gone.stream().flatMap(old -> old.interests().stream()).toList(), List.of());
    server.metrics.add(Metric.SUBSCRIPTIONS, -gone.size());
  }
}
