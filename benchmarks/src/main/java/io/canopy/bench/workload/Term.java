package io.canopy.bench.workload;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/**
 * A condition on one attribute, spelled both ways. Operands hold nothing that needs escaping.
 *
 * @param alternatives the inside of the attribute's list in an Event Ruler pattern
 */
record Term(String attribute, String selector, String alternatives) {
  static Subscription allOf(String name, List<Term> terms) {
    return new Subscription(
        name,
        terms.stream().map(Term::selector).collect(joining(" AND ")),
        terms.stream()
            .map(term -> quoted(term.attribute) + ":[" + term.alternatives + "]")
            .collect(joining(",", "{", "}")));
  }

  static Term is(String attribute, String value) {
    return in(attribute, List.of(value));
  }

  static Term in(String attribute, Collection<String> values) {
    return new Term(attribute, attribute + listed(" = ", " IN ", values), jsonStrings(values));
  }

  static Term notIn(String attribute, Collection<String> values) {
    return new Term(
        attribute,
        attribute + listed(" <> ", " NOT IN ", values),
        "{\"anything-but\":[" + jsonStrings(values) + "]}");
  }

  static Term compare(String attribute, String operator, Number bound) {
    return new Term(
        attribute,
        attribute + " " + operator + " " + bound,
        "{\"numeric\":[" + quoted(operator) + "," + bound + "]}");
  }

  static Term between(String attribute, Number low, Number high) {
    return new Term(
        attribute,
        attribute + " BETWEEN " + low + " AND " + high,
        "{\"numeric\":[\">=\"," + low + ",\"<=\"," + high + "]}");
  }

  static Term prefix(String attribute, String start) {
    return text(attribute, "LIKE '" + start + "%'", "prefix", start);
  }

  static Term suffix(String attribute, String end) {
    return text(attribute, "LIKE '%" + end + "'", "suffix", end);
  }

  static Term contains(String attribute, String part) {
    return text(attribute, "LIKE '%" + part + "%'", "wildcard", "*" + part + "*");
  }

  /** A wildcard of Event Ruler says the same where all topics have as many levels. */
  static Term topic(String attribute, String pattern) {
    return text(
        attribute, "LIKE TOPIC '" + pattern + "'", "wildcard", pattern.replaceAll("[+#]", "*"));
  }

  static Term within(String attribute, String network) {
    return text(attribute, "<<= '" + network + "'", "cidr", network);
  }

  static Term missing(String attribute) {
    return new Term(attribute, attribute + " IS MISSING", "{\"exists\":false}");
  }

  private static Term text(String attribute, String condition, String kind, String operand) {
    return new Term(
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
