package io.canopy.broker.server;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import java.util.regex.Pattern;

/** Which destinations there are. */
public final class Destinations {
  /** Bounds the memory of a name that every linked router keeps. */
  private static final int LONGEST = 1024;

  /** Other brokers read these as wildcards. Here such a subscription would silently get nothing. */
  private static final Pattern WILDCARD = Pattern.compile("[./][*#>]([./]|$)");

  private Destinations() {}

  /** Refuses a destination that events cannot be sent to. */
  public static void checkOrdinary(String destination) {
    if (!destination.startsWith(Names.TOPIC) || destination.equals(Names.TOPIC)) {
      throw refusal(destination, "is not of the form /topic/NAME; there are no queues");
    } else if (destination.startsWith(Names.OWN_TOPIC)) {
      throw refusal(
          destination,
          "is reserved: subscribe to %s, or send to %s"
              .formatted(Names.STATUS_TOPIC, Names.FILTER_TOPIC));
    } else if (destination.length() > LONGEST) {
      throw refusal(destination, "is longer than the limit of " + LONGEST + " characters");
    }
  }

  /** Refuses a destination that cannot be subscribed to. */
  static void checkReadable(String destination) {
    if (!destination.equals(Names.STATUS_TOPIC)) {
      checkOrdinary(destination);
    }
    if (WILDCARD.matcher(destination).find()) {
      throw refusal(destination, "has a wildcard, and there are none; use one topic and selectors");
    }
  }

  private static StompException refusal(String destination, String cause) {
    return new StompException("the destination " + Frame.quote(destination) + " " + cause);
  }
}
