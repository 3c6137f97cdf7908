package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Keys;
import org.jspecify.annotations.Nullable;

/**
 * Tells which entries of a leaf a key may meet, so that a scan skips the others. The keys of one
 * column are cut into buckets of equal width, and each has a bit for each entry whose range reaches
 * into it.
 *
 * <p>A guide is the last {@link #LONGS} of its leaf's array: where the event's key lies and the
 * buckets' width, the first bucket's key, and then two buckets in each long.
 */
final class Guide {
  private static final int BUCKET_BITS = 5;
  private static final int BUCKETS = 1 << BUCKET_BITS;
  private static final int FIRST_BUCKETS = 2;

  static final int LONGS = FIRST_BUCKETS + BUCKETS / 2;

  /** Fewer entries are scanned as fast as a guide is read. */
  static final int FEWEST_ENTRIES = 8;

  private Guide() {}

  /**
   * Returns the guide to up to 32 entries, or null if it would not spare half of a scan.
   *
   * @param ends for each entry, the least and the greatest key that it accepts
   */
  static long @Nullable [] of(int keyAt, long[] ends) {
    long least = Keys.LAST;
    long greatest = Keys.FIRST;
    for (long end : ends) {
      if (end > Keys.FIRST && end < Keys.LAST) {
        least = Math.min(least, end);
        greatest = Math.max(greatest, end);
      }
    }
    int shift = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - BUCKET_BITS);
    int count = ends.length / 2;
    int[] flips = new int[BUCKETS + 1];
    for (int index = 0; index < count; index++) {
      flips[bucketOf(ends[2 * index], least, shift)] ^= 1 << index;
      flips[bucketOf(ends[2 * index + 1], least, shift) + 1] ^= 1 << index;
    }
    long[] guide = new long[LONGS];
    guide[0] = (long) shift << Integer.SIZE | keyAt;
    guide[1] = least;
    int bits = 0;
    int squares = 0;
    for (int bucket = 0, entries = 0; bucket < BUCKETS; bucket++) {
      entries ^= flips[bucket];
      bits += Integer.bitCount(entries);
      squares += Integer.bitCount(entries) * Integer.bitCount(entries);
      guide[FIRST_BUCKETS + bucket / 2] |= Integer.toUnsignedLong(entries) << half(bucket);
    }
    // Events lie where entries do, so the mean bucket that they hit has squares / bits entries.
    return 2 * squares > bits * count ? null : guide;
  }

  /** Never decreases as the key grows, which is all that a guide needs to lose no entry. */
  private static int bucketOf(long key, long least, int shift) {
    return key <= least ? 0 : (int) Math.min((key - least) >>> shift, BUCKETS - 1);
  }

  /**
   * Returns a bit for each entry that an event's keys may meet, by the guide that ends an array.
   */
  static int entriesFor(long[] code, long[] keys) {
    int at = code.length - LONGS;
    long key = keys[(int) code[at]];
    if (key == Keys.UNREAD || key == Keys.SEVERAL) {
      return -1;
    }
    int bucket = bucketOf(key, code[at + 1], (int) (code[at] >>> Integer.SIZE));
    return (int) (code[at + FIRST_BUCKETS + bucket / 2] >>> half(bucket));
  }

  private static int half(int bucket) {
    return Integer.SIZE * (bucket % 2);
  }
}
