package io.canopy.routing.merge.share;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.StageLayout;
import java.util.List;

/**
 * What a {@link Share} must know to hold the same mergers again.
 *
 * @param moved the shared outputs that it no longer holds, if it is leaving
 * @param own the layout of its own stage
 * @param shared the layout of the shared stage, which only the first share of each has
 * @param miscounted the filters that a pending recount will make shared or no longer, likewise
 */
public record ShareImage(
    Phase phase,
    List<Filter> moved,
    StageLayout own,
    StageLayout shared,
    List<Conjunction> miscounted) {
  /** How far a neighbour has gone from the shared mergers. */
  public enum Phase {
    SHARING,
    LEAVING,
    APART
  }
}
