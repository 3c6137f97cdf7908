package io.canopy.routing.merge.exact;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * Notices that inputs do not merge, and that they have begun to again. While merging rests, it
 * costs a look at a small table of keys that were seen lately.
 */
final class Backoff {
  /** Each verdict is on this many additions. */
  private static final int WINDOW = 1024;

  /** Merging goes on while at least so many of them merge. */
  private static final int WORTHWHILE = 16;

  private static final int REMEMBERED_KEYS = 1 << 16;

  /**
   * For recent keys, half of the key's hash and then its filter's hash. Null unless merging rests.
   */
  private long @Nullable [] recent;

  private int additions;
  private int successes;

  boolean isResting() {
    return recent != null;
  }

  /** Counts an addition that was tried. */
  void tried(boolean merged) {
    successes += merged ? 1 : 0;
    if (++additions == WINDOW) {
      if (successes >= WORTHWHILE) {
        recent = null;
      } else if (recent == null) {
        recent = new long[REMEMBERED_KEYS];
      }
      additions = 0;
      successes = 0;
    }
  }

  /** Counts an addition that was not, as a success if another filter lately had one of its keys. */
  void skipped(Conjunction filter, long[] keys) {
    long[] table = requireNonNull(recent);
    boolean familiar = false;
    for (long key : keys) {
      long hash = HashCommon.murmurHash3(key);
      int slot = (int) hash & (REMEMBERED_KEYS - 1);
      long mark = (hash >>> 32 << 32) | Integer.toUnsignedLong(filter.hashCode());
      familiar |= table[slot] != mark && table[slot] >>> 32 == mark >>> 32;
      table[slot] = mark;
    }
    tried(familiar);
  }
}
