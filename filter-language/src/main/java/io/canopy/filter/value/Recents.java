package io.canopy.filter.value;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal immutable values share one instance, which is most of the heap that a million similar
 * filters save. It forgets freely, so it is bounded and costs nothing for a value seen only once.
 *
 * <p>Threads may race on a slot: the values have only final fields, and a lost write is a miss.
 */
public final class Recents<T> {
  private final @Nullable Object[] slots;

  /** Each slot's hash code, so that a miss does not have to fetch an old value from memory. */
  private final int[] hashes;

  /** Remembers at most two to the power of {@code bits} values. */
  public Recents(int bits) {
    slots = new Object[1 << bits];
    hashes = new int[slots.length];
  }

  /** Returns an equal value that was seen recently, or else this one. */
  public T share(T value) {
    return share(value, UnaryOperator.identity());
  }

  /** Returns an equal value that was seen recently, or else an equal one that is made of this. */
  @SuppressWarnings("unchecked") // It equals a T.
  public T share(T value, UnaryOperator<T> toKeep) {
    int hash = value.hashCode();
    int slot = ((hash * 0x9E3779B9) >>> 12) & (slots.length - 1);
    Object recent = hashes[slot] == hash ? slots[slot] : null;
    if (recent != null && value.equals(recent)) {
      return (T) recent;
    }
    T kept = toKeep.apply(value);
    slots[slot] = kept;
    hashes[slot] = hash;
    return kept;
  }
}
