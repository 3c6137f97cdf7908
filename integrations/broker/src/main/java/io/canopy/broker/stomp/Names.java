package io.canopy.broker.stomp;

/** The destinations and headers that are Canopy's own. */
public final class Names {
  /** What every destination starts with. */
  public static final String TOPIC = "/topic/";

  /** What the router's own destinations start with. They do not cross links. */
  public static final String OWN_TOPIC = TOPIC + "canopy.";

  public static final String STATUS_TOPIC = OWN_TOPIC + "status";
  public static final String FILTER_TOPIC = OWN_TOPIC + "filter";

  /**
   * Stands for all wildcard subscriptions together, here and on links. No event has it as its
   * destination.
   */
  public static final String WILDCARDS = "*";

  /** The attribute by which the filters of {@link #WILDCARDS} read the name of an event's topic. */
  public static final String TOPIC_NAME = "canopy-topic";

  public static final String SELECTOR = "selector";
  public static final String DIALECT = "selector-dialect";
  public static final String THINNING = "thinning";

  /** On the RECEIPT of a selector: what is legal in it, and almost surely not what was meant. */
  public static final String WARNING = "canopy-warning";

  /** On a MESSAGE: how many messages the connection lost just before it. */
  public static final String DROPPED = "canopy-dropped";

  /** On a link's MESSAGE: the applications that it was picked for, by the receiver's numbers. */
  public static final String LABELS = "canopy-for";

  /** On a link's MESSAGE, HOLD and RELEASE: the way back to an event's publisher. */
  public static final String PUBLISHER = "canopy-from";

  /** On CONNECT and CONNECTED: the peer is a router. */
  public static final String LINK = "canopy-link";

  /** On a link's CONNECT and CONNECTED: the versions of encoded changes that the sender reads. */
  public static final String CHANGES = "canopy-changes";

  private Names() {}
}
