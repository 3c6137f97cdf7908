package io.canopy.routing;

import io.canopy.routing.table.Standing;

/** What a neighbour is to a {@link RoutingTable}. */
public enum Role {
  /** Subscriptions go both ways, and events where they are wanted. The graph must have no cycle. */
  PEER,

  /** It is sent subscriptions and every event, and subscribes to nothing. */
  PARENT,

  /** It is sent the events that it wants, and no subscriptions. */
  CHILD;

  /** Returns what a router is to a neighbour that has this role. */
  public Role opposite() {
    return this == PEER ? PEER : this == PARENT ? CHILD : PARENT;
  }

  Standing standing() {
    return switch (this) {
      case PEER -> Standing.PEER;
      case PARENT -> Standing.PARENT;
      case CHILD -> Standing.CHILD;
    };
  }
}
