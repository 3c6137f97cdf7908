package io.canopy.nats.node;

import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.canopy.routing.bus.dispatch.BusEvent;
import io.canopy.routing.bus.dispatch.Exchange;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * Passes received events to the thread for handlers, each once and in its raiser's order. So a slow
 * handler holds up no announcement, and may itself wait for one.
 */
final class Inbox {
  /** As much as a NATS client keeps for a slow consumer. */
  private static final int MOST_WAITING_BYTES = 64 << 20;

  /** A decoded event takes many times its bytes, so past this backlog only the bytes wait. */
  private static final int MOST_DECODED_BYTES = 1 << 20;

  /** About what the objects around a waiting event's bytes take. */
  private static final int OVERHEAD = 80;

  /** Bounds the memory of {@link #lastByRaiser}, since each restart makes a new raiser. */
  private static final int MOST_RAISERS = 100_000;

  private final Exchange bus;
  private final OwnInterests own;
  private final Link link;
  private final Counts counts;
  private final Semaphore room = new Semaphore(MOST_WAITING_BYTES);

  /**
   * The number of each raiser's last event, with the raiser silent longest first. It is kept after
   * a raiser's lease ends, which may happen between two copies of one event.
   */
  private final Map<Long, Long> lastByRaiser = new LinkedHashMap<>(16, 0.75f, true);

  Inbox(Exchange bus, OwnInterests own, Link link, Counts counts) {
    this.bus = bus;
    this.own = own;
    this.link = link;
    this.counts = counts;
  }

  /** Drops a copy that came through a second group, and an event that a later one overtook. */
  void accept(long raiser, Message.Raised raised, byte[] payload) {
    counts.eventsReceived.increment();
    if (raised.number() <= lastByRaiser.getOrDefault(raiser, 0L)) {
      return;
    }
    lastByRaiser.put(raiser, raised.number());
    if (lastByRaiser.size() > MOST_RAISERS) {
      lastByRaiser.remove(lastByRaiser.keySet().iterator().next());
    }
    int bytes = OVERHEAD + payload.length;
    if (!room.tryAcquire(bytes)) {
      counts.dropped.increment();
      return;
    }
    Message.Raised kept =
        MOST_WAITING_BYTES - room.availablePermits() > MOST_DECODED_BYTES ? null : raised;
    link.schedule(
        () -> {
          room.release(bytes);
          deliver(kept != null ? kept : (Message.Raised) Envelope.decode(payload).message());
        },
        Duration.ZERO);
  }

  private void deliver(Message.Raised raised) {
    BusEvent event = BusEvent.received(raised.type(), raised.fields());
    if (raised.subscriptions().isEmpty()) {
      own.observe(event);
      bus.receive(event);
    }
    raised.subscriptions().forEach(subscription -> bus.receive(event, subscription));
  }
}
