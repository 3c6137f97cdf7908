package io.canopy.broker.route;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.filter.Notification;
import io.canopy.filter.event.FieldMap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.format.body.BodyReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way through a router, and what filters see of it: the body's attributes and,
 * under any other name, the headers. The body is parsed when a filter first needs it, so never for
 * unfiltered subscriptions. For one thread.
 */
public final class Event {
  /** These belong to one hop, so they are neither passed on nor shown to filters. */
  private static final Set<String> OF_ONE_HOP =
      Set.of(
          "receipt",
          "content-length",
          "message-id",
          "subscription",
          "ack",
          Names.DROPPED,
          Names.LABELS,
          Names.PUBLISHER);

  private static final Fields NO_ATTRIBUTES = new FieldMap();

  final String destination;
  final Map<String, String> headers;
  final byte[] body;

  /** About how many bytes it has. */
  final long size;

  /** Its {@code message-id}, if that is known when it is matched. */
  @Nullable String id;

  private long arrival;
  private @Nullable Fields parsed;
  private @Nullable String complaint;

  /** Makes the event of a SEND frame, or of a MESSAGE frame from a link. */
  public Event(Frame frame) {
    this.destination = frame.require("destination");
    this.headers = new LinkedHashMap<>(frame.headers());
    this.body = frame.body();
    this.size = frame.size();
    headers.keySet().removeIf(OF_ONE_HOP::contains);
  }

  /** Makes the event of a frame whose body has been parsed. */
  public Event(Frame frame, Notification parsed) {
    this(frame);
    this.parsed = Internals.fieldsOf(parsed);
  }

  /** Returns why filters saw only the headers of a body that seems meant for them, or null. */
  public @Nullable String complaint() {
    return complaint;
  }

  boolean isLocal() {
    return Topic.isLocal(destination);
  }

  /** Returns when it reached this router, in milliseconds since 1970. */
  long arrival() {
    arrival = arrival == 0 ? System.currentTimeMillis() : arrival;
    return arrival;
  }

  Notification attributes(BodyReader reader) {
    return Notification.backedBy(
        new Fields() {
          @Override
          public @Nullable Object apply(String key) {
            if (key.equals(Names.TOPIC_NAME)) {
              return destination.substring(Names.TOPIC.length());
            }
            Fields content = content(reader);
            Object found = content.apply(key);
            found = found != null ? found : header(key, content);
            return found != null ? found : JmsNames.read(key, Event.this);
          }

          @Override
          public @Nullable Collection<String> keys() {
            Collection<String> inBody = content(reader).keys();
            return inBody == null
                ? null
                : ImmutableSet.copyOf(
                    Iterables.concat(
                        inBody, headers.keySet(), JmsNames.ALL, List.of(Names.TOPIC_NAME)));
          }

          @Override
          public boolean hasAliases() {
            return content(reader).hasAliases();
          }
        });
  }

  /** Returns a header's value, unless the body has its dotted name as nested objects. */
  private @Nullable Object header(String name, Fields content) {
    String text = headers.get(name);
    boolean isNested =
        text != null && name.contains(".") && !Name.of(name).values(content).isEmpty();
    return text == null || text.isBlank() || isNested ? null : Notification.untyped(text);
  }

  private Fields content(BodyReader reader) {
    if (parsed == null) {
      try {
        Notification read = reader.read(body, headers.get("content-type"));
        parsed = read == null ? NO_ATTRIBUTES : Internals.fieldsOf(read);
      } catch (IllegalArgumentException bad) {
        complaint = String.valueOf(bad.getMessage()).lines().findFirst().orElse("");
        parsed = NO_ATTRIBUTES;
      }
    }
    return parsed;
  }
}
