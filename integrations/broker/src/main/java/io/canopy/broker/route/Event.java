package io.canopy.broker.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import io.canopy.broker.stomp.ContentType;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.filter.Notification;
import io.canopy.filter.event.FieldMap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.LinkedHashMap;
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
          Names.LABELS);

  private static final Fields NO_ATTRIBUTES = new FieldMap();
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  final String destination;
  final Map<String, String> headers;
  final byte[] body;
  private @Nullable Fields parsed;
  private @Nullable String complaint;

  /** Makes the event of a SEND frame, or of a MESSAGE frame from a link. */
  public Event(Frame frame) {
    this.destination = frame.require("destination");
    this.headers = new LinkedHashMap<>(frame.headers());
    this.body = frame.body();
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

  /** Returns about how many bytes it has. */
  long size() {
    long size = body.length;
    for (Map.Entry<String, String> header : headers.entrySet()) {
      size += header.getKey().length() + header.getValue().length();
    }
    return size;
  }

  Notification attributes(Topic topic) {
    return Notification.backedBy(
        new Fields() {
          @Override
          public @Nullable Object apply(String key) {
            Fields content = content(topic);
            Object found = content.apply(key);
            return found != null ? found : header(key, content);
          }

          @Override
          public @Nullable Collection<String> keys() {
            Collection<String> inBody = content(topic).keys();
            return inBody == null ? null : withHeaders(inBody);
          }

          @Override
          public boolean hasAliases() {
            return content(topic).hasAliases();
          }
        });
  }

  private Set<String> withHeaders(Collection<String> inBody) {
    return ImmutableSet.<String>builder().addAll(inBody).addAll(headers.keySet()).build();
  }

  /** Returns a header's value, unless the body has its dotted name as nested objects. */
  private @Nullable Object header(String name, Fields content) {
    String text = headers.get(name);
    boolean isNested =
        text != null && name.contains(".") && !Name.of(name).values(content).isEmpty();
    return text == null || text.isBlank() || isNested ? null : Notification.untyped(text);
  }

  private Fields content(Topic topic) {
    if (parsed == null) {
      try {
        parsed = body.length == 0 ? NO_ATTRIBUTES : parse(topic);
      } catch (CharacterCodingException undecodable) {
        parsed = unreadable("the text is not in the charset of its content-type");
      } catch (IllegalArgumentException bad) {
        parsed = unreadable(String.valueOf(bad.getMessage()));
      }
    }
    return parsed;
  }

  private Fields parse(Topic topic) throws CharacterCodingException {
    String declared = headers.get("content-type");
    if (declared == null) {
      return body[0] == '{' || body[0] == '<'
          ? unreadable("it has no content-type")
          : NO_ATTRIBUTES;
    }
    ContentType type = ContentType.parse(declared);
    if (type.is("json")) {
      Charset charset = requireNonNullElse(type.charset(), UTF_8);
      // Only decoding takes off a byte order mark, which starts with this byte.
      boolean isPlain = charset.equals(UTF_8) && body[0] != (byte) 0xEF;
      return Internals.fieldsOf(isPlain ? topic.json.read(body) : topic.json.read(text(charset)));
    } else if (type.is("xml")) {

      Charset charset = type.charset();
      return Internals.fieldsOf(
          charset == null ? topic.xml.read(body) : topic.xml.read(text(charset)));
    }
    return NO_ATTRIBUTES;
  }

  private String text(Charset charset) throws CharacterCodingException {
    return BYTE_ORDER_MARK.trimLeadingFrom(charset.newDecoder().decode(ByteBuffer.wrap(body)));
  }

  private Fields unreadable(String cause) {
    complaint = cause.lines().findFirst().orElse(cause);
    return NO_ATTRIBUTES;
  }
}
