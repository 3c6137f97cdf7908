package io.canopy.cli.terminal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.canopy.filter.Notification;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Predicate;

/** Writes a JSON object on one line. */
public final class JsonLine {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** Writes what stands between the braces. */
  public interface Members {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private JsonLine() {}

  public static String of(Members members) throws IOException {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(line)) {
      json.writeStartObject();
      members.writeTo(json);
      json.writeEndObject();
    }
    return line.toString();
  }

  /**
   * Writes an event that has no nested objects. A name with several values has an array.
   *
   * @param isLiteral which values print as a JSON number or boolean; the others become strings
   */
  public static String of(Notification event, Predicate<Object> isLiteral) throws IOException {
    return of(
        json -> {
          for (String name : event.names()) {
            json.writeFieldName(name);
            write(event.values(name), isLiteral, json);
          }
        });
  }

  private static void write(List<Object> values, Predicate<Object> isLiteral, JsonGenerator json)
      throws IOException {
    if (values.isEmpty()) {
      json.writeNull();
    } else if (values.size() > 1) {
      json.writeStartArray();
      for (Object value : values) {
        write(List.of(value), isLiteral, json);
      }
      json.writeEndArray();
    } else if (isLiteral.test(values.get(0))) {
      json.writeRawValue(values.get(0).toString());
    } else {
      json.writeString(values.get(0).toString());
    }
  }
}
