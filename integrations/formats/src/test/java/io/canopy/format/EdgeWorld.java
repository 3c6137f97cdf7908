package io.canopy.format;

import static java.util.stream.Collectors.joining;

import io.canopy.filter.Filter;
import io.canopy.filter.notation.Literals;
import io.canopy.format.json.JsonOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random filters and events over a few names, from the values on which engines disagree. */
final class EdgeWorld {
  private static final List<String> NUMBERS =
      words(
          "0 1 2 -1 30 0.1 0.7 -0.7 0.10000000149011612 5.000001 0.0000001 16777216 16777217"
              + " 123456789 2147483647 -2147483648 5000000001 9007199254740992 9007199254740993"
              + " 9223372036854775807 -9223372036854775808 1e19 1e300");
  private static final List<String> LETTERS =
      words("a a a b b c A s S ß ẞ ſ i ı İ k \u212A σ ς é É ǆ ǅ 🌲 雨 % _ * \\ \" ' ! . \n \0 1");
  private static final List<String> NETWORKS =
      words(
          "10.0.0.0/8 10.1.0.0/16 10.1.16.0/20 10.1.17.1 10.1.17.1/32 10.1.17.0/31 10.9.9.9/4"
              + " 0.0.0.0/0 10.255.255.255 192.0.2.7 ::/0 ::1 2001:db8::/32 2001:DB8:0:0::7"
              + " 2001:db8::1.2.3.4 ::ffff:1.2.3.4 ::ffff:102:304 2001:db8::/64");
  private static final List<String> RELATIONS = words("= = <> < <= > >=");

  private final Random random;
  private final List<String> names;

  /** A few of each kind, so that the filters and the events of one world meet. */
  private final List<String> numbers;

  private final List<String> letters;

  EdgeWorld(long seed, String... names) {
    this.random = new Random(seed);
    this.names = List.of(names);
    this.numbers = Stream.generate(() -> pick(NUMBERS)).limit(4).toList();
    this.letters = Stream.generate(() -> pick(LETTERS)).limit(3).toList();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  Filter filter() {
    return Filter.parse(formula(random.nextInt(4)));
  }

  private String formula(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(6)) {
      case -1 -> (random.nextInt(4) == 0 ? "NOT " : "") + condition(pick(names));
      case 0 -> "NOT (" + formula(depth - 1) + ")";
      case 1, 2 -> "(" + formula(depth - 1) + " AND " + formula(depth - 1) + ")";
      default -> "(" + formula(depth - 1) + " OR " + formula(depth - 1) + ")";
    };
  }

  private String condition(String name) {
    String not = random.nextInt(3) == 0 ? " NOT" : "";
    return switch (random.nextInt(19)) {
      case 16 ->
          name
              + not
              + " REGEXP "
              + Literals.string(
                  pick(words("T+ (?i)T ^T|T$ T\\d?T T|T \\bT."))
                      .replace("T", "(\\Q" + text() + "\\E)"));
      case 17 ->
          name
              + not
              + pick(
                  List.of(
                      " LIKE TOPIC '+/8'",
                      " LIKE TOPIC '10.0.0.0/#'",
                      " LIKE SUBJECT '10.*.>'",
                      " LIKE SUBJECT '*'"));
      case 18 ->
          pick(List.of(
                  "DISTANCE(%s, %s, 0, 0) < 300000",
                  "INSIDE(%s, %s, 'POLYGON ((-1 -1, 9 0, 0 9, -1 -1))')"))
              .formatted(name, pick(names));
      case 0, 1, 2 -> name + " " + pick(RELATIONS) + " " + pick(numbers);
      case 3 -> name + not + " IN (" + several(() -> pick(numbers)) + ")";
      case 4 -> name + " " + pick(RELATIONS) + " " + Literals.string(text());
      case 5, 6 -> name + not + " IN (" + several(() -> Literals.string(text())) + ")";
      case 7, 8, 9 -> name + not + " LIKE " + like();
      case 10, 11 -> name + not + " ILIKE " + like();
      case 12 -> name + " " + pick(words("<<= <<= << >>= >>")) + " '" + pick(NETWORKS) + "'";
      case 13 -> name + " IS" + not + pick(List.of(" NULL", " MISSING"));
      case 14 -> name + pick(List.of("", " = FALSE", " > DATE '2024-01-01'"));
      default ->
          pick(
              List.of(
                  name + " + 1 > " + pick(numbers),
                  name + " = " + pick(names),
                  "EXISTS (" + name + " = " + pick(numbers) + ")"));
    };
  }

  private String like() {
    String shape = pick(words("T T% T% %T %T %T% T%T T_ _T%T"));
    return Literals.string(
        shape.replaceFirst("T", "\1").replace("T", text()).replace("\1", text()));
  }

  private String several(Supplier<String> values) {
    return Stream.generate(values).limit(1 + random.nextInt(3)).collect(joining(", "));
  }

  private String text() {
    return Stream.generate(() -> pick(letters)).limit(random.nextInt(4)).collect(joining());
  }

  /** Returns a text, at times with its letters in another of their forms. */
  private String eventText() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> pick(NETWORKS);
      case 2 ->
          text().replace("ss", "ß").replace('s', 'ſ').replace('k', '\u212A').replace('i', 'ı');
      case 3 -> text().toUpperCase(Locale.ROOT);
      case 4 -> pick(List.of("2024-05-01", pick(LETTERS), text() + pick(LETTERS)));
      default -> text();
    };
  }

  /** Returns the properties of a JMS message, in all of its types. */
  Map<String, Object> properties() {
    Map<String, Object> properties = new HashMap<>();
    for (String name : names) {
      double near = Double.parseDouble(pick(numbers));
      long whole = (long) near + random.nextInt(3) - 1;
      List<Object> values =
          List.of(
              near,
              Math.nextUp(near),
              Math.nextDown(near),
              (float) near,
              (float) near,
              Math.nextUp((float) near),
              whole,
              (int) whole,
              (short) whole,
              (byte) whole,
              pick(List.of(-0.0, -0.0f, Double.NaN, Double.POSITIVE_INFINITY, true, false)));
      if (random.nextInt(8) > 0) {
        properties.put(name, random.nextBoolean() ? pick(values) : eventText());
      }
    }
    return properties;
  }

  /** Returns an event with lists, whose numbers are ones that Event Ruler can compare. */
  String json() {
    List<String> members = new ArrayList<>();
    for (String name : names) {
      int dot = name.indexOf('.');
      if (dot > 0) {
        String field = JsonOutput.of(name.substring(dot + 1));
        String objects =
            several(() -> random.nextInt(4) == 0 ? "{}" : "{" + field + ":" + value() + "}");
        members.add(JsonOutput.of(name.substring(0, dot)) + ":[" + objects + "]");
      } else if (random.nextInt(8) > 0) {
        String content = random.nextInt(5) == 0 ? "[" + several(this::value) + "]" : value();
        members.add(JsonOutput.of(name) + ":" + content);
      }
    }
    return "{" + String.join(",", members) + "}";
  }

  private String value() {
    double near = Double.parseDouble(pick(numbers));
    return switch (random.nextInt(8)) {
      case 0 -> pick(words("true false null {} [] -0.0"));
      case 1, 2 -> Double.toString(near);
      case 3 -> Double.toString(near + (random.nextInt(3) - 1) * pick(List.of(1.0, 1e-7)));
      default -> JsonOutput.of(eventText());
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
