package io.canopy.broker.server;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Condition;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which destinations there are. */
public final class Destinations {
  /** Bounds the memory of a name that every linked router keeps. */
  private static final int LONGEST = 1024;

  /** Other brokers read these as wildcards. Here such a subscription would silently get nothing. */
  private static final Pattern FOREIGN_WILDCARD =
      Pattern.compile("(^|[./])#([./]|$)|/[*>]([./]|$)|(^|\\.)[*>]/");

  private static final Pattern WILDCARD = Pattern.compile("(^|\\.)[*>](\\.|$)");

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

  /** Refuses a destination that a linked router cannot ask for. */
  static void checkAsked(String destination) {
    if (!destination.equals(Names.WILDCARDS)) {
      checkOrdinary(destination);
    }
  }

  /**
   * Returns the filter that a destination with wildcards stands for, or null if it has none. It
   * refuses one that cannot be subscribed to.
   */
  static @Nullable Filter wildcardsOf(String destination) {
    if (!destination.equals(Names.STATUS_TOPIC)) {
      checkOrdinary(destination);
    }
    String name = destination.substring(Names.TOPIC.length());
    if (FOREIGN_WILDCARD.matcher(name).find()) {
      throw refusal(
          destination,
          "has another broker's wildcard; between dots, write * for one level and > for the rest");
    }
    try {
      return WILDCARD.matcher(name).find()
          ? Condition.attribute(Names.TOPIC_NAME).likeSubject(name).toFilter()
          : null;
    } catch (FilterException mistake) {
      throw refusal(destination, "is no pattern: " + mistake.reason());
    }
  }

  private static StompException refusal(String destination, String cause) {
    return new StompException("the destination " + Frame.quote(destination) + " " + cause);
  }
}
