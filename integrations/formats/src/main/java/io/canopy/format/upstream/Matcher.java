package io.canopy.format.upstream;

import io.canopy.filter.value.Null;
import io.canopy.format.json.JsonOutput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the list of a pattern's field.
 *
 * @param json its value, as {@link JsonOutput} takes it
 * @param values how many values it lists, which SNS may count
 */
record Matcher(Object json, Kind kind, int values) {
  static final Matcher NULL = of(Null.VALUE);
  static final Matcher EXISTS = new Matcher(Map.of("exists", true), Kind.EXISTS, 1);
  static final Matcher ANY_TEXT = new Matcher(Map.of("prefix", ""), Kind.ANY_TEXT, 1);

  /** In rough order of how many of a field's values they let through. */
  enum Kind {
    LITERAL,
    RANGE,
    TEXT,
    NEGATION,
    ANY_TEXT,
    EXISTS
  }

  static Matcher of(Object json) {
    return new Matcher(json, Kind.LITERAL, 1);
  }

  static Matcher of(String operator, Object operand) {
    return new Matcher(Map.of(operator, operand), Kind.TEXT, 1);
  }

  static Matcher range(String operator, Object operand) {
    return new Matcher(Map.of(operator, operand), Kind.RANGE, 1);
  }

  /** Returns anything but some JSON values or, if an operator is named, what it makes of them. */
  static Matcher but(String operator, List<?> values) {
    Object listed = values.size() == 1 ? values.get(0) : values;
    Object operand = operator.isEmpty() ? listed : Map.of(operator, listed);
    return new Matcher(Map.of("anything-but", operand), Kind.NEGATION, values.size());
  }

  /** Returns the text of its wildcard, be it asked for or refused, or null if it has none. */
  @Nullable String wildcard() {
    Object inner =
        json instanceof Map<?, ?> map && kind == Kind.NEGATION ? map.get("anything-but") : json;
    return inner instanceof Map<?, ?> map && map.get("wildcard") instanceof String text
        ? text
        : null;
  }
}
