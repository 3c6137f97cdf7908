package io.canopy.broker.route;

import com.google.common.collect.Lists;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Term;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names by which a JMS selector reads the headers of a message, as ActiveMQ maps them. */
public final class JmsNames {
  static final String MESSAGE_ID = "JMSMessageID";
  static final Set<String> ALL =
      Set.of(
          "JMSCorrelationID",
          "JMSType",
          "JMSPriority",
          "JMSDeliveryMode",
          "JMSTimestamp",
          MESSAGE_ID);

  private static final long USUAL_PRIORITY = 4;

  private JmsNames() {}

  /** Returns what a name reads in an event, or null for a missing header or another name. */
  static @Nullable Object read(String name, Event event) {
    Map<String, String> headers = event.headers;
    return switch (name) {
      case "JMSCorrelationID" -> headers.get("correlation-id");
      case "JMSType" -> headers.get("type");
      case "JMSPriority" -> number(headers.get("priority"), USUAL_PRIORITY);
      case "JMSDeliveryMode" ->
          "true".equals(headers.get("persistent")) ? "PERSISTENT" : "NON_PERSISTENT";
      case "JMSTimestamp" -> number(headers.get("timestamp"), event.arrival());
      case MESSAGE_ID -> event.id;
      default -> null;
    };
  }

  private static Object number(@Nullable String header, long usual) {
    return header == null || header.isBlank() ? usual : Notification.untyped(header);
  }

  /** Returns a filter with no condition on these names, for a router that does not know them. */
  public static Filter dropFrom(Filter filter) {
    return Collections.disjoint(filter.attributes(), ALL)
        ? filter
        : dropFrom(filter.toTerm()).toFilter();
  }

  private static Term dropFrom(Term term) {
    if (term instanceof Term.All all) {
      return new Term.All(Lists.transform(all.terms(), JmsNames::dropFrom));
    } else if (term instanceof Term.Any any) {
      return new Term.Any(Lists.transform(any.terms(), JmsNames::dropFrom));
    }
    return Collections.disjoint(term.toFilter().attributes(), ALL) ? term : Term.All.TRUE;
  }
}
