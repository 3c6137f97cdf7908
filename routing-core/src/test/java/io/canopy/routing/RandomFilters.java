package io.canopy.routing;

import static java.util.stream.Collectors.joining;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Filters and events from a world so small that they often match, cover and overlap each other. */
public final class RandomFilters {
  private static final List<String> NUMBERS =
      List.of(
          "-3",
          "0",
          "1",
          "2",
          "2.5",
          "3",
          "4",
          "5",
          "7",
          "9",
          "9007199254740992",
          "9007199254740993",
          "1e300");
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "ab",
          "aB",
          "abc",
          "b",
          "ba",
          "é",
          "éa",
          "🌲",
          "a🌲",
          "3",
          "true",
          "abcdefghi",
          "abcdefghij",
          "abcdefghik",
          "Aa",
          "BB",
          "long-text-Aa",
          "long-text-BB",
          "10.0.0.1",
          "10.0.1.0/24",
          "::1",
          "2024-01-02",
          "a/b",
          "a/b/c",
          "b/b",
          "$a/b",
          "a.b",
          "ab".repeat(40));
  private static final List<String> PATTERNS =
      List.of(
          "REGEXP 'ab+c?'",
          "REGEXP '(?i)AB'",
          "REGEXP 'defg|text-.a'",
          "REGEXP '^\\d'",
          "REGEXP 'b\\b'",
          "LIKE TOPIC '#'",
          "LIKE TOPIC '+'",
          "LIKE TOPIC 'a/#'",
          "LIKE TOPIC 'a/+'",
          "LIKE TOPIC '+/b'",
          "LIKE TOPIC '+/b/#'",
          "LIKE TOPIC 'a/+/c'",
          "LIKE TOPIC '$a/#'",
          "LIKE SUBJECT '*.b'",
          "LIKE SUBJECT '10.>'",
          "LIKE SUBJECT '10.0.*.>'");
  private static final List<String> NETWORKS =
      List.of(
          "0.0.0.0/0",
          "10.0.0.0/8",
          "10.0.0.0/23",
          "10.0.0.0/24",
          "10.0.1.0/24",
          "10.0.0.1",
          "::/0",
          "::/127",
          "::1");
  private static final List<String> TIMES =
      List.of("0100-01-01", "2024-01-01", "2024-01-02", "2024-01-03", "9000-01-01");
  private static final List<String> RELATIONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");

  private final Random random;
  private final List<String> names;

  /**
   * Which kinds of condition this world leans to, so that some worlds fill each kind of partition.
   */
  private final int[] favourites;

  public RandomFilters(long seed) {
    random = new Random(seed);
    names = List.of("a", "b", "n.c", "n.d", "e").subList(0, 1 + random.nextInt(5));
    favourites = random.ints(1 + random.nextInt(6), 0, 17).toArray();
  }

  public Random random() {
    return random;
  }

  public <T> T oneOf(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  public Filter filter() {
    return Filter.parse(
        random.nextInt(8) == 0 ? conjunction() + " OR " + conjunction() : conjunction());
  }

  private String conjunction() {
    return some(1 + random.nextInt(3), " AND ", this::condition);
  }

  private String condition() {
    String name = oneOf(names);
    String plain = plainCondition(name);
    return switch (random.nextInt(24)) {
      case 0, 1 -> "NOT (" + plain + ")";
      case 2 -> "(" + plain + " OR " + name + " IS NULL)";
      case 3 -> "(" + plain + " OR " + plainCondition(name) + ")";
      default -> plain;
    };
  }

  private String plainCondition(String name) {
    int kind =
        random.nextInt(5) == 0 ? random.nextInt(20) : favourites[random.nextInt(favourites.length)];
    String not = random.nextInt(8) == 0 ? " NOT" : "";
    int listed = 1 + random.nextInt(random.nextInt(6) == 0 ? 30 : 3);
    return switch (kind) {
      case 0, 1 -> name + " " + oneOf(RELATIONS) + " " + oneOf(NUMBERS);
      case 2 -> name + not + " BETWEEN " + oneOf(NUMBERS) + " AND " + oneOf(NUMBERS);
      case 3 -> name + not + " IN (" + some(listed, ", ", () -> "" + random.nextInt(30)) + ")";
      case 4 -> name + " " + oneOf(RELATIONS) + " " + quoted(TEXTS);
      case 5, 6 -> name + not + " IN (" + some(listed, ", ", () -> quoted(TEXTS)) + ")";
      case 7 -> name + not + " LIKE '" + oneOf(TEXTS) + "%'";
      case 8 -> name + not + " LIKE '%" + oneOf(TEXTS) + "'";
      case 9 -> name + not + " LIKE '%" + oneOf(TEXTS) + oneOf(List.of("%", "%", "_", "%b%")) + "'";
      case 10 ->
          name
              + not
              + " ILIKE '"
              + oneOf(List.of("", "%"))
              + oneOf(TEXTS)
              + oneOf(List.of("", "%"))
              + "'";
      case 11 ->
          name + " " + oneOf(List.of("<<=", "<<=", "<<", ">>=", ">>")) + " " + quoted(NETWORKS);
      case 12 -> name + " " + oneOf(RELATIONS) + " DATE " + quoted(TIMES);
      case 13 ->
          name
              + oneOf(
                  List.of(
                      " = TRUE",
                      " = FALSE",
                      " IS NULL",
                      " IS NOT NULL",
                      " IS MISSING",
                      " IS NOT MISSING"));
      case 14, 15 -> name + not + " " + oneOf(PATTERNS);
      case 16 -> not + " " + place(name, oneOf(names));
      case 17 -> name + " + " + oneOf(names) + " > " + random.nextInt(6);
      case 18 -> not + " EXISTS (" + name + " = " + random.nextInt(3) + ")";
      default -> oneOf(List.of("TRUE", "FALSE"));
    };
  }

  private String place(String latitude, String longitude) {
    int north = random.nextInt(8);
    int east = random.nextInt(8);
    return random.nextInt(4) == 0
        ? "INSIDE(%s, %s, 'POLYGON ((0 0, %d 1, 2 %d, 0 0))')"
            .formatted(latitude, longitude, 3 + east, 3 + north)
        : "DISTANCE(%s, %s, %d, %d) %s %d"
            .formatted(
                latitude,
                longitude,
                north,
                east,
                oneOf(List.of("<", "<=", "<", ">", "/ 2 <")),
                150_000 * random.nextInt(8));
  }

  private String quoted(List<String> options) {
    return "'" + oneOf(options) + "'";
  }

  private static String some(int count, String separator, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(joining(separator));
  }

  /** Returns an event without lists, which is one flat tuple. */
  public Notification tuple() {
    return Notification.of(fields(false));
  }

  public Notification event() {
    Map<String, Object> fields = fields(random.nextInt(4) == 0);
    if (random.nextInt(8) == 0) {
      fields.put("n", List.of(Map.of("c", value()), Map.of("c", value(), "d", value())));
    }
    return Notification.of(fields);
  }

  private Map<String, Object> fields(boolean lists) {
    Map<String, Object> fields = new HashMap<>();
    for (String name : names) {
      int kind = random.nextInt(16);
      if (kind > 0) {
        fields.put(
            name,
            kind == 1 ? null : (lists && kind < 9) ? List.of(value(), value(), value()) : value());
      }
    }
    return fields;
  }

  public Object value() {
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> new BigDecimal(oneOf(NUMBERS));
      case 3 -> random.nextInt(60) / 2.0;
      case 4, 5, 6 -> oneOf(TEXTS);
      case 7 -> oneOf(TEXTS) + oneOf(TEXTS);
      case 8 -> oneOf(NETWORKS);
      case 9 -> oneOf(TIMES);
      case 10 -> Notification.untyped(oneOf(random.nextBoolean() ? NUMBERS : TEXTS));
      default -> oneOf(List.of(true, false, Double.NaN, Double.NEGATIVE_INFINITY));
    };
  }
}
