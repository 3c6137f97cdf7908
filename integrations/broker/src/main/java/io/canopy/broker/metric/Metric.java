package io.canopy.broker.metric;

import com.google.common.base.Ascii;

/** A counter, which only grows, or a gauge. */
public enum Metric {
  RECEIVED(true, "Events from publishers, sources and links."),
  DELIVERED(true, "Messages queued for subscriptions."),
  FORWARDED(true, "Events queued for links."),
  FILTERED(true, "Wanted events that the router-wide filter stopped."),
  DROPPED(true, "Messages that stalled subscribers lost."),
  UNREADABLE(true, "Bodies that a filter could not read."),
  STALE(true, "Events that came again, or out of order, while the overlay changed."),
  ERRORS(true, "ERROR frames sent."),
  CLIENTS(false, "Clients that are logged in."),
  SUBSCRIPTIONS(false, "Subscriptions of those clients."),
  LINKS(false, "Links that carry events."),
  STANDBY_LINKS(false, "Links that would close a cycle."),
  LINK_FILTERS(false, "Filters held for the routers beyond the links."),
  QUEUED_BYTES(false, "Bytes in all queues."),
  SUBSCRIPTION_BYTES(
      false, "Bytes that the topics, subscriptions and links' filters are taken to need."),
  FRAME_BYTES(false, "Bytes reserved for large frames.");

  private final boolean isCounter;
  private final String help;

  Metric(boolean isCounter, String help) {
    this.isCounter = isCounter;
    this.help = help;
  }

  /** Returns its name in a status message. */
  public String label() {
    return Ascii.toLowerCase(name());
  }

  /** Returns a value of it in Prometheus's text format. */
  String exposition(long value) {
    String name = "canopy_" + label() + (isCounter ? "_total" : "");
    return "# HELP %1$s %2$s\n# TYPE %1$s %3$s\n%1$s %4$s\n"
        .formatted(name, help, isCounter ? "counter" : "gauge", value);
  }
}
