package io.canopy.broker.queue;

import org.jspecify.annotations.Nullable;

/**
 * Pauses a publisher: the router reads nothing from it until each hold has been released. Both
 * methods are for any thread, and neither blocks.
 */
public interface Throttle {
  /** For what the router sends of its own accord, which is little and must not wait. */
  Throttle NONE =
      new Throttle() {
        @Override
        public void hold() {}

        @Override
        public void release() {}
      };

  void hold();

  void release();

  /** Returns the name by which a linked router can hold it, or null if none can. */
  default @Nullable String path() {
    return null;
  }

  /** Returns what stops its events at once: itself or, if it lies beyond a link, that link. */
  default Throttle nearest() {
    return this;
  }

  /** Returns the publisher with a path at the router beyond this link. */
  default Throttle beyond(String path) {
    return this;
  }
}
