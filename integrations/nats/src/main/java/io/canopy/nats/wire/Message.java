package io.canopy.nats.wire;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The body of an {@link Envelope}. */
public sealed interface Message {
  /**
   * An event.
   *
   * @param number rises with each event of its raiser, and is the same on all copies of one
   * @param subscriptions those of the receiver that thinning picked it for; with none, it is for
   *     all whose constraints it meets
   * @param fields plain values, as {@link io.canopy.routing.bus.dispatch.BusEvent} defines them
   */
  record Raised(long number, List<Long> subscriptions, String type, Map<String, ?> fields)
      implements Message {}

  /** The step from the version before the envelope's to the envelope's, with filters as text. */
  record Change(Collection<Interest> added, Collection<Interest> removed) implements Message {}

  /**
   * A change of the filters of one type, as a {@code ChangesEncoder} wrote it. Release 1.0 cannot
   * read it.
   *
   * @param groups those of the added filters and then of the removed ones, or none for unicast
   */
  @SuppressWarnings("ArrayRecordComponent") // Only passed on, and never compared.
  record Encoded(String type, byte[] changes, List<Long> groups) implements Message {}

  /**
   * All the sender's interests, at the envelope's version.
   *
   * @param snapshots one for each of the sender's encoders. Release 1.0 can read the message only
   *     if there are none.
   * @param interests those that no encoder holds
   */
  record Whole(List<Encoded> snapshots, Collection<Interest> interests) implements Message {}

  /** Asks for a {@link Whole}. */
  record Resync() implements Message {}

  /** Says that the sender lives, and may ask for an {@link Ack}. */
  record Beat(long number, boolean wantsAck) implements Message {}

  /** Says that the sender applies all that the receiver had announced before a beat. */
  record Ack(long beat) implements Message {}

  /** Asks for a {@link Roster}. */
  record RollCall() implements Message {}

  /** The nodes that the sender knows, itself included. */
  record Roster(List<Long> nodes) implements Message {}

  /** Says that the sender is gone for good. */
  record Bye() implements Message {}

  /**
   * A piece of an envelope that is too large for the server.
   *
   * @param series the same on all pieces of one envelope
   */
  @SuppressWarnings("ArrayRecordComponent") // Only passed on, and never compared.
  record Piece(long series, int index, int count, byte[] bytes) implements Message {}
}
