package io.canopy.routing.table;

import io.canopy.filter.Notification;
import io.canopy.routing.merge.exact.Rule;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Where and how a table merges.
 *
 * @param rule says which conjunctions merge exactly
 * @param rate the share of what a merger passes that may be unwanted
 * @param lazyRate the same for a merger that is kept after a component has gone; empty unless
 *     deletion is lazy
 * @param sample typical events, for the estimate of the traffic
 * @param learns whether the estimate also goes by the events that the table routes
 */
public record MergePlan(
    Site site,
    Rule rule,
    double rate,
    OptionalDouble lazyRate,
    List<Notification> sample,
    boolean learns) {
  /** Which filters are merged with each other. Beyond that, a neighbour's budget may force more. */
  public enum Site {
    /** None. */
    NOWHERE,

    /** Each interface's own. */
    LOCAL,

    /** The roots of the covering structure. */
    ROOT,

    /** Those that a neighbour is owed. */
    AGGREGATE
  }

  /** Tells whether, but for a budget, every merger matches just what its components do. */
  boolean isExact() {
    return rate == 0 && rule.isPerfect() && lazyRate.isEmpty();
  }
}
