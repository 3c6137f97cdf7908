package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Who gets an event.
 *
 * @param subscriptions those that match it, each once, in no particular order
 * @param neighbours those that it goes on to
 * @param <I> the caller's names for clients and neighbours
 * @param <P> what the caller keeps with each subscription
 */
public record Matches<I, P>(List<ClientSubscription<I, P>> subscriptions, Set<I> neighbours) {
  /**
   * Returns up to so many of the subscriptions, from the highest priority down. Those of one
   * priority come in the order of their ids.
   */
  public List<ClientSubscription<I, P>> best(int most) {
    checkArgument(most >= 0, "cannot pick the best %s subscriptions", most);
    Comparator<ClientSubscription<I, P>> byPriority =
        Comparator.comparingInt(ClientSubscription::priority);
    return subscriptions.stream()
        .collect(
            Comparators.least(
                Math.min(most, subscriptions.size()),
                byPriority.reversed().thenComparing(ClientSubscription::id)));
  }
}
