package io.canopy.bench.broker;

import static com.google.common.base.Preconditions.checkState;

import java.nio.ByteBuffer;

/**
 * Follows the MESSAGE frames of one connection, and checks that each is due and in order. It skips
 * most of a body, so that the readers of a load leave the processors to the router.
 */
final class DeliveryCheck {
  private final QuoteWorkload workload;
  private final int connection;
  private final int bodyLength;

  // The place in the frame at hand, which is -1 in its head, and the digits read so far.
  private int inBody = -1;
  private int lineLength;
  private boolean hasHead;
  private int number;

  // The last event that came, and how many messages it has brought.
  private int last = -1;
  private int repeats;

  DeliveryCheck(QuoteWorkload workload, int connection) {
    this.workload = workload;
    this.connection = connection;
    this.bodyLength = workload.bodyLength();
  }

  /** Reads the first bytes of a buffer, and returns how many messages ended in them. */
  int read(ByteBuffer bytes, int length) {
    int messages = 0;
    for (int i = 0; i < length; ) {
      if (inBody < 0) {
        i = passHead(bytes, i, length);
      } else if (inBody == bodyLength) {
        checkState(bytes.get(i++) == 0, "a frame is no message of this load");
        check();
        messages++;
        inBody = -1;
        number = 0;
      } else if (inBody >= QuoteWorkload.NUMBER_AT
          && inBody < QuoteWorkload.NUMBER_AT + QuoteWorkload.DIGITS) {
        number = 10 * number + bytes.get(i++) - '0';
        inBody++;
      } else {
        int stop = inBody < QuoteWorkload.NUMBER_AT ? QuoteWorkload.NUMBER_AT : bodyLength;
        int skipped = Math.min(length - i, stop - inBody);
        i += skipped;
        inBody += skipped;
      }
    }
    return messages;
  }

  private int passHead(ByteBuffer bytes, int from, int length) {
    for (int i = from; i < length; i++) {
      if (bytes.get(i) != '\n') {
        lineLength++;
      } else if (lineLength > 0) {
        lineLength = 0;
        hasHead = true;
      } else if (hasHead) {
        hasHead = false;
        inBody = 0;
        return i + 1;
      }
    }
    return length;
  }

  /** Order is promised for each subscription, so it is checked where a connection has one. */
  private void check() {
    repeats = number == last ? repeats + 1 : 1;
    boolean isInOrder = number >= last || workload.selectors().get(connection).size() > 1;
    checkState(
        isInOrder && repeats <= workload.due(connection, number),
        "event %s is unwanted, repeated or out of order",
        number);
    last = number;
  }
}
