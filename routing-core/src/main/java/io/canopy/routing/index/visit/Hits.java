package io.canopy.routing.index.visit;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys that one match has found, each once. Reused from match to match. */
public final class Hits {
  private long[] seen = new long[16];
  private int[] groups = new int[64];
  private @Nullable Object[] keys = new Object[64];
  private int count;

  public boolean has(int group) {
    return group >>> 6 < seen.length && (seen[group >>> 6] & (1L << group)) != 0;
  }

  /** Adds the key of a group that is new. */
  public void add(int group, Object key) {
    if (group >>> 6 >= seen.length) {
      seen = Arrays.copyOf(seen, group >>> 5);
    }
    if (count == groups.length) {
      groups = Arrays.copyOf(groups, 2 * count);
      keys = Arrays.copyOf(keys, 2 * count);
    }
    seen[group >>> 6] |= 1L << group;
    groups[count] = group;
    keys[count++] = key;
  }

  public int count() {
    return count;
  }

  public Object key(int index) {
    return requireNonNull(keys[index]);
  }

  public Object[] toArray(int from) {
    return Arrays.copyOfRange(keys, from, count);
  }

  public void clear() {
    for (int i = 0; i < count; i++) {
      seen[groups[i] >>> 6] = 0;
      keys[i] = null;
    }
    count = 0;
  }
}
