package io.canopy.routing.thin.defaults;

/** When a batch of thinning ends, unless the user says otherwise. */
public final class UsualBatch {
  /** The paper's batch. In its experiments and ours, a larger one shares hardly more. */
  public static final int TUPLES = 100;

  /**
   * The longest wait on a bus or a router: short enough that someone who watches a live display
   * does not notice it. A bare group has no clock, and so no such default.
   */
  public static final int LATENCY_MILLIS = 100;

  private UsualBatch() {}
}
