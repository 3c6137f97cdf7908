package io.canopy.broker.queue;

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
}
