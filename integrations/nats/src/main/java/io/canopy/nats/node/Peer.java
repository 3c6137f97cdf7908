package io.canopy.nats.node;

import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Message;
import java.io.ByteArrayOutputStream;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a node knows of another. Used under the node's lock. */
final class Peer {
  /**
   * Whether it has been heard since this node last lost its server. It has then subscribed again,
   * if it had to.
   */
  boolean isBack = true;

  /** Whether it has left, or its lease has run out. */
  boolean isGone;

  final long id;

  /** Its interests at {@link #applied}. */
  final Set<Interest> interests = new HashSet<>();

  /** In step with its encoders at {@link #applied}. */
  Decoders decoders = new Decoders();

  /** Whether it says that it reads encoded announcements. */
  boolean readsEncoded = true;

  /** The version of its interests that this node applies. */
  long applied;

  /** The highest version that it has been heard to have. */
  long heard;

  /** Whether it has ever sent all its interests, which it does only for a node that it knows. */
  boolean hasAnswered;

  /** Whether it has been asked for them since the last heartbeat. */
  boolean isAsked;

  /** The beat of its own that it wants acknowledged, or 0. */
  long owedAck;

  /** The last beat of this node that it has acknowledged. */
  long acknowledged;

  /** What is left of its lease. */
  long millisLeft;

  private @Nullable ByteArrayOutputStream pieces;
  private long series;
  private int nextPiece;

  Peer(long id) {
    this.id = id;
  }

  /** Returns the envelope that a piece completes, if it does. A lost piece loses its envelope. */
  byte @Nullable [] assemble(Message.Piece piece) {
    if (piece.index() == 0) {
      pieces = new ByteArrayOutputStream();
      series = piece.series();
      nextPiece = 0;
    }
    ByteArrayOutputStream whole = pieces;
    if (whole == null || piece.series() != series || piece.index() != nextPiece++) {
      pieces = null;
      return null;
    }
    whole.writeBytes(piece.bytes());
    if (nextPiece < piece.count()) {
      return null;
    }
    pieces = null;
    return whole.toByteArray();
  }
}
