package io.canopy.format.filterfile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.canopy.filter.value.Null;
import io.canopy.format.json.JsonOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a JSON or YAML document.
 *
 * @param value a map or list of nodes, or a scalar as {@link JsonOutput} takes it
 * @param tag such as {@code Ref} for YAML's {@code !Ref}, or null
 */
record DocumentNode(Object value, long line, @Nullable String tag) {
  private record Members(Map<String, DocumentNode> byKey) {}

  private record Elements(List<DocumentNode> all) {}

  /** Reads the value that starts with the parser's token. */
  static DocumentNode read(JsonParser parser) throws IOException {
    long line = parser.currentTokenLocation().getLineNr();
    String tag = parser.getTypeId() instanceof String id && !id.startsWith("tag:") ? id : null;
    return new DocumentNode(valueAt(parser), line, tag);
  }

  private static Object valueAt(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, DocumentNode> members = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          DocumentNode member = read(parser);
          if (key.equals("<<")) { // YAML's way to take in the members of another object.
            member.members().forEach(members::putIfAbsent);
            member.elements().forEach(other -> other.members().forEach(members::putIfAbsent));
          } else {
            members.put(key, member);
          }
        }
        yield new Members(members);
      }
      case START_ARRAY -> {
        List<DocumentNode> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser));
        }
        yield new Elements(elements);
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> Null.VALUE;
      default -> parser.getText();
    };
  }

  /** What only YAML takes for a number, such as an account that starts with a zero, is text. */
  private static Object number(String text) {
    return text.matches("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][-+]?\\d++)?")
        ? new JsonOutput.Written(text)
        : text;
  }

  boolean isObject() {
    return value instanceof Members;
  }

  boolean isList() {
    return value instanceof Elements;
  }

  /** Returns its members, of which anything but an object has none. */
  Map<String, DocumentNode> members() {
    return value instanceof Members members ? members.byKey : Map.of();
  }

  /** Returns its elements, of which anything but a list has none. */
  List<DocumentNode> elements() {
    return value instanceof Elements elements ? elements.all : List.of();
  }

  Iterable<DocumentNode> children() {
    return Iterables.concat(members().values(), elements());
  }

  String json() {
    return JsonOutput.of(plain());
  }

  private Object plain() {
    if (isObject()) {
      return Maps.transformValues(members(), DocumentNode::plain);
    }
    return isList() ? Lists.transform(elements(), DocumentNode::plain) : value;
  }
}
