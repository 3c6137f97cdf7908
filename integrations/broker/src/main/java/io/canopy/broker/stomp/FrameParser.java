package io.canopy.broker.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.function.LongPredicate;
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

  /** A frame of up to so many bytes needs no room to be reserved for it. */
  public static final int SMALL = 1 << 16;

  private static final byte[] NOTHING = {};
  private static final long IN_HEAD = -2;
  private static final long UP_TO_NUL = -1;

  private Version version = Version.V1_2;
  private int maxSize;
  private final LongPredicate room;

  // The frame at hand: what has been read of it, and the line or body that is not yet whole.
  private @Nullable Frame frame;
  private long bodyLength = IN_HEAD;
  private long size;
  private byte[] piece = NOTHING;
  private int filled;
  private boolean isLarge;

  public FrameParser(int maxSize) {
    this(maxSize, bytes -> true);
  }

  /**
   * Makes a parser that asks before it keeps a large frame.
   *
   * @param room tells whether it may keep so many bytes. If not, it is asked again at the next
   *     call.
   */
  public FrameParser(int maxSize, LongPredicate room) {
    this.maxSize = maxSize;
    this.room = room;
  }

  /** Tells whether it has asked for room for the frame at hand. */
  public boolean isInLargeFrame() {
    return isLarge;
  }

  /** Lets go of the frame at hand, after which no more can be read. */
  public void abandon() {
    frame = null;
    piece = NOTHING;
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
    byte[] body = bodyLength == UP_TO_NUL ? upTo(in.bytesBefore((byte) 0), in) : counted(in);
    return frame == null || body == null ? null : finish(frame, body);
  }

  private @Nullable String line(ByteBuf in) {
    int end = in.bytesBefore((byte) '\n');
    if (in.bytesBefore(end < 0 ? in.readableBytes() : end, (byte) 0) >= 0) {
      throw malformed("it ends before the blank line that follows its headers");
    }
    byte[] bytes = upTo(end, in);
    if (bytes == null) {
      return null;
    }
    int length = bytes.length;
    size += length + 1;
    if (!Utf8.isWellFormed(bytes)) {
      throw malformed(frame == null ? "the command is not text" : "a header is not UTF-8");
    }
    return new String(
        bytes, 0, length > 0 && bytes[length - 1] == '\r' ? length - 1 : length, UTF_8);
  }

  /** Takes the input up to a terminator that is so far off, or -1, and returns all before that. */
  private byte @Nullable [] upTo(int terminator, ByteBuf in) {
    int length = terminator < 0 ? in.readableBytes() : terminator;
    checkSize((long) filled + length);
    if (!mayKeep(size + filled + length, maxSize)) {
      return null;
    }
    int spare = terminator < 0 ? Math.min(filled, maxSize - filled - length) : 0;
    piece = Bytes.ensureCapacity(piece, filled + length, spare);
    in.readBytes(piece, filled, length);
    filled += length;
    return terminator < 0 ? null : take(in);
  }

  private byte @Nullable [] counted(ByteBuf in) {
    if (!mayKeep(size + bodyLength, size + bodyLength)) {
      return null;
    }
    piece = Bytes.ensureCapacity(piece, (int) bodyLength, 0);
    int length = Math.min(in.readableBytes(), piece.length - filled);
    in.readBytes(piece, filled, length);
    filled += length;
    if (!in.isReadable()) {
      return null;
    } else if (in.getByte(in.readerIndex()) != 0) {
      throw malformed("no NUL follows the " + filled + " bytes that its content-length declares");
    }
    return take(in);
  }

  /** Asks once for all that the frame may come to, so that no two frames wait for each other. */
  private boolean mayKeep(long bytes, long most) {
    isLarge |= bytes > SMALL;
    return !isLarge || room.test(most);
  }

  /** Returns the piece, which is whole, and passes its terminator. */
  private byte[] take(ByteBuf in) {
    byte[] whole = filled == piece.length ? piece : Arrays.copyOf(piece, filled);
    piece = NOTHING;
    filled = 0;
    in.skipBytes(1);
    return whole;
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

  private Frame finish(Frame whole, byte[] body) {
    frame = null;
    bodyLength = IN_HEAD;
    size = 0;
    isLarge = false;
    return whole.withBody(body);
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
