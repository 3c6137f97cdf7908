package io.canopy.bench.workload;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Distributions that each defeat one assumption that an index might make. */
final class Awkward {
  private Awkward() {}

  /** Ranges that arrive in ascending order, each overlapping the next two and covering none. */
  static final class SortedRanges implements Distribution {
    private final int filters;
    private int arrived;

    SortedRanges(int filters) {
      this.filters = filters;
    }

    @Override
    public List<Criterion> filter(Random random) {
      int low = 10 * arrived++;
      return List.of(Criterion.between("x", low, low + 25));
    }

    @Override
    public Map<String, Object> event(Random random) {
      return Map.of("x", random.nextInt(10 * filters));
    }
  }

  /** {@code x > 1}, {@code x > 2} and so on: each filter covers all that come after it. */
  static final class Chain implements Distribution {
    private final int filters;
    private int arrived;

    Chain(int filters) {
      this.filters = filters;
    }

    @Override
    public List<Criterion> filter(Random random) {
      return List.of(Criterion.compare("x", ">", ++arrived));
    }

    @Override
    public Map<String, Object> event(Random random) {
      return Map.of("x", random.nextInt(filters));
    }
  }

  /** Nine filters and events in ten share one tenant, so the obvious equality prunes little. */
  static final class HotValue implements Distribution {
    @Override
    public List<Criterion> filter(Random random) {
      int low = random.nextInt(1_000_000);
      return List.of(
          Criterion.is("tenant", tenant(random)),
          Criterion.between("amount", low, low + random.nextInt(1000)));
    }

    @Override
    public Map<String, Object> event(Random random) {
      return ImmutableMap.of("tenant", tenant(random), "amount", random.nextInt(1_000_000));
    }

    private static String tenant(Random random) {
      return random.nextDouble() < 0.9 ? "hot" : "t" + random.nextInt(1000);
    }
  }

  /** Three to five conditions on ten attributes, of which nine in ten are negations. */
  static final class Negations implements Distribution {
    private static final List<String> NAMES = numbered("n", 10);
    private static final List<String> VALUES = numbered("v", 8);

    @Override
    public List<Criterion> filter(Random random) {
      return Draws.someOf(random, NAMES, random.nextInt(3, 6)).stream()
          .map(name -> term(random, name))
          .toList();
    }

    private static Criterion term(Random random, String name) {
      List<String> values = Draws.someOf(random, VALUES, random.nextInt(1, 5));
      return random.nextDouble() < 0.9 ? Criterion.notIn(name, values) : Criterion.in(name, values);
    }

    @Override
    public Map<String, Object> event(Random random) {
      return valued(random, NAMES, VALUES);
    }
  }

  /** Of 1,000 equally likely attributes, a filter has one to three and an event has 100. */
  static final class ManyAttributes implements Distribution {
    private static final List<String> NAMES = numbered("w", 1000);
    private static final List<String> VALUES = numbered("v", 10);

    @Override
    public List<Criterion> filter(Random random) {
      return Draws.someOf(random, NAMES, random.nextInt(1, 4)).stream()
          .map(name -> Criterion.is(name, Draws.oneOf(random, VALUES)))
          .toList();
    }

    @Override
    public Map<String, Object> event(Random random) {
      return valued(random, Draws.someOf(random, NAMES, 100), VALUES);
    }
  }

  /**
   * Events with a list of 100 objects. Filters join two fields of one object, and half of them also
   * ask that a field be missing, from that object or from the event.
   */
  static final class LongLists implements Distribution {
    private static final int PRODUCTS = 5000;

    @Override
    public List<Criterion> filter(Random random) {
      List<Criterion> terms = new ArrayList<>();
      terms.add(Criterion.is("items.sku", "k" + random.nextInt(PRODUCTS)));
      terms.add(Criterion.compare("items.count", ">", random.nextInt(10)));
      if (random.nextBoolean()) {
        terms.add(
            Criterion.missing(random.nextBoolean() ? "items.gift" : "note" + random.nextInt(20)));
      }
      return terms;
    }

    @Override
    public Map<String, Object> event(Random random) {
      return ImmutableMap.of(
          "note" + random.nextInt(20),
          "urgent",
          "items",
          Stream.generate(() -> item(random)).limit(100).toList());
    }

    private static Map<String, Object> item(Random random) {
      Map<String, Object> item = new LinkedHashMap<>();
      item.put("sku", "k" + random.nextInt(PRODUCTS));
      item.put("count", random.nextInt(12));
      if (random.nextBoolean()) {
        item.put("gift", true);
      }
      return item;
    }
  }

  /** Each event matches a tenth of the filters: half by colour, and of those a fifth by range. */
  static final class BroadFilters implements Distribution {
    private static final List<String> COLOURS = List.of("red", "blue");
    private static final int WIDTH = 200_000;

    @Override
    public List<Criterion> filter(Random random) {
      int low = random.nextInt(5 * WIDTH);
      return List.of(
          Criterion.is("colour", Draws.oneOf(random, COLOURS)),
          Criterion.between("x", low, low + WIDTH));
    }

    @Override
    public Map<String, Object> event(Random random) {
      return ImmutableMap.of(
          "colour", Draws.oneOf(random, COLOURS), "x", random.nextInt(WIDTH, 5 * WIDTH));
    }
  }

  private static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
  }

  private static Map<String, Object> valued(
      Random random, List<String> names, List<String> values) {
    Map<String, Object> event = new LinkedHashMap<>();
    names.forEach(name -> event.put(name, Draws.oneOf(random, values)));
    return event;
  }
}
