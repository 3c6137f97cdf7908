package io.canopy.filter;

import io.canopy.filter.Syntax.Attribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Selectors and events on so few names and {@link Topic}s that they often match and cover. The
 * topics are not tied to the names, so one attribute is often seen through several views.
 */
record World(List<Syntax> selectors, List<Map<String, Object>> events) {
  static Arbitrary<World> any() {
    return Arbitraries.randomValue(random -> new Maker(random).world());
  }

  List<Filter> filters() {
    return selectors.stream().map(Syntax::parse).toList();
  }

  List<Conjunction> conjunctions() {
    return filters().stream().flatMap(f -> f.conjunctions().stream().limit(3)).distinct().toList();
  }

  List<Notification> notifications() {
    return events.stream().map(Notification::of).toList();
  }

  private static final class Maker {
    private static final List<String> RELATIONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");
    private static final List<List<String>> NAMES =
        List.of(
            List.of("x"),
            List.of("x"),
            List.of("x", "y"),
            List.of("e.a", "e.b"),
            List.of("x", "e.a", "e.b.c"));
    private static final List<String> POLYGONS =
        List.of(
            "POLYGON ((0 0, 2 0, 2 2, 0 0))",
            "POLYGON ((-1 -1, 3 -1, 3 3, -1 3, -1 -1), (0 0, 2 0, 2 2, 0 2, 0 0))",
            "MULTIPOLYGON (((179 0, 180 0, 180 90, 179 0)), ((-180 0, -179 0, -180 2, -180 0)))");
    private static final List<Object> STRAYS =
        Arrays.asList(
            null,
            null,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            1L,
            "a",
            "1",
            true,
            Notification.untyped(" TRUE "),
            Notification.untyped(" "),
            List.of(),
            Map.of());

    private final Random random;
    private final List<String> names;
    private final List<Topic> topics;

    Maker(Random random) {
      this.random = random;
      this.names = pick(NAMES);
      this.topics = several(1, 3, () -> pick(List.of(Topic.values())));
    }

    World world() {
      List<Syntax> selectors = new ArrayList<>(several(8, 8, () -> selector(random.nextInt(4))));
      // Two that differ in one condition, as filters that merge do.
      Syntax shared = selector(1);
      selectors.addAll(several(2, 2, () -> new Syntax.Joined(true, List.of(shared, predicate()))));
      if (oneIn(8)) {
        selectors.add(new Syntax.Joined(true, several(8, 9, this::alternatives)));
      }
      return new World(selectors, several(16, 16, this::event));
    }

    private Syntax alternatives() {
      return new Syntax.Joined(false, several(3, 4, this::predicate));
    }

    private Syntax selector(int depth) {
      int kind = depth == 0 ? 0 : random.nextInt(12);
      return switch (kind) {
        case 0 -> oneIn(4) ? new Syntax.Not(predicate()) : predicate();
        case 1, 2 -> new Syntax.Not(selector(depth - 1));
        case 3 ->
            oneIn(2)
                ? new Syntax.Exists(selector(depth - 1))
                : new Syntax.Surely(selector(depth - 1), oneIn(2), oneIn(2));
        default -> new Syntax.Joined(kind < 8, several(2, 3, () -> selector(depth - 1)));
      };
    }

