package io.canopy.routing.merge.cluster;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * A way to save room: merging two clusters, or shortening one, which is then both.
 *
 * @param from the outlines that it was weighed for, of which one may since have been replaced
 * @param merger makes the outline that takes their place
 * @param isDrawn whether that outline is made already, and was what was weighed
 * @param added the share of events that this lets through besides
 * @param saved the room that it saves, in filters
 */
record Pair(
    Cluster a,
    Cluster b,
    List<Outline> from,
    Supplier<Outline> merger,
    boolean isDrawn,
    double added,
    double saved,
    Demand wanted,
    Standing standing) {
  static final Comparator<Pair> BEST_FIRST =
      (x, y) ->
          x.standing != y.standing
              ? x.standing.compareTo(y.standing)
              : Double.compare(x.price(), y.price());

  /** How willingly a pair is taken. Within one standing, the price decides. */
  enum Standing {
    /** It adds no traffic, or no more than the rate allows, and is taken at once. */
    WELCOME,
    /** It is taken if the budget demands it. */
    COSTLY,
    /** It goes against the schema's hints. */
    FORBIDDEN,
    /**
     * Match-all swallows every other cluster too, so however cheap it looks, it waits to the last.
     */
    MATCH_ALL
  }

  /** Returns the traffic that it adds for each filter's worth of room. */
  double price() {
    return added / saved;
  }

  boolean isLastResort() {
    return standing.compareTo(Standing.COSTLY) > 0;
  }

  boolean isCurrent() {
    return a.isAlive()
        && b.isAlive()
        && a.outline.equals(from.get(0))
        && b.outline.equals(from.get(1));
  }
}
