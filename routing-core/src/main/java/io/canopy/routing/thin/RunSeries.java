package io.canopy.routing.thin;

import static io.canopy.routing.thin.CandidateSets.NONE;

/**
 * Delta compression, whatever is measured. A tuple that lies at least delta from the last reference
 * point is the next one. Its candidate set is its <i>run</i>: the consecutive tuples around it that
 * lie within slack of it.
 */
abstract class RunSeries extends Series {
  private final double delta;
  private final double slack;
  private final boolean findsRuns;

  /**
   * Whether every tuple since the last reference point lies within slack of it, even if an earlier
   * batch has served its set.
   */
  private boolean isRunning;

  /** The last slot of that run, after which the next run must start. */
  private int taken = NONE;

  RunSeries(CandidateSets sets, Need.Change need, boolean findsRuns) {
    super(sets);
    this.delta = need.delta() * (1 - Need.ROUNDING);
    this.slack = need.slack() * (1 + Need.ROUNDING);
    this.findsRuns = findsRuns;
  }

  @Override
  final void startBatch() {
    taken = NONE;
  }

  /** Returns how far the tuple in a slot lies from the one at hand. */
  abstract double distanceTo(int slot);

  /**
   * Places the tuple at hand by its distance from the last reference point, and tells whether it
   * becomes the next reference point. The first tuple has no distance, and goes to {@link #open}.
   */
  final boolean place(int position, double value, double distance) {
    if (distance >= delta) {
      open(position, value);
      return true;
    } else if (findsRuns) {
      int slot = append(position, value);
      isRunning &= distance <= slack;
      if (isRunning) {
        taken = slot;
        if (set != NONE) {
          sets.extend(set, slot);
        }
      }
    }
    return false;
  }

  /**
   * Makes the tuple at hand a reference point, in a set with the tuples just before it that lie
   * within slack.
   */
  final void open(int position, double value) {
    int first = NONE;
    for (int slot = latest; slot > taken && distanceTo(slot) <= slack; slot = sets.previous(slot)) {
      first = slot;
    }
    taken = append(position, value);
    set = sets.open(first == NONE ? taken : first, taken);
    isRunning = true;
  }
}
