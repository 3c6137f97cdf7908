package io.canopy.routing.snapshot;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The outer layer of a snapshot: the letters {@code CANOPY-S}, the version, and blocks, of which
 * only the last is empty. A block is its length and its bytes. The version, each length and the
 * bytes of each block are followed by a CRC-32C of all such parts so far. Numbers have four bytes,
 * the highest first.
 */
final class Blocks {
  private static final byte[] LETTERS = "CANOPY-S".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 1;
  private static final int SIZE = 1 << 16;

  private Blocks() {}

  /** Cuts what is written into blocks. Closing it ends the snapshot, and leaves the stream open. */
  static final class Out extends OutputStream {
    private final OutputStream stream;
    private final CRC32C checksum = new CRC32C();
    private final ByteBuffer block = ByteBuffer.allocate(SIZE);

    Out(OutputStream stream) throws IOException {
      this.stream = stream;
      stream.write(LETTERS);
      checked(Ints.toByteArray(VERSION), Integer.BYTES);
    }

    private void checked(byte[] bytes, int length) throws IOException {
      checksum.update(bytes, 0, length);
      stream.write(bytes, 0, length);
      stream.write(Ints.toByteArray((int) checksum.getValue()));
    }

    @Override
    public void write(int octet) throws IOException {
      if (!block.put((byte) octet).hasRemaining()) {
        endBlock();
      }
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      for (int i = 0; i < length; i++) {
        write(bytes[from + i]);
      }
    }

    private void endBlock() throws IOException {
      checked(Ints.toByteArray(block.position()), Integer.BYTES);
      checked(block.array(), block.position());
      block.clear();
    }

    @Override
    public void close() throws IOException {
      if (block.position() > 0) {
        endBlock();
      }
      endBlock();
      stream.flush();
    }
  }

  /** Gives the content of the blocks, and reads nothing past the last. */
  static final class In extends InputStream {
    private final InputStream stream;
    private final CRC32C checksum = new CRC32C();
    private ByteBuffer block = ByteBuffer.allocate(0);
    private boolean hasEnded;
    private long position;

    In(InputStream stream) throws IOException {
      this.stream = stream;
      byte[] start = stream.readNBytes(LETTERS.length);
      position = start.length;
      if (!Arrays.equals(start, Arrays.copyOf(LETTERS, start.length))) {
        throw new IOException("this is no snapshot of a Canopy table: it starts with other bytes");
      }
      int version = Ints.fromByteArray(checked(Integer.BYTES));
      if (version != VERSION) {
        throw new IOException(
            "the snapshot has version %d, from a newer release; this one reads version %d"
                .formatted(version, VERSION));
      }
    }

    private byte[] exactly(int length) throws IOException {
      byte[] bytes = stream.readNBytes(length);
      position += bytes.length;
      if (bytes.length < length) {
        throw new IOException("the snapshot is cut short after " + position + " bytes");
      }
      return bytes;
    }

    private byte[] checked(int length) throws IOException {
      byte[] bytes = exactly(length);
      checksum.update(bytes);
      if (Ints.fromByteArray(exactly(Integer.BYTES)) != (int) checksum.getValue()) {
        throw damage("a checksum is wrong");
      }
      return bytes;
    }

    IOException damage(String cause) {
      return new IOException("the snapshot is damaged before byte " + position + ": " + cause);
    }

    private boolean hasMore() throws IOException {
      if (!block.hasRemaining() && !hasEnded) {
        int length = Ints.fromByteArray(checked(Integer.BYTES));
        if (length < 0 || length > SIZE) {
          throw damage("a block is longer than " + SIZE + " bytes");
        }
        block = ByteBuffer.wrap(checked(length));
        hasEnded = length == 0;
      }
      return block.hasRemaining();
    }

    /** Whoever reads knows that there is more, so the end is a fault. */
    private void needMore() throws IOException {
      if (!hasMore()) {
        throw damage("its content ends too soon");
      }
    }

    @Override
    public int read() throws IOException {
      needMore();
      return Byte.toUnsignedInt(block.get());
    }

    @Override
    public int read(byte[] bytes, int from, int most) throws IOException {
      if (most > 0) {
        needMore();
      }
      int length = Math.min(most, block.remaining());
      block.get(bytes, from, length);
      return length;
    }

    /** Checks that the content ends here. */
    void end() throws IOException {
      if (hasMore()) {
        throw damage("there is more after its content");
      }
    }
  }
}
