package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.canopy.filter.Notification;
import io.canopy.format.EventFiles;
import io.canopy.format.body.BodyReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Makes what filters see of a record: its body and, under any other name, its headers. */
final class RecordReader {
  private final String topic;
  private final BodyReader bodies;
  private final @Nullable Deserializer<?> deserializer;

  /** Reads bodies with the deserializer or, with none, by their content type. */
  RecordReader(String topic, @Nullable Deserializer<?> deserializer, Set<String> attributes) {
    this.topic = topic;
    this.deserializer = deserializer;
    this.bodies = new BodyReader(attributes, /* readsTextAsJson= */ true, EventFiles.XmlLists.FLAT);
  }

  /** Throws an unchecked exception with the reason, if the body cannot be read. */
  Notification read(byte @Nullable [] value, Headers headers) {
    Map<String, List<Object>> texts = new HashMap<>();
    String type = "application/json";
    for (Header header : headers) {
      String text = header.value() == null ? "" : new String(header.value(), UTF_8);
      if (!text.isBlank()) {
        texts
            .computeIfAbsent(header.key(), name -> new ArrayList<>(1))
            .add(Notification.untyped(text));
        type = Ascii.equalsIgnoreCase(header.key(), "content-type") ? text : type;
      }
    }
    Notification body = value == null ? null : body(value, type, headers);
    if (body != null && texts.isEmpty()) {
      return body;
    }
    Notification outer =
        Notification.of(Maps.transformValues(texts, all -> all.size() == 1 ? all.get(0) : all));
    return body == null ? outer : outer.with(body);
  }

  private @Nullable Notification body(byte[] value, String type, Headers headers) {
    if (deserializer == null) {
      return bodies.read(value, type);
    }
    // A deserializer may take off the headers that it uses.
    Object object = deserializer.deserialize(topic, new RecordHeaders(headers.toArray()), value);
    return object == null ? null : Notification.from(object);
  }
}
