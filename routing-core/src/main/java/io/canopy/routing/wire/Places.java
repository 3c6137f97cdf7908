package io.canopy.routing.wire;

import com.google.common.primitives.Longs;
import java.util.function.IntConsumer;

/** An index of the places in some bytes, by a hash of the eight bytes that start at each. */
final class Places {
  /**
   * Bounds the memory of the index. Longer bytes are indexed at every n-th place, which still finds
   * any long match.
   */
  private static final int MOST = 1 << 22;

  /** Bytes that occur more often than this say little about where a copy should come from. */
  private static final int TRIES = 16;

  private final int stride;
  private final int bits;

  // Both hold the number of an entry, counted from 1.
  private final int[] lastByHash;
  private final int[] previous;

  Places(byte[] bytes) {
    stride = 1 + bytes.length / MOST;
    int entries = Math.max(0, bytes.length - Long.BYTES + stride) / stride;
    bits = Integer.SIZE - Integer.numberOfLeadingZeros(entries | 1);
    lastByHash = new int[1 << bits];
    previous = new int[entries + 1];
    for (int entry = 1; entry <= entries; entry++) {
      int hash = hash(bytes, (entry - 1) * stride);
      previous[entry] = lastByHash[hash];
      lastByHash[hash] = entry;
    }
  }

  /** Reports a few places whose eight bytes hash as those at a place of other bytes do. */
  void forEachLike(byte[] other, int at, IntConsumer action) {
    int entry = at + Long.BYTES <= other.length ? lastByHash[hash(other, at)] : 0;
    for (int tries = 0; entry != 0 && tries < TRIES; tries++, entry = previous[entry]) {
      action.accept((entry - 1) * stride);
    }
  }

  private int hash(byte[] b, int i) {
    long word =
        Longs.fromBytes(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7]);
    return (int) ((word * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits));
  }
}
