package io.canopy.routing.wire;

/**
 * The steps that make one filter of a message. A step is one number, with its kind in the low three
 * bits and its argument above them.
 *
 * <p>Copies are taken from the {@link Sources} at a cursor. It starts at 0, moves past what is
 * copied, and stays where it is from one filter to the next.
 */
final class Step {
  /** The filter is the one held under this number. Its only step. */
  static final int HELD = 0;

  /** Copies so many bytes. */
  static final int COPY = 1;

  /** Moves the cursor by a signed distance. */
  static final int SEEK = 2;

  /** Takes so many bytes from the message. */
  static final int INSERT = 3;

  /** Inserts, and ends the filter. */
  static final int INSERT_LAST = 4;

  /** Inserts, copies the rest of the source that the cursor is in, and ends the filter. */
  static final int INSERT_THEN_REST = 5;

  private static final int KIND_BITS = 3;

  private Step() {}

  static long of(int kind, long argument) {
    return (argument << KIND_BITS) | kind;
  }

  static int kind(long step) {
    return (int) step & ((1 << KIND_BITS) - 1);
  }

  static long argument(long step) {
    return step >>> KIND_BITS;
  }
}
