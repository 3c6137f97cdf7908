package io.canopy.routing.wire;

import com.google.common.primitives.Ints;
import java.util.zip.CRC32C;

/**
 * A link's place in its sequence of messages, and the four-byte header by which a message proves
 * that it is the next.
 *
 * <p>The first byte is {@code 0xC0} plus the version; no UTF-8 text starts as version 1 does. The
 * second is the message's number, modulo 255. The other two are the low half of a CRC-32C of the
 * checksum so far and the rest of the message. As that depends on all earlier messages, it also
 * shows up a message of another link, or one that is a multiple of 255 places off.
 *
 * <p>A snapshot has the number 255, and its header is followed by the position at which the
 * receiver goes on.
 */
record Position(int number, int checksum) {
  static final Position START = new Position(0, 0);

  private static final int MARK = 0xC0;
  private static final int VERSION = 1;
  private static final int SNAPSHOT = 255;
  private static final int HEADER = 4;

  /** Starts the next message. */
  Output begin() {
    return header(number);
  }

  /** Starts a snapshot, which is to be sealed at the {@link #START}. */
  Output beginSnapshot() {
    Output out = header(SNAPSHOT);
    out.octet(number);
    out.top((long) checksum << Integer.SIZE, Integer.BYTES);
    return out;
  }

  private static Output header(int number) {
    Output out = new Output();
    out.octet(MARK + VERSION);
    out.octet(number);
    out.top(0, Short.BYTES);
    return out;
  }

  /** Fills in the checksum of a finished message, and returns the position after it. */
  Position seal(byte[] message) {
    Position next = after(message);
    message[2] = (byte) (next.checksum >> Byte.SIZE);
    message[3] = (byte) next.checksum;
    return next;
  }

  /** Reads a header, and returns the position after its message. See also {@link #verify}. */
  Position open(byte[] message, Input in) {
    int first = in.octet();
    if ((first & 0xF0) != MARK) {
      throw in.refusal("is foreign: no ChangesEncoder wrote it");
    } else if (first != MARK + VERSION) {
      throw in.refusal("is of version " + (first - MARK) + ", and this release reads " + VERSION);
    }
    int given = in.octet();
    in.top(Short.BYTES);
    if (given == number) {
      return after(message);
    } else if (given != SNAPSHOT) {
      throw in.refusal("is out of order: it has number " + given + ", and " + number + " is next");
    } else if (!equals(START)) {
      throw in.refusal("is out of order: only a new decoder takes a snapshot");
    }
    return new Position(in.octet() % SNAPSHOT, (int) (in.top(Integer.BYTES) >> Integer.SIZE));
  }

  /** Checks the checksum. Call it last, so that a truncated message is reported as truncated. */
  void verify(byte[] message, Input in) {
    int expected = after(message).checksum;
    if (message[2] != (byte) (expected >> Byte.SIZE) || message[3] != (byte) expected) {
      throw in.refusal("has a wrong checksum, so is damaged, out of order or of another link");
    }
  }

  private Position after(byte[] message) {
    CRC32C crc = new CRC32C();
    crc.update(Ints.toByteArray(checksum));
    crc.update(message, HEADER, message.length - HEADER);
    return new Position((number + 1) % SNAPSHOT, (int) crc.getValue());
  }
}
