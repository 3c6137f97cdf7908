package io.canopy.routing.wire;

import static com.google.common.base.Preconditions.checkArgument;

/** Counts the new spellings of one message against the limit on all that a link holds. */
final class Room {
  /** A gibibyte, which keeps any offset into a link's spellings within an int. */
  static final int LIMIT = 1 << 30;

  private final int limit;
  private long taken;

  Room(int limit, long held) {
    this.limit = limit;
    this.taken = held;
  }

  void take(long bytes) {
    taken += bytes;
    checkArgument(taken <= limit, "the link's filters are past the limit of %s bytes", limit);
  }
}
