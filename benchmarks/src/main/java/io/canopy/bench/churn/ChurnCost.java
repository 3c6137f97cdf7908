package io.canopy.bench.churn;

import io.canopy.filter.Filter;
import java.util.List;

/**
 * What churn cost one table and one of its neighbours.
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
  /** Returns the share of the events passed that nobody wanted. */
  public double unwanted() {
    return passed == 0 ? 0 : 1 - wanted / passed;
  }
}
