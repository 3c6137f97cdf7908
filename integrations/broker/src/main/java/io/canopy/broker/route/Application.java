package io.canopy.broker.route;

import io.canopy.routing.thin.Specification;
import java.util.HashSet;
import java.util.Set;

/**
 * A subscription that carries a thinning specification, here or beyond a link.
 *
 * <p>Each router gives it a number of its own, and tells its neighbours that one. An event that was
 * picked for it goes back along that path, and bears on each link the number that the next router
 * gave. So a subscription needs no name that the whole overlay agrees on.
 *
 * @param recipient the client's subscription, or the neighbour that it lies behind
 * @param label the number that the neighbour gave it, or 0 for a client
 */
public record Application(Recipient recipient, long label, Specification specification) {
  /** Returns the names that it reads. */
  Set<String> attributes() {
    Set<String> names = new HashSet<>(specification.attributes());
    names.addAll(specification.selector().attributes());
    specification.key().ifPresent(names::add);
    specification.time().ifPresent(names::add);
    return names;
  }
}
