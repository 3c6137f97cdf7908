package io.canopy.bench.workload;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/**
 * A condition on one attribute, spelled both ways. Operands hold nothing that needs escaping.
 *
 * @param alternatives the inside of the attribute's list in an Event Ruler pattern
 */
record Criterion(String attribute, String selector, String alternatives) {
  static Subscription allOf(String name, List<Criterion> terms) {
    return new Subscription(
        name,
        terms.stream().map(Criterion::selector).collect(joining(" AND ")),
        terms.stream()
            .map(term -> quoted(term.attribute) + ":[" + term.alternatives + "]")
            .collect(joining(",", "{", "}")));
  }

  static Criterion is(String attribute, String value) {
    return in(attribute, List.of(value));
  }

  static Criterion in(String attribute, Collection<String> values) {
    return new Criterion(attribute, attribute + listed(" = ", " IN ", values), jsonStrings(values));
  }

  static Criterion notIn(String attribute, Collection<String> values) {
    return new Criterion(
        attribute,
        attribute + listed(" <> ", " NOT IN ", values),
        "{\"anything-but\":[" + jsonStrings(values) + "]}");
  }

  static Criterion compare(String attribute, String operator, Number bound) {
    return new Criterion(
        attribute,
        attribute + " " + operator + " " + bound,
        "{\"numeric\":[" + quoted(operator) + "," + bound + "]}");
  }

  static Criterion between(String attribute, Number low, Number high) {
    return new Criterion(
        attribute,
        attribute + " BETWEEN " + low + " AND " + high,
        "{\"numeric\":[\">=\"," + low + ",\"<=\"," + high + "]}");
  }

  static Criterion prefix(String attribute, String start) {
    return text(attribute, "LIKE '" + start + "%'", "prefix", start);
  }

  static Criterion suffix(String attribute, String end) {
    return text(attribute, "LIKE '%" + end + "'", "suffix", end);
  }

  static Criterion contains(String attribute, String part) {
    return text(attribute, "LIKE '%" + part + "%'", "wildcard", "*" + part + "*");
  }

  /** A wildcard of Event Ruler says the same where all topics have as many levels. */
  static Criterion topic(String attribute, String pattern) {
    return text(
        attribute, "LIKE TOPIC '" + pattern + "'", "wildcard", pattern.replaceAll("[+#]", "*"));
  }

  static Criterion within(String attribute, String network) {
    return text(attribute, "<<= '" + network + "'", "cidr", network);
  }

  static Criterion missing(String attribute) {
    return new Criterion(attribute, attribute + " IS MISSING", "{\"exists\":false}");
  }

  private static Criterion text(String attribute, String condition, String kind, String operand) {
    return new Criterion(
        attribute, attribute + " " + condition, "{" + quoted(kind) + ":" + quoted(operand) + "}");
  }

  private static String listed(String forOne, String forSeveral, Collection<String> values) {
    String list = "'" + String.join("', '", values) + "'";
    return values.size() == 1 ? forOne + list : forSeveral + "(" + list + ")";
  }

  private static String jsonStrings(Collection<String> values) {
    return quoted(String.join("\",\"", values));
  }

  private static String quoted(String text) {
    return "\"" + text + "\"";
  }
}
