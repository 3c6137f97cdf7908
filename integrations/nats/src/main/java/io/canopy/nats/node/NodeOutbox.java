package io.canopy.nats.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import com.google.common.primitives.Longs;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.canopy.routing.bus.dispatch.BusEvent;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;

/**
 * Sends a node's messages: it numbers them, puts them in envelopes, and splits those that are too
 * large. Used under the node's lock.
 *
 * <p>Events that are raised without a server are kept, in order. When a server is back its other
 * clients may not be, so each event waits on until the nodes that it is for have been heard.
 */
final class NodeOutbox {
  private static final int MOST_KEPT = 4000;
  private static final int MOST_BYTES_KEPT = 8 << 20;

  /** More messages than wait in a client's queue. */
  private static final int REMEMBERED = 1 << 13;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Kept(Destination destination, byte[] bytes) {}

  private final Queue<Kept> kept = new ArrayDeque<>();
  private long bytesKept;

  /** Which of the last messages that the link took were events, by their count. */
  private final BitSet wereEvents = new BitSet();

  private long published;

  private final long self;
  private final long leaseMillis;
  private final Subjects subjects;
  private final Link link;
  private final Counts counts;
  private long version;
  private long events;
  private long beats;
  private long series;

  NodeOutbox(long self, NodeSettings settings, Link link, Counts counts) {
    this.self = self;
    this.leaseMillis = Envelope.leaseOf(settings.heartbeat());
    this.subjects = settings.subjects();
    this.link = link;
    this.counts = counts;
  }

  /** Tells everyone of the next version. */
  void announce(Message change) {
    version++;
    broadcast(change);
  }

  /** Tells everyone that this node lives, and returns the number of the beat. */
  long beat(boolean wantsAck) {
    broadcast(new Message.Beat(++beats, wantsAck));
    return beats;
  }

  long lastBeat() {
    return beats;
  }

  void broadcast(Message message) {
    send(subjects.everyone(), message);
  }

  void tell(long node, Message message) {
    send(subjects.control(node), message);
  }

  /**
   * Without a connection it sends nothing. Others later see from the version what they have missed.
   */
  void send(String subject, Message message) {
    if (!link.isConnected()) {
      return;
    }
    byte[] bytes = wrap(message);
    int limit = link.maxPayload();
    if (bytes.length <= limit) {
      publish(subject, bytes, /* isEvent= */ false);
      return;
    }
    int room = limit - Envelope.OVERHEAD;
    int pieces = IntMath.divide(bytes.length, room, RoundingMode.CEILING);
    series++;
    for (int i = 0; i < pieces; i++) {
      byte[] piece = Arrays.copyOfRange(bytes, i * room, Math.min(bytes.length, (i + 1) * room));
      publish(subject, wrap(new Message.Piece(series, i, pieces, piece)), /* isEvent= */ false);
    }
  }

  /** Sends copies of an event, or throws {@link IllegalArgumentException} before the first. */
  void send(List<Destination> destinations, BusEvent event, List<Long> subscriptions) {
    byte[] bytes = wrap(new Message.Raised(++events, subscriptions, event.type(), event.plain()));
    checkArgument(
        bytes.length <= link.maxPayload(),
        "the %s event takes %s bytes, and the server's max_payload is %s",
        event.type(),
        bytes.length,
        link.maxPayload());
    for (Destination destination : destinations) {
      if (kept.isEmpty() && link.isConnected() && !destination.isAwaited()) {
        publish(destination.subject(), bytes, /* isEvent= */ true);
      } else {
        keep(new Kept(destination, bytes));
      }
    }
  }

  /**
   * With a server it is the oldest that gives way, or one silent node would cost the others theirs.
   */
  private void keep(Kept event) {
    while (!hasRoomFor(event) && link.isConnected()) {
      takeOldest();
      counts.dropped.increment();
      sendKept();
    }
    if (hasRoomFor(event)) {
      kept.add(event);
      bytesKept += event.bytes.length;
      sendKept();
    } else {
      counts.dropped.increment();
    }
  }

  private boolean hasRoomFor(Kept event) {
    return kept.isEmpty()
        || (kept.size() < MOST_KEPT && bytesKept + event.bytes.length <= MOST_BYTES_KEPT);
  }

  private Kept takeOldest() {
    Kept oldest = kept.remove();
    bytesKept -= oldest.bytes.length;
    return oldest;
  }

  /** Sends the kept events, up to the first that must wait on. */
  void sendKept() {
    while (!kept.isEmpty() && link.isConnected() && !kept.element().destination.isAwaited()) {
      Kept oldest = takeOldest();
      if (oldest.destination.isDeserted()) {
        counts.dropped.increment();
      } else {
        publish(oldest.destination.subject(), oldest.bytes, /* isEvent= */ true);
      }
    }
  }

  boolean keepsAny() {
    return !kept.isEmpty();
  }

  /** Sends the kept events that need not wait, and gives up the others. */
  void giveUpKept() {
    for (sendKept(); !kept.isEmpty(); sendKept()) {
      takeOldest();
      counts.dropped.increment();
    }
  }

  /** The link has discarded so many of the last messages that it took. */
  void discarded(long messages) {
    for (long back = 1; back <= Longs.min(messages, published, REMEMBERED); back++) {
      (wereEvents.get((int) ((published - back) % REMEMBERED))
              ? counts.eventsSent
              : counts.controlSent)
          .decrement();
      counts.dropped.increment();
    }
    published = 0;
  }

  byte[] wrap(Message message) {
    return new Envelope(self, version, leaseMillis, message).encode();
  }

  private void publish(String subject, byte[] bytes, boolean isEvent) {
    if (link.publish(subject, bytes)) {
      (isEvent ? counts.eventsSent : counts.controlSent).increment();
      wereEvents.set((int) (published++ % REMEMBERED), isEvent);
    } else {
      counts.dropped.increment();
    }
  }
}
