package io.canopy.format.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/**
 * Text in another encoding, as UTF-8. Unlike the adapters in Guava and Commons IO, it hands over
 * what has arrived without waiting for a full buffer, which a live stream needs.
 */
final class Transcoding extends InputStream {
  private static final int CHARACTERS_AT_A_TIME = 8192;

  private final Reader source;
  private final CharBuffer characters = CharBuffer.allocate(CHARACTERS_AT_A_TIME);
  private ByteBuffer pending = ByteBuffer.allocate(0);

  Transcoding(InputStream source, Charset encoding) {
    this.source = new InputStreamReader(source, encoding.newDecoder());
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? pending.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, pending.remaining());
    pending.get(into, offset, count);
    return count;
  }

  @Override
  public int available() throws IOException {
    return pending.hasRemaining() || source.ready() ? 1 : 0;
  }

  private boolean hasMore() throws IOException {
    if (!pending.hasRemaining() && source.read(characters.clear()) > 0) {
      pending = UTF_8.newEncoder().encode(characters.flip());
    }
    return pending.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
