package io.canopy.routing.index;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Shapes of filters. The filters of one shape differ in a number, and event n of the shape matches
 * filter n and few others.
 */
final class RandomShapes {
  private static final String LONG = "a-start-that-all-have-in-common/".repeat(3);

  /**
   * A condition on {@code @}, and a value that meets it. In both, {@code #} is a number of six
   * digits, {@code ~} the same number as it is, and {@code ^} that in hexadecimal.
   *
   * @param value null if the condition refuses few events, so that only searches can be cheap
   */
  record Kind(String condition, String value) {}

  static final List<Kind> KINDS =
      List.of(
          new Kind("@ = ~", "~"),
          new Kind("@ IN ('all', 'u~')", "u~"),
          new Kind("@ BETWEEN ~ AND ~.5", "~.25"),
          new Kind("(@ BETWEEN ~ AND ~.5 OR @ BETWEEN 9# AND 9#.5)", "9#.25"),
          new Kind("@ BETWEEN 461168601842#0 AND 461168601842#5", "461168601842#3"),
          new Kind("@ BETWEEN 'customer-#a' AND 'customer-#m'", "customer-#f"),
          new Kind("@ BETWEEN 'клиент-#a' AND 'клиент-#m'", "клиент-#f"),
          new Kind("@ LIKE '" + LONG + "~/%'", LONG + "~/index"),
          new Kind("@ ILIKE '%.~." + LONG + "'", "WWW.~." + LONG),
          new Kind("@ LIKE '%connection refused%host-~ %'", "connection refused by host-~ again"),
          new Kind("@ LIKE '%" + LONG + "<~>%'", "at " + LONG + "<~> now"),
          new Kind("@ <<= '2001:db8::^'", "2001:db8::^"),
          new Kind(
              "(@ <<= '2001:db8:1::^:0/112' OR @ <<= '2001:db8:2::^:0/112')", "2001:db8:2::^:7"),
          new Kind("EXISTS (@ = 'all') AND EXISTS (@ = 't~')", "all,t~"),
          new Kind("EXISTS (@ > 0) AND EXISTS (@ BETWEEN ~ AND ~.5)", "1e9,~.25"),
          new Kind("EXISTS (@ = ~ OR @.other = ~)", "~"),
          new Kind("@ * 2 + 1 BETWEEN 2 * ~ AND 2 * ~ + 1", "~"),
          new Kind(
              "@ REGEXP '(?i)connection (refused|reset) by \\w+ host-~\\b'",
              "Connection reset by a host-~ now"),
          new Kind("@ REGEXP '(<~>|:~:)+'", "at :~: now"),
          new Kind("@ LIKE TOPIC 'plant/+/m~/+'", "plant/a/m~/temp"),
          new Kind("EXISTS (@ LIKE SUBJECT 'orders.*.~.>')", "a.b,orders.eu.~.paid"),
          new Kind("DISTANCE(@, @, 1.#, 1.#) < 0.05", "1.#"),
          new Kind("INSIDE(@, @, 'POLYGON ((1.# 1.#, 1.#5 1.#, 1.#5 1.#5, 1.# 1.#))')", "1.#"),
          new Kind("@ NOT REGEXP '<~>+'", null),
          new Kind("@ NOT LIKE TOPIC '+/m~/+'", null),
          new Kind("@ <> 'user-with-a-long-name-~'", null),
          new Kind("@ NOT IN ('admin', 'u~')", null),
          new Kind("@ NOT BETWEEN ~ AND ~.5", null),
          new Kind("@ NOT LIKE '/home/of/user/~/%'", null),
          new Kind("@ NOT LIKE '%test%' AND @ NOT LIKE '%<~>%'", null),
          new Kind("NOT (@ <<= '2001:db8::^')", null),
          new Kind("NOT EXISTS (@ = ~)", null),
          new Kind("@ + ~ > @.other", null));

  /** How the condition that tells the filters apart stands among others. */
  enum Setting {
    ALONE,
    BESIDE_COMMON_ONES,
    ON_AN_ATTRIBUTE_OF_ITS_OWN,
    IN_AN_OR_AMONG_MANY
  }

  record Shape(Kind kind, Setting setting, Kind common) {
    private String name(int n) {
      return setting == Setting.ON_AN_ATTRIBUTE_OF_ITS_OWN ? "x" + n : "x";
    }

    Filter filter(int n) {
      String own = fill(kind.condition, name(n), n);
      return Filter.parse(
          switch (setting) {
            case ALONE -> own;
            case BESIDE_COMMON_ONES, ON_AN_ATTRIBUTE_OF_ITS_OWN ->
                own + " AND " + fill(common.condition, "c", 1);
            case IN_AN_OR_AMONG_MANY ->
                IntStream.range(0, 7)
                    .mapToObj(i -> "(a%d = 1 OR b%<d = 1) AND ".formatted(i))
                    .collect(joining("", "", "((" + own + ") OR y = " + n + ")"));
          });
    }

    /** Returns an event for filter n. For a negation it is one that most filters want. */
    Notification event(int n) {
      Map<String, Object> values = new HashMap<>();
      values.put(name(n), valueOf(kind, n));
      values.put("c", valueOf(common, 1));
      IntStream.range(0, 7).forEach(i -> values.put((i % 2 == 0 ? "a" : "b") + i, 1));
      return Notification.of(values);
    }
  }

  private RandomShapes() {}

  static Shape draw(Random random) {
    List<Kind> positive = KINDS.stream().filter(kind -> kind.value != null).toList();
    return new Shape(
        KINDS.get(random.nextInt(KINDS.size())),
        Setting.values()[random.nextInt(Setting.values().length)],
        positive.get(random.nextInt(positive.size())));
  }

  private static Object valueOf(Kind kind, int n) {
    return Splitter.on(',')
        .splitToStream(fill(kind.value == null ? "u~" : kind.value, "", n))
        .map(Notification::untyped)
        .toList();
  }

  private static String fill(String template, String name, int n) {
    return template
        .replace("@", name)
        .replace("#", Integer.toString(1_000_000 + n).substring(1))
        .replace("~", Integer.toString(n))
        .replace("^", Integer.toHexString(n));
  }
}
