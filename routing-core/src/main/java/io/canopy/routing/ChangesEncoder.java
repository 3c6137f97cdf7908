package io.canopy.routing;

import io.canopy.routing.wire.Difference;
import io.canopy.routing.wire.Sender;

/**
 * Turns the {@link Changes} for one neighbour into bytes, which that neighbour's {@link
 * ChangesDecoder} reads. One pair serves one direction of one link, which must deliver every
 * message in order. When a link comes up again, both ends start anew. For one thread at a time.
 *
 * <p>Both ends remember the filters that have been added and not yet removed, and nothing else.
 * Such a filter is named by its number, and a new filter is sent as an edit of those that the same
 * changes remove. A merger that gains one value so takes about a dozen bytes, however long it is.
 * Encoding takes time about linear in the filters of the changes.
 */
public final class ChangesEncoder {
  private final Sender sender = new Sender();

  /** Makes the encoder of a link that holds nothing yet. */
  public ChangesEncoder() {}

  /**
   * Returns the next message, which must be sent.
   *
   * @throws IllegalArgumentException if the changes are past a limit of the {@link ChangesDecoder}.
   *     The encoder is then as it was.
   */
  public byte[] encode(Changes changes) {
    return sender.next(
        new Difference(changes.removed(), changes.added()),
        new Difference(changes.withdrawn(), changes.advertised()));
  }

  /**
   * Returns a message for a new decoder, which adds all that is held. That decoder can then read
   * what {@link #encode} returns from now on. This lets a latecomer join where one encoder's
   * messages are broadcast. It changes nothing here.
   */
  public byte[] snapshot() {
    return sender.snapshot();
  }

  /** Returns how many subscriptions and advertisements have been added and not yet removed. */
  public int size() {
    return sender.size();
  }
}
