package io.canopy.routing;

import io.canopy.routing.wire.Receiver;

/**
 * Reads the messages of one {@link ChangesEncoder}, in order. For one thread at a time.
 *
 * <p><b>Limits.</b> Sizes are those of filters written out in this format, which is usually shorter
 * than their text.
 *
 * <ul>
 *   <li>The edits of a message copy at most as many bytes as it removes, and 64 for each of its
 *       own. So what is held grows in proportion to what is received, and a message costs time for
 *       itself and the filters that it names. The encoder keeps to this by copying less.
 *   <li>The filters that are held and the new ones of a message take at most 1 GiB together.
 *   <li>A filter has at most 2,000 levels of operators, which is more than 500 levels of brackets
 *       can hold.
 * </ul>
 */
public final class ChangesDecoder {
  private final Receiver receiver = new Receiver();

  /** Makes the decoder of a link that holds nothing yet. */
  public ChangesDecoder() {}

  /**
   * Returns changes equal to those that were encoded, with each set in the same order.
   *
   * @throws IllegalArgumentException if the message is cut short, damaged, foreign, of another
   *     version, out of order or past a limit. The decoder is then as it was, and can still take
   *     the right message.
   */
  public Changes decode(byte[] message) {
    Receiver.Content content = receiver.next(message);
    return new Changes(
        content.subscriptions().added(),
        content.subscriptions().removed(),
        content.advertisements().added(),
        content.advertisements().removed());
  }

  /** Returns how many filters are held, which is the encoder's {@link ChangesEncoder#size}. */
  public int size() {
    return receiver.size();
  }
}
