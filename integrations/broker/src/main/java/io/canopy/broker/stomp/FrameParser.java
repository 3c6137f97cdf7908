package io.canopy.broker.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.primitives.Longs;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into frames, in time linear in the stream however it is split. A frame comes out
 * with all its headers or not at all, so a selector is never lost on the way. For one thread.
 *
 * <p>Netty's STOMP decoder was rejected. It drops a header that is long or has a bare colon, which
 * can leave a subscription without its selector, and a router must take one frame at a time to slow
 * a publisher.
 */
public final class FrameParser {
  private static final CharMatcher CAPITALS = CharMatcher.inRange('A', 'Z');
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  /** Far more than clients send. It bounds the heap that a frame of tiny headers takes. */
  private static final int MOST_HEADERS = 1000;

  /** A link passes on a client's frame with a few headers more. */
  private static final int HEADERS_ADDED = 8;

  private static final long IN_HEAD = -2;
  private static final long UP_TO_NUL = -1;

  private Version version = Version.V1_2;
  private int maxSize;

  // The frame at hand: what has been read of it, and how many bytes are known to hold no
  // terminator.
  private @Nullable Frame frame;
  private long bodyLength = IN_HEAD;
  private long size;
  private int searched;

  public FrameParser(int maxSize) {
    this.maxSize = maxSize;
  }

  /** Sets the version and the most bytes of the frames to come. */
  public void expect(Version version, int maxSize) {
    this.version = version;
    this.maxSize = maxSize;
  }

  /** Returns the receipt that the unfinished frame asks for, as far as it has been read. */
  public @Nullable String receipt() {
    return frame == null ? null : frame.header("receipt");
  }

  /**
   * Takes what it can of the input, and returns the next frame or null if more must come.
   *
   * @throws StompException if the frame is malformed or too large, after which no more can be read
   */
  public @Nullable Frame next(ByteBuf in) {
    while (bodyLength == IN_HEAD) {
      String line = line(in);
      if (line == null) {
        return null;
      } else if (frame == null) {
        begin(line);
      } else if (line.isEmpty()) {
        bodyLength = bodyLength(frame);
      } else {
        addHeader(frame, line);
      }
    }
    long length = bodyLength == UP_TO_NUL ? find(in, (byte) 0) : bodyLength;
    return frame == null || length < 0 || in.readableBytes() <= length
        ? null
        : finish(frame, in, (int) length);
  }

  private @Nullable String line(ByteBuf in) {
    int from = in.readerIndex() + searched;
    int length = find(in, (byte) '\n');
    int to = length < 0 ? in.writerIndex() : in.readerIndex() + length;
    if (in.indexOf(from, to, (byte) 0) >= 0) {
      throw malformed("it ends before the blank line that follows its headers");
    } else if (length < 0) {
      return null;
    }
    byte[] bytes = take(in, length);
    size += length + 1;
    if (!Utf8.isWellFormed(bytes)) {
      throw malformed(frame == null ? "the command is not text" : "a header is not UTF-8");
    }
    return new String(
        bytes, 0, length > 0 && bytes[length - 1] == '\r' ? length - 1 : length, UTF_8);
  }

  /** Returns how many bytes stand before a terminator, or -1 if it has not come. */
  private int find(ByteBuf in, byte terminator) {
    int found = in.indexOf(in.readerIndex() + searched, in.writerIndex(), terminator);
    int length = found < 0 ? in.readableBytes() : found - in.readerIndex();
    checkSize(length);
    searched = found < 0 ? length : 0;
    return found < 0 ? -1 : length;
  }

  /** Takes so many bytes, and passes their terminator. */
  private static byte[] take(ByteBuf in, int length) {
    byte[] bytes = new byte[length];
    in.readBytes(bytes).skipBytes(1);
    return bytes;
  }

  private void begin(String line) {
    if (line.isEmpty()) {
      size = 0; // A heart-beat.
    } else if (CAPITALS.matchesAllOf(line)) {
      frame = new Frame(line);
    } else {
      throw malformed(Frame.quote(line) + " is no STOMP command");
    }
  }

  /** The first colon ends the name. Clients leave later ones bare, as in {@code host:a:61613}. */
  private void addHeader(Frame to, String line) {
    int colon = line.indexOf(':');
    if (colon <= 0) {
      throw malformed("the header " + Frame.quote(line) + " is not written as name:value");
    }
    String name = line.substring(0, colon);
    String value = line.substring(colon + 1);
    if (to.isEscaped()) {
      name = version.unescape(name);
      value = version.unescape(value);
    }
    if (name == null || value == null) {
      throw malformed(
          "the header " + Frame.quote(line) + " has an undefined escape; write a backslash twice");
    }
    int allowed = to.command().equals("MESSAGE") ? MOST_HEADERS + HEADERS_ADDED : MOST_HEADERS;
    if (to.with(name, value).headers().size() > allowed) {
      throw new StompException("the frame has more than the limit of " + allowed + " headers");
    }
  }

  private long bodyLength(Frame of) {
    String declared = of.header("content-length");
    if (declared == null) {
      return UP_TO_NUL;
    }
    Long length = DIGITS.matchesAllOf(declared) ? Longs.tryParse(declared) : null;
    if (length == null) {
      throw malformed("the content-length " + Frame.quote(declared) + " is no number of bytes");
    }
    checkSize(length);
    return length;
  }

  private Frame finish(Frame whole, ByteBuf in, int length) {
    if (in.getByte(in.readerIndex() + length) != 0) {
      throw malformed("no NUL follows the " + length + " bytes that its content-length declares");
    }
    frame = null;
    bodyLength = IN_HEAD;
    size = 0;
    return whole.withBody(take(in, length));
  }

  private void checkSize(long more) {
    if (more >= maxSize - size) {
      throw new StompException("the frame is larger than the limit of " + maxSize + " bytes");
    }
  }

  private static StompException malformed(String cause) {
    return new StompException("malformed frame: " + cause);
  }
}
