package io.canopy.broker.route;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Notification;
import io.canopy.format.body.BodyReader;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes each event to the queues of those who want it, on the thread that read it.
 *
 * <p>An event's id is its <i>origin</i>, the router where it entered, and a number that grows. Each
 * router queues an origin's events in that order, and drops any whose number is not above the last.
 * While the overlay is a stable tree, nothing is dropped. While it changes, and routers may
 * disagree on the tree, this keeps an event from looping, coming twice or overtaking. Parsing and
 * matching take no lock.
 *
 * <p>An origin also thins its events for the applications of the whole overlay. One that it picks
 * is sent when its batch ends, under an id of its own, and to those applications alone.
 */
public final class Router {
  /** A router that restarts is a new origin, so those not heard from for longest are forgotten. */
  private static final int MOST_ORIGINS = 10_000;

  /** Its lock is held while one of its events is queued. */
  private static final class Origin {
    long last;
  }

  private final String id;
  private final Topics topics;
  private final BodyReader bodies;
  private final Metrics metrics;
  private final Origin here = new Origin();
  private final LoadingCache<String, Origin> elsewhere =
      CacheBuilder.newBuilder().maximumSize(MOST_ORIGINS).build(CacheLoader.from(Origin::new));

  private final ThinnedStream.Outlet<Application, Applications.Held> outlet;

  /** Makes a router whose batches of thinning are ended, when late, by a timer. */
  public Router(
      String id,
      Topics topics,
      BodyReader bodies,
      Metrics metrics,
      ScheduledExecutorService timer) {
    this.bodies = bodies;
    this.id = id;
    this.topics = topics;
    this.metrics = metrics;
    this.outlet =
        new ThinnedStream.Outlet<>() {
          @Override
          public void send(Applications.Held held, List<Application> applications) {
            originate(held.event(), Audience.pickedFor(applications), held.publisher());
          }

          @Override
          public void schedule(Runnable task, Duration delay) {
            Future<?> unused = timer.schedule(task, delay.toNanos(), NANOSECONDS);
          }
        };
  }

  /**
   * Routes an event that enters the overlay here. The router's own status messages are not counted.
   */
  public void publish(Event event, Throttle publisher) {
    if (!event.isLocal()) {
      metrics.add(Metric.RECEIVED, 1);
    }
    List<Topic> wanting = topics.of(event.destination);
    if (wanting.isEmpty()) {
      return;
    }
    Notification attributes = event.attributes(bodies);
    boolean thins =
        wanting.get(0).thinned != null || wanting.get(wanting.size() - 1).thinned != null;
    boolean passes;
    if (topics.attributes().contains(JmsNames.MESSAGE_ID)) {
      synchronized (here) { // The id is known only under the lock.
        event.id = id + "-" + (here.last + 1);
        passes = send(event, attributes, wanting, thins, publisher);
      }
    } else {
      passes = send(event, attributes, wanting, thins, publisher);
    }
    for (int i = 0; passes && i < wanting.size(); i++) {
      Applications thinned = wanting.get(i).thinned;
      if (thinned != null) {
        thinned.offer(attributes, event, publisher, outlet);
      }
    }
    countIfUnreadable(event);
  }

  /** Sends an event to those whose filters it matches, and tells whether it may go any further. */
  private boolean send(
      Event event,
      Notification attributes,
      List<Topic> wanting,
      boolean thins,
      Throttle publisher) {
    Audience audience = match(attributes, wanting, null);
    boolean passes = (thins || !audience.isEmpty()) && passes(event, attributes);
    if (passes) {
      originate(event, audience, publisher);
    }
    return passes;
  }

  private static Audience match(
      Notification attributes, List<Topic> wanting, @Nullable Neighbour from) {
    Set<Recipient> found = Set.of();
    for (int i = 0; i < wanting.size(); i++) {
      Set<Recipient> more = wanting.get(i).wishes.route(attributes, from);
      found = found.isEmpty() ? more : Sets.union(found, more);
    }
    return Audience.of(found);
  }

  /** Sends what is held back for thinning. */
  public void flush() {
    topics.all().stream()
        .flatMap(topic -> Stream.ofNullable(topic.thinned))
        .forEach(thinned -> thinned.flush(outlet));
  }

  private void originate(Event event, Audience audience, Throttle publisher) {
    if (!audience.isEmpty()) {
      synchronized (here) {
        deliver(id + "-" + ++here.last, event, audience, publisher);
      }
    }
  }

  /**
   * Routes an event that came over a link.
   *
   * @param labels the numbers of the applications that it was picked for, or none if it is for
   *     whoever's filter it matches
   */
  public void relay(
      String messageId, Event event, List<Long> labels, Neighbour from, Throttle link) {
    int dash = messageId.lastIndexOf('-');
    Long number = dash < 0 ? null : Longs.tryParse(messageId.substring(dash + 1));
    if (number == null) {
      throw new StompException(Frame.quote(messageId) + " is no router's message-id");
    }
    metrics.add(Metric.RECEIVED, 1);
    String router = messageId.substring(0, dash);
    Origin origin = router.equals(id) ? here : elsewhere.getUnchecked(router);
    event.id = messageId;
    Audience audience = audience(event, labels, from);
    countIfUnreadable(event);
    synchronized (origin) {
      if (number <= origin.last) {
        metrics.add(Metric.STALE, 1);
        return;
      }
      origin.last = number;
      if (!audience.isEmpty()) {
        deliver(messageId, event, audience, link);
      }
    }
  }

  private Audience audience(Event event, List<Long> labels, Neighbour from) {
    List<Topic> wanting = topics.of(event.destination);
    Notification attributes = event.attributes(bodies);
    Audience audience =
        labels.isEmpty()
            ? match(attributes, wanting, from)
            : Audience.pickedFor(
                wanting.stream()
                    .flatMap(topic -> Stream.ofNullable(topic.thinned))
                    .flatMap(thinned -> thinned.find(labels, attributes).stream())
                    .toList());
    return audience.isEmpty() || passes(event, attributes) ? audience : Audience.NOBODY;
  }

  private boolean passes(Event event, Notification attributes) {
    boolean passes = event.isLocal() || topics.filter().matches(attributes);
    if (!passes) {
      metrics.add(Metric.FILTERED, 1);
    }
    return passes;
  }

  private void countIfUnreadable(Event event) {
    if (event.complaint() != null) {
      metrics.add(Metric.UNREADABLE, 1);
    }
  }

  private void deliver(String messageId, Event event, Audience audience, Throttle publisher) {
    int links =
        audience.deliver(new SharedMessage(messageId, event.headers, event.body), publisher);
    if (!event.isLocal()) {
      metrics.add(Metric.FORWARDED, links);
      metrics.add(Metric.DELIVERED, audience.recipients().size() - links);
    }
  }
}
