package io.canopy.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.FieldMap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON values whole, as the contents of an event. */
final class JsonTree {
  private static final int DIGITS_THAT_FIT_A_LONG = 18;

  private JsonTree() {}

  /** Reads the object that the parser has just opened. */
  static Fields object(JsonParser parser) throws IOException {
    FieldMap fields = new FieldMap();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      fields.add(key, content(parser, parser.nextToken()));
    }
    return fields;
  }

  /** Reads the value that starts with the parser's token; null if it comes to nothing. */
  static @Nullable Object content(JsonParser parser, JsonToken token) throws IOException {
    return switch (token) {
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> integer(parser);
      case VALUE_NUMBER_FLOAT -> Numbers.of(parser.getDoubleValue());
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case VALUE_NULL -> Null.VALUE;
      case START_OBJECT -> object(parser);
      case START_ARRAY -> list(parser);
      default -> throw new AssertionError("no value starts with " + token);
    };
  }

  /** Passes the value that starts with the token, and tells whether it has any {@link #content}. */
  static boolean skip(JsonParser parser, JsonToken token) throws IOException {
    if (token != JsonToken.START_ARRAY) {
      parser.skipChildren();
      return true;
    }
    JsonToken first = parser.nextToken();
    if (first == JsonToken.END_ARRAY) {
      return false;
    }
    boolean hasContent = skip(parser, first);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      parser.skipChildren();
      hasContent = true;
    }
    return hasContent;
  }

  private static @Nullable Number integer(JsonParser parser) throws IOException {
    if (parser.getTextLength() <= DIGITS_THAT_FIT_A_LONG) {
      return parser.getLongValue();
    }
    // Jackson would make a BigInteger, in time quadratic in the digits.
    return Numbers.parse(parser.getText());
  }

  private static @Nullable Object list(JsonParser parser) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      elements.add(content(parser, next));
    }
    return ValueList.of(elements);
  }
}
