package io.canopy.routing.merge.cluster;

import io.canopy.filter.Conjunction;
import io.canopy.routing.merge.pack.Packing;
import io.canopy.routing.merge.stage.BudgetMeter;
import org.jspecify.annotations.Nullable;

/** How much of a budget the clusters take, counted in filters. */
final class Space {
  /** Past this part of the budget, clusters look for partners ahead of need. */
  private static final double TIGHT = 0.87;

  /**
   * Room is not handed back to clusters until this part of the budget is free, or all inputs fit.
   */
  private static final double RESERVE = 0.1;

  /** Joined filters of a table keep this much free, so that a change finds a place at once. */
  private static final double SLACK = 0.04;

  /** With fewer filters than this, even a change that touches them all is small. */
  private static final int FEW_FILTERS = 16;

  /** How fast the reckoning of what fits recovers, for each change. */
  private static final double RECOVERY = 1e-4;

  private final Packing packing;
  private final Clusters clusters;

  /** The part of the budget that was in use when the conjunctions last failed to fit. */
  private double usable = 1;

  /** What the inputs would take if none were merged. */
  private double inputLoad;

  private int inputs;

  Space(Packing packing, Clusters clusters) {
    this.packing = packing;
    this.clusters = clusters;
  }

  /** Tells whether most filters hold several conjunctions, so that it is characters that count. */
  boolean countsCharacters() {
    return packing.limit() != BudgetMeter.ANY && 2 * packing.load() <= clusters.size();
  }

  /**
   * Returns the room that a conjunction of some length takes. Two long ones cannot share a filter.
   */
  double of(int length) {
    double share = packing.share(length);
    return countsCharacters() && 2 * share <= 1 ? share : 1;
  }

  int inputs() {
    return inputs;
  }

  /** Returns about how many filters the change so far adds or removes. */
  int changed() {
    return packing.changed();
  }

  /** Returns a cluster that found no place although there is room in all, or null. */
  @Nullable Cluster stuck() {
    Conjunction homeless = packing.load() <= packing.limit() ? packing.longestHomeless() : null;
    return homeless == null ? null : clusters.withFilter(homeless);
  }

  void count(Member input, int step) {
    inputs += step;
    inputLoad += step * packing.share(input.outline.length);
  }

  private double free() {
    return usable * packing.limit() - packing.load();
  }

  boolean isTight() {
    return free() < (1 - TIGHT) * packing.limit() + 1;
  }

  /** Tells whether conjunctions may take so much more room without any having to give way. */
  boolean hasToSpare(double extra) {
    double more =
        countsCharacters() ? extra : extra * packing.load() / Math.max(1, clusters.size());
    double reserve =
        packing.limit() < FEW_FILTERS || inputLoad <= usable * packing.limit() - slack()
            ? 0
            : RESERVE;
    return more <= free() - reserve * packing.limit() + 1e-9;
  }

  private double slack() {
    return countsCharacters() && packing.limit() >= FEW_FILTERS ? SLACK * packing.limit() : 0;
  }

  /** Tells whether a table that has had to widen should make room before it is needed. */
  boolean lacksSlack() {
    return slack() > 0 && free() < (clusters.forced.size() > 0 ? slack() : slack() / 2);
  }

  /** Packs the conjunctions, and tells whether they fit. */
  boolean settle() {
    boolean fits = packing.settle();
    double load = packing.load() / Math.max(1, packing.limit());
    usable = Math.min(1, fits ? Math.max(usable * (1 + RECOVERY), load) : load);
    return fits;
  }
}
