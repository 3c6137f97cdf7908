package io.canopy.format.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a stream of UTF-8 that keeps the record at hand. A record far past the limit is
 * forgotten as it passes, so memory is bounded whatever the stream holds.
 */
public final class ByteWindow implements Closeable {
  public static final int END = -1;

  /** The bytes asked for at a time: enough that the cost of a system call does not show. */
  private static final int CHUNK = 1 << 16;

  /** The buffer grows by doubling, so a longer record and one chunk would not fit an array. */
  private static final int MOST_KEPT = (1 << 30) - CHUNK;

  /** No mark of an encoding, but it stands where they do. */
  private static final ByteOrderMark GZIP = new ByteOrderMark("gzip", 0x1F, 0x8B);

  private final InputStream source;
  private final Encoding encoding;
  private final int limit;
  private byte[] bytes = new byte[2 * CHUNK];

  // The record is start..cursor, and cursor..end has arrived but was not yet passed.
  private int start;
  private int cursor;
  private int end;
  private boolean forgotten;
  private boolean exhausted;
  private long line = 1;
  private boolean afterCarriageReturn;
  private long dropped;
  private Reach reach = Reach.ALL;

  /** How far the cursor may go before the stream seems to end. */
  public enum Reach {
    ALL,
    /** A little past the limit, from where it can still go back. */
    LIMIT,
    /** As {@link #LIMIT}, and only through what has arrived. */
    ARRIVED
  }

  private ByteWindow(InputStream source, Encoding encoding, long limit) {
    Charset charset = encoding.charset();
    this.source = charset.equals(UTF_8) ? source : new Transcoding(source, charset);
    this.encoding = encoding;
    this.limit = (int) Math.min(limit, MOST_KEPT);
  }

  /** Opens a file's content. A byte order mark takes precedence over the given encoding. */
  public static ByteWindow open(InputStream content, FileName name, Encoding encoding, long limit)
      throws IOException {
    return of(unpack(content, name), encoding, limit);
  }

  /** Finds the encoding that a text declares, and leaves the stream where it was. */
  public interface Declaration {
    Charset read(InputStream text) throws IOException;
  }

  /** Opens events in the encoding of their byte order mark, or else of their declaration. */
  public static ByteWindow openDeclared(
      InputStream content, FileName name, Declaration declaration, long limit) throws IOException {
    BOMInputStream marked = unpack(content, name);
    if (marked.hasBOM()) {
      return of(marked, Encoding.OF_EVENTS, limit);
    }
    InputStream text = new BufferedInputStream(marked);
    return new ByteWindow(text, Encoding.OF_EVENTS.as(declaration.read(text)), limit);
  }

