package io.canopy.routing.table;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Filter;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one change of a table means for its neighbours. The table keeps no hold on any of it.
 *
 * @param messages one for each neighbour that has something to be told
 * @param widenedToAll the neighbours that are sent match-all because nothing narrower would do
 * @param brokenHints for a neighbour, the {@code never-widen} attributes that its budget forced
 *     wider
 */
public record News<I>(
    Map<I, Message> messages, Set<I> widenedToAll, Map<I, List<String>> brokenHints) {
  /**
   * The subscriptions and advertisements that one neighbour gains and loses. The sets are
   * immutable, so that the API can hand them on without a copy.
   */
  public record Message(
      ImmutableSet<? extends Filter> added,
      ImmutableSet<? extends Filter> removed,
      ImmutableSet<? extends Filter> advertised,
      ImmutableSet<? extends Filter> withdrawn) {}
}
