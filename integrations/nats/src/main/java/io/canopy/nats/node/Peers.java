package io.canopy.nats.node;

import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the other nodes: their versions, their beats and their leases. Under the node's lock. */
final class Peers {
  /**
   * For how many heartbeats announcements stay text after the lease of a node that reads only text
   * has run out. It may merely be cut off, and should then miss none on its return.
   */
  private static final int BEATS_OF_DOUBT = 600;

  private final Map<Long, Peer> byId = new HashMap<>();
  private final Routes routes;
  private final NodeOutbox outbox;
  private final Counts counts;
  private int readingOnlyText;
  private int beatsOfDoubtLeft;

  Peers(Routes routes, NodeOutbox outbox, Counts counts) {
    this.routes = routes;
    this.outbox = outbox;
    this.counts = counts;
  }

  /** Returns the sender of an envelope, with its lease renewed. */
  Peer renew(Envelope envelope) {
    Peer peer = byId.computeIfAbsent(envelope.sender(), Peer::new);
    peer.millisLeft = envelope.leaseMillis();
    if (peer.readsEncoded && !envelope.readsEncoded()) {
      peer.readsEncoded = false;
      readingOnlyText++;
    }
    return peer;
  }

  /** Takes in what a whole envelope says of its sender, and answers it. */
  void hear(Envelope envelope) {
    Peer peer = renew(envelope);
    Message message = envelope.message();
    long version = envelope.version();
    if (message instanceof Message.Bye) {
      forget(peer);
      return;
    } else if (message instanceof Message.Beat beat && beat.wantsAck()) {
      peer.owedAck = Math.max(peer.owedAck, beat.number());
    } else if (message instanceof Message.Ack ack) {
      peer.acknowledged = Math.max(peer.acknowledged, ack.beat());
    }
    try {
      apply(peer, message, version);
    } catch (IllegalArgumentException fault) { // It counts as lost, so the whole is asked for.
      counts.dropMalformed(fault);
    }
    peer.heard = Math.max(peer.heard, version);
    if (peer.applied < peer.heard) {
      resynchronise(peer);
    } else if (peer.owedAck != 0) {
      outbox.tell(peer.id, new Message.Ack(peer.owedAck));
      peer.owedAck = 0;
    }
  }

  /** Applies a message if it is the next change of a node's interests, or all of them. */
  private void apply(Peer peer, Message message, long version) {
    if (message instanceof Message.Change change && version == peer.applied + 1) {
      advance(peer, peer.decoders.read(change));
    } else if (message instanceof Message.Encoded encoded && version == peer.applied + 1) {
      advance(peer, peer.decoders.read(encoded));
    } else if (message instanceof Message.Whole whole && version >= peer.applied) {
      Decoders decoders = new Decoders();
      routes.replace(peer, decoders.read(whole));
      peer.decoders = decoders;
      peer.applied = version;
      peer.hasAnswered = true;
      peer.isAsked = false;
    }
  }

  private void advance(Peer peer, Message.Change change) {
    routes.change(peer, change.added(), change.removed());
    peer.applied++;
  }

  /** Asks once in a heartbeat, however many messages show the gap. */
  private void resynchronise(Peer peer) {
    if (!peer.isAsked) {
      peer.isAsked = true;
      counts.resynchronisations.increment();
      outbox.tell(peer.id, new Message.Resync());
    }
  }

  /**
   * Forgets the nodes whose leases have run out, and then takes one heartbeat off the others'. In
   * that order, no node is forgotten early.
   */
  void age(long millis) {
    beatsOfDoubtLeft = Math.max(0, beatsOfDoubtLeft - 1);
    for (Peer peer : List.copyOf(byId.values())) {
      if (peer.millisLeft <= 0) {
        forget(peer);
        beatsOfDoubtLeft = peer.readsEncoded ? beatsOfDoubtLeft : BEATS_OF_DOUBT;
      }
      peer.millisLeft -= millis;
      peer.isAsked = false;
    }
  }

  private void forget(Peer peer) {
    routes.replace(peer, List.of());
    byId.remove(peer.id);
    peer.isGone = true;
    readingOnlyText -= peer.readsEncoded ? 0 : 1;
  }

  /** This node has lost its server, and so may any other have. */
  void doubtAll() {
    byId.values().forEach(peer -> peer.isBack = false);
  }

  /** Tells whether an announcement may be encoded, as far as this node knows. */
  boolean allReadEncoded() {
    return readingOnlyText == 0 && beatsOfDoubtLeft == 0;
  }

  /** Returns the last beat that all have acknowledged. */
  long acknowledged() {
    return byId.values().stream().mapToLong(peer -> peer.acknowledged).min().orElse(Long.MAX_VALUE);
  }

  boolean hasAnswered(long id) {
    Peer peer = byId.get(id);
    return peer != null && peer.hasAnswered;
  }

  /** Returns the node with an id, or none. */
  Set<Peer> withId(long id) {
    return byId.containsKey(id) ? Set.of(byId.get(id)) : Set.of();
  }

  Set<Long> ids() {
    return byId.keySet();
  }
}
