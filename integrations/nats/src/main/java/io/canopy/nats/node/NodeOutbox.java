package io.canopy.nats.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.canopy.routing.bus.dispatch.BusEvent;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Sends a node's messages: it numbers them, puts them in envelopes, and splits those that are too
 * large. Used under the node's lock.
 */
final class NodeOutbox {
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
      publish(subject, bytes, counts.controlSent);
      return;
    }
    int room = limit - Envelope.OVERHEAD;
    int pieces = IntMath.divide(bytes.length, room, RoundingMode.CEILING);
    series++;
    for (int i = 0; i < pieces; i++) {
      byte[] piece = Arrays.copyOfRange(bytes, i * room, Math.min(bytes.length, (i + 1) * room));
      publish(subject, wrap(new Message.Piece(series, i, pieces, piece)), counts.controlSent);
    }
  }

  /** Sends copies of an event, or throws {@link IllegalArgumentException} before the first. */
  void send(List<String> destinations, BusEvent event, List<Long> subscriptions) {
    byte[] bytes = wrap(new Message.Raised(++events, subscriptions, event.type(), event.plain()));
    checkArgument(
        bytes.length <= link.maxPayload(),
        "the %s event takes %s bytes, and the server's max_payload is %s",
        event.type(),
        bytes.length,
        link.maxPayload());
    destinations.forEach(subject -> publish(subject, bytes, counts.eventsSent));
  }

  byte[] wrap(Message message) {
    return new Envelope(self, version, leaseMillis, message).encode();
  }

  private void publish(String subject, byte[] bytes, LongAdder sent) {
    (link.publish(subject, bytes) ? sent : counts.dropped).increment();
  }
}
