package io.canopy.bench.churn;

import static java.lang.Double.NaN;

import io.canopy.filter.Filter;
import java.util.List;

/**
 * What churn cost one table and one of its neighbours. If the run was left out every number is NaN,
 * and so is any ratio of them.
 *
 * @param micros of processor time, for the mean change after loading
 * @param slowestMillis of processor time, for the slowest change, loading included
 * @param largestUpdate in filters added and removed, loading included
 * @param text characters sent for the mean change after loading
 * @param encoded bytes for the same
 * @param held the neighbour's filters at the end
 * @param passed the share of the unseen events that those match
 * @param wanted the share that the subscriptions match
 * @param subscribed the subscriptions at the end
 */
public record ChurnCost(
    double micros,
    double slowestMillis,
    double largestUpdate,
    double text,
    double encoded,
    double held,
    double passed,
    double wanted,
    List<Filter> subscribed) {
  static final ChurnCost LEFT_OUT =
      new ChurnCost(NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, List.of());

  /** Tells whether loading took too long for anything to be measured. */
  public boolean isLeftOut() {
    return Double.isNaN(micros);
  }

  /** Returns the share of the events passed that nobody wanted. */
  public double unwanted() {
    return passed == 0 ? 0 : 1 - wanted / passed;
  }
}
