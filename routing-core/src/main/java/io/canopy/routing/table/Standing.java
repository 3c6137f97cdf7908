package io.canopy.routing.table;

/** What an interface is to a table: a local client, or a neighbour in one of three roles. */
public enum Standing {
  /** It is sent the events that it wants, even its own, and no filters. */
  CLIENT,

  /** Subscriptions go both ways, and events where they are wanted. */
  PEER,

  /** It is sent subscriptions and every event, and subscribes to nothing. */
  PARENT,

  /** It is sent the events that it wants, and no subscriptions. */
  CHILD
}
