package io.canopy.bench.paper;

import static java.util.stream.Collectors.joining;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The paper's filters: a type, and relational conditions on integers. */
enum Model {
  VARIABLE("variable", "1 to 3 attribute filters"),
  STATIC("static", "2 attribute filters");

  /** With few types, a few hundred filters ask for every event and all merge into one. */
  private static final int TYPES = 100;

  private static final int VALUES = 100;
  private static final int EVENTS = 100;
  private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=", "BETWEEN");
  static final Schema SCHEMA =
      Schema.parse("type: string\nval0: int 0..99\nval1: int 0..99\nval2: int 0..99");

  final String key;
  final String title;

  Model(String key, String title) {
    this.key = key;
    this.title = title;
  }

  /** Returns the start of one endless sequence, so that a larger set extends a smaller one. */
  List<Filter> filters(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> Filter.parse(selector(random), SCHEMA)).limit(count).toList();
  }

  /** Returns events that fall evenly over the types and values. */
  static List<Notification> events() {
    Random random = new Random(2);
    return Stream.generate(
            () ->
                Notification.of(
                    Map.of(
                        "type", type(random),
                        "val0", random.nextInt(VALUES),
                        "val1", random.nextInt(VALUES),
                        "val2", random.nextInt(VALUES))))
        .limit(EVENTS)
        .toList();
  }

  private String selector(Random random) {
    IntStream attributes =
        this == STATIC
            ? IntStream.of(0, 1)
            : random.ints(0, 3).distinct().limit(random.nextInt(1, 4));
    String conditions =
        attributes.mapToObj(i -> " AND val" + i + " " + condition(random)).collect(joining());
    return "type = '" + type(random) + "'" + conditions;
  }

  /** Operands avoid the ends of the range, where a condition would be always or never true. */
  private static String condition(Random random) {
    String operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
    int first = random.nextInt(1, VALUES - 1);
    int second = random.nextInt(1, VALUES - 1);
    return operator.equals("BETWEEN")
        ? "BETWEEN " + Math.min(first, second) + " AND " + Math.max(first, second)
        : operator + " " + first;
  }

  private static String type(Random random) {
    return "t" + random.nextInt(TYPES);
  }
}
