package io.canopy.cli.simulate;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;

/** One line of a script for {@code simulate}. */
sealed interface ScriptStep {
  /** A link that comes or goes. */
  record Link(boolean adds, String a, String b) implements ScriptStep {}

  /** A client's subscription that comes or goes. */
  record Subscription(boolean adds, String client, String router, Filter filter)
      implements ScriptStep {}

  /** A client's advertisement that comes or goes. */
  record Advertisement(boolean adds, String client, String router, Filter filter)
      implements ScriptStep {}

  /** An event that starts at a router. */
  record Publication(String router, Notification event) implements ScriptStep {}
}
