package io.canopy.nats.node;

import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import java.nio.ByteBuffer;

/**
 * How release 1.0 differs on the wire. A node that sends and hears only its leases takes everyone
 * for that release, and so writes as it does.
 */
final class ReleaseOne {
  private static final int LEASE_AT = 24;
  private static final int KIND_AT = 32;
  private static final String KINDS = "ECWwBbARrXP";

  private ReleaseOne() {}

  /** Tells whether it knows the kind of a message, or of the one that a first piece starts. */
  static boolean reads(byte[] payload) {
    boolean startsUnknown =
        Envelope.decode(payload).message() instanceof Message.Piece piece
            && piece.index() == 0
            && KINDS.indexOf(piece.bytes()[KIND_AT]) < 0;
    return !startsUnknown && KINDS.indexOf(payload[KIND_AT]) >= 0;
  }

  static byte[] withItsLease(byte[] payload) {
    return ByteBuffer.wrap(payload.clone()).putLong(LEASE_AT, 5_000).array();
  }
}