    private Syntax predicate() {
      String name = pick(names);
      Topic topic = pick(topics);
      if (oneIn(10)) {
        return new Syntax.Is(name, oneIn(2), oneIn(2) ? "NULL" : "MISSING");
      } else if (oneIn(25)) {
        return new Syntax.Compare(attribute(), pick(RELATIONS), attribute());
      }
      Object literal = pick(topic.literals);
      return switch (topic) {
        case NUMBERS, LARGE_NUMBERS -> ordered(oneIn(5) ? calculation(topic) : attribute(), topic);
        case TEXTS, ODD_TEXTS, MOMENTS -> ordered(attribute(), topic);
        case PREFIXES, SUFFIXES, PATTERNS ->
            new Syntax.Like(name, oneIn(3), false, (String) literal);
        case CASELESS -> new Syntax.Like(name, oneIn(3), true, (String) literal);
        case ODD_PATTERNS -> new Syntax.Like(name, oneIn(3), oneIn(2), (String) literal);
        case REGEXPS -> new Syntax.Fits(name, oneIn(3), "REGEXP", (String) literal);
        case MQTT -> new Syntax.Fits(name, oneIn(4), "LIKE TOPIC", (String) literal);
        case NATS -> new Syntax.Fits(name, oneIn(4), "LIKE SUBJECT", (String) literal);
        case PLACES -> place(name, pick(names));
        case NETWORKS ->
            new Syntax.Contained(name, pick(List.of("<<=", "<<", ">>=", ">>")), (String) literal);
        case BOOLEANS ->
            oneIn(3)
                ? new Syntax.Flag(name)
                : new Syntax.Compare(attribute(), oneIn(2) ? "=" : "<>", literal);
      };
    }

    private Syntax place(String latitude, String longitude) {
      if (oneIn(3)) {
        return new Syntax.Located(latitude, longitude, pick(POLYGONS));
      }
      Object distance =
          new Syntax.Distance(
              latitude, longitude, pick(List.of(0.0, 1.0, 90.0)), pick(List.of(0.0, 1.0, 179.75)));
      return ordered(oneIn(6) ? new Syntax.Calculation(distance, '/', 2L) : distance, Topic.PLACES);
    }

    private Syntax ordered(Object subject, Topic topic) {
      Supplier<Object> literal = () -> pick(topic.literals);
      return switch (random.nextInt(7)) {
        case 6 -> new Syntax.Distinct(subject, oneIn(2), literal.get());
        case 0 -> new Syntax.In(subject, oneIn(3), several(1, 3, literal));
        case 1 ->
            new Syntax.Between(
                subject, oneIn(3), literal.get(), oneIn(6) ? attribute() : literal.get());
        case 2 -> new Syntax.Compare(literal.get(), pick(RELATIONS), subject);
        default -> new Syntax.Compare(subject, pick(RELATIONS), literal.get());
      };
    }

    private Object calculation(Topic topic) {
      Supplier<Object> operand =
          () -> oneIn(5) ? calculation(topic) : oneIn(2) ? attribute() : pick(topic.literals);
      return new Syntax.Calculation(
          oneIn(6) ? (Object) 0L : operand.get(), "+-*/%".charAt(random.nextInt(5)), operand.get());
    }

    private Attribute attribute() {
      return new Attribute(pick(names));
    }

    private Map<String, Object> event() {
      Map<String, Object> event = new LinkedHashMap<>();
      for (String name : names) {
        if (!oneIn(5) && (!name.startsWith("e.") || oneIn(4))) {
          event.put(name, content());
        }
      }
      if (names.contains("e.a") && !oneIn(5)) {
        event.put("e", oneIn(2) ? object() : several(1, 3, this::object));
      }
      return event;
    }

    private Object object() {
      Map<String, Object> object = new LinkedHashMap<>();
      if (!oneIn(5)) {
        object.put("a", content());
      }
      switch (random.nextInt(6)) {
        case 0 -> object.put("b.c", content());
        case 1 -> object.put("b", several(1, 2, () -> Map.of("c", Arrays.asList(value()))));
        default -> object.put("b", content());
      }
      return object;
    }

    private Object content() {
      return oneIn(5)
          ? several(2, 3, () -> oneIn(8) ? several(0, 2, this::value) : value())
          : value();
    }

    private Object value() {
      if (oneIn(6)) {
        return pick(STRAYS);
      }
      Object value = pick(pick(topics).values);
      return oneIn(5) && !(value instanceof Double real && real > 1e7)
          ? Notification.untyped(value.toString())
          : value;
    }

    private boolean oneIn(int chances) {
      return random.nextInt(chances) == 0;
    }

    private <T> T pick(List<T> options) {
      return options.get(random.nextInt(options.size()));
    }

    private <T> List<T> several(int least, int most, Supplier<T> maker) {
      return Stream.generate(maker).limit(least + random.nextInt(most - least + 1)).toList();
    }
  }
}