  private static BOMInputStream unpack(InputStream content, FileName name) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(name.isCompressed() ? new GZIPInputStream(content, CHUNK) : content)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, GZIP)
        .get();
  }

  private static ByteWindow of(BOMInputStream marked, Encoding encoding, long limit)
      throws IOException {
    if (marked.hasBOM(GZIP)) {
      throw new BadFileException(1, encoding.gzipComplaint());
    }
    return new ByteWindow(
        marked,
        marked.hasBOM() ? encoding.as(Charset.forName(marked.getBOMCharsetName())) : encoding,
        limit);
  }

  public void reach(Reach reach) {
    this.reach = reach;
  }

  /** Returns the byte at the cursor, or {@link #END}. Waits for it if need be. */
  public int peek() throws IOException {
    return cursor < end || fill() ? bytes[cursor] & 0xFF : END;
  }

  /** Tells whether {@link #peek} can answer without waiting. */
  public boolean isReady() throws IOException {
    return cursor < end || source.available() > 0;
  }

  /** Passes the byte that was peeked at, which is no line break. */
  public void skip() {
    cursor++;
  }

  /** Passes the line break that was peeked at. CR LF counts as one line. */
  public void skipBreak() {
    boolean isFeed = bytes[cursor] == '\n';
    boolean endsPair = isFeed && (cursor > 0 ? bytes[cursor - 1] == '\r' : afterCarriageReturn);
    line += endsPair ? 0 : 1;
    cursor++;
  }

  public static boolean isBreak(int unit) {
    return unit == '\n' || unit == '\r';
  }

  /** Moves to the next line break or byte of two given values, and peeks at it. */
  public int skipTo(char one, char other) throws IOException {
    do {
      byte[] buffer = bytes;
      for (int i = cursor; i < end; i++) {
        byte unit = buffer[i];
        if (unit == one || unit == other || (unit <= '\r' && isBreak(unit))) {
          cursor = i;
          return unit;
        }
      }
      cursor = end;
    } while (fill());
    return END;
  }

  /**
   * Passes, of what has arrived, the text and the XML tags whose names start with another byte. It
   * stops at a line break, and at any other {@code <}.
   */
  public void skipTagsBut(byte initial) {
    byte[] buffer = bytes;
    int i = cursor;
    for (int last = end - 2; i < last; i++) {
      byte unit = buffer[i];
      if (unit == '<') {
        byte first = buffer[buffer[i + 1] == '/' ? i + 2 : i + 1];
        if (first == initial || first == '!' || first == '?') {
          break;
        }
      } else if (unit <= '\r' && isBreak(unit)) {
        break;
      }
    }
    cursor = i;
  }

  public void skipToEndOfLine() throws IOException {
    skipTo('\n', '\r');
  }

  /** Starts a record on the next line that is not empty, and tells whether there is one. */
  public boolean beginLine() throws IOException {
    begin();
    while (isBreak(peek())) {
      skipBreak();
      begin();
    }
    return peek() != END;
  }

  /** Starts a record at the cursor. */
  public void begin() {
    start = cursor;
    forgotten = false;
  }

  /** Returns the line of the cursor, from 1. */
  public long line() {
    return line;
  }

  /** Returns how many bytes of the stream lie before the record. */
  public long origin() {
    return dropped + start;
  }

  public boolean endsWith(char last) {
    return cursor > start && bytes[cursor - 1] == last;
  }

  /** A place in the record at hand. */
  public record Mark(int offset, long line) {}

  public Mark mark() {
    return new Mark(cursor - start, line);
  }

  /** Ends the record at an earlier place, if there is one and the record is still kept. */
  public void backTo(@Nullable Mark mark) {
    if (mark != null && !forgotten) {
      cursor = start + mark.offset();
      line = mark.line();
    }
  }

  public boolean isPastLimit() {
    return forgotten || cursor - start > limit;
  }

  /**
   * Tells whether the record is too long to go back in. Twice the limit is kept, because a broken
   * record may show only at the end of the next one.
   */
  public boolean isPastKeeping() {
    return forgotten || cursor - start > Math.min(2L * limit + CHUNK, MOST_KEPT);
  }

  /** Returns a copy of the record, which must be within the limit. */
  public byte[] record() {
    return Arrays.copyOfRange(bytes, start, cursor);
  }

  /** Returns the record from a mark on, with U+FFFD for bytes that are not UTF-8. */
  public String since(Mark mark) {
    return new String(bytes, start + mark.offset(), cursor - start - mark.offset(), UTF_8);
  }

  /** Returns the record as text, or null if it is not UTF-8. */
  public @Nullable String text() {
    byte[] record = record();
    return isText(record) ? new String(record, UTF_8) : null;
  }

  /** A zero byte is valid UTF-8, but in practice it means UTF-16 or a binary file. */
  public static boolean isText(byte[] record) {
    return Utf8.isWellFormed(record) && !Bytes.contains(record, (byte) 0);
  }

  /** Returns why the record is not text. */
  public String complaint() {
    return (Utf8.isWellFormed(record()) ? "there is a zero byte; remove it, or else " : "")
        + encoding.complaint();
  }

  private boolean fill() throws IOException {
    if (exhausted || isOutOfReach()) {
      return false;
    }
    if (isPastKeeping()) {
      forgotten = true;
      start = cursor;
    }
    if (bytes.length - end < CHUNK) {
      makeRoom();
    }
    try {
      int count = source.read(bytes, end, CHUNK);
      exhausted = count < 0;
      end += Math.max(count, 0);
      return !exhausted;
    } catch (CharacterCodingException undecodable) {
      throw new BadFileException(line, "here or further on, " + encoding.complaint());
    }
  }

  private boolean isOutOfReach() throws IOException {
    return reach != Reach.ALL
        && (cursor - start > Math.max(limit, CHUNK) || (reach == Reach.ARRIVED && !isReady()));
  }

  private void makeRoom() {
    dropped += start;
    int kept = end - start;
    byte[] roomy = bytes.length - kept < CHUNK ? new byte[2 * bytes.length] : bytes;
    afterCarriageReturn = start > 0 ? bytes[start - 1] == '\r' : afterCarriageReturn;
    System.arraycopy(bytes, start, roomy, 0, kept);
    bytes = roomy;
    cursor -= start;
    end = kept;
    start = 0;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
