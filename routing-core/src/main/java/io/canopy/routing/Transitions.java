package io.canopy.routing;

import java.util.List;
import java.util.Set;

/**
 * What a change of a row means to the subscriptions. Each is in one list at most.
 *
 * @param entered those that match the new image, and not the old
 * @param stayed those that match both
 * @param left those that match the old image, and not the new
 * @param neighbours those that want either image, and so must be sent both
 * @param <I> the caller's names for clients and neighbours
 * @param <P> what the caller keeps with each subscription
 */
public record Transitions<I, P>(
    List<ClientSubscription<I, P>> entered,
    List<ClientSubscription<I, P>> stayed,
    List<ClientSubscription<I, P>> left,
    Set<I> neighbours) {}
