package io.canopy.routing.index;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.RandomFilters;
import io.canopy.routing.index.RandomShapes.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No shape of filter turns a match or a search into a scan. Work is counted, never timed. */
class ShapesTest {
  private static final int FEW = 300;
  private static final int ASKED = 40;

  /** About what one full leaf on each level of a small tree takes. */
  private static final int SMALL_WORK = 100;

  static Stream<Shape> eachKind() {
    return RandomShapes.KINDS.stream()
        .map(kind -> new Shape(kind, RandomShapes.Setting.ALONE, RandomShapes.KINDS.get(0)));
  }

  @ParameterizedTest
  @MethodSource("eachKind")
  void tenTimesTheFiltersOfAKindTakeLittleMoreWork(Shape shape) {
    assertScales(shape);
  }

  @Property(seed = "3", tries = 16)
  void tenTimesTheFiltersOfAnyShapeTakeLittleMoreWork(@ForAll long seed) {
    assertScales(RandomShapes.draw(new Random(seed)));
  }

  private record Work(long match, long search) {}

  private static void assertScales(Shape shape) {
    Work few = work(shape, FEW);
    Work many = work(shape, 10 * FEW);
    assertThat(many.match).as("a match of %s", shape).isLessThan(3 * few.match + SMALL_WORK);
    assertThat(many.search)
        .as("the searches of %s", shape)
        .isLessThan(3 * few.search + 10 * SMALL_WORK);
  }

  /** Each filter is searched for as it comes, as it is in a table. */
  private static Work work(Shape shape, int size) {
    Tree<Integer> tree = new Tree<>();
    long before = 0;
    for (int step = 0; step < size; step++) {
      before = step == size - ASKED ? tree.searchWork() : before;
      int n = 1 + step * 7919 % size;
      for (Conjunction conjunction : shape.filter(n).conjunctions()) {
        tree.allCovering(conjunction, key -> true);
        tree.coveredBy(conjunction);
        tree.add(conjunction, n, n);
      }
    }
    tree.publish();
    long match = 0;
    for (int n = 1; shape.kind().value() != null && n <= size; n += size / ASKED) {
      assertThat(tree.match(shape.event(n))).as("%s", shape).contains(n);
      match += tree.workToMatch(shape.event(n));
    }
    return new Work(match / ASKED, (tree.searchWork() - before) / ASKED);
  }

  @Property(seed = "4", tries = 25)
  void mixedShapesAnswerAsThePlainEvaluatorDoesUnderChurn(@ForAll long seed) {
    Random random = new Random(seed);
    List<Shape> shapes =
        Stream.generate(() -> RandomShapes.draw(random)).limit(1 + random.nextInt(4)).toList();
    Supplier<Shape> shape = () -> shapes.get(random.nextInt(shapes.size()));
    int numbers = 20 + random.nextInt(300);
    churn(
        random,
        500,
        () -> shape.get().filter(1 + random.nextInt(numbers)),
        () -> shape.get().event(1 + random.nextInt(numbers)));
  }

  @Property(seed = "5", tries = 8)
  void denseRangesAnswerAsThePlainEvaluatorDoesUnderChurn(@ForAll long seed) {
    Random random = new Random(seed);
    churn(
        random,
        1200,
        () -> dense(random, random.nextInt(8) == 0 ? 1 : 5),
        () -> denseEvent(random));
  }

  @Test
  void bitmapsRuleOutMostOfWhatNoSingleRangeDoes() {
    Random random = new Random(1);
    Tree<Integer> tree = new Tree<>();
    int size = 20_000;
    IntStream.range(0, size)
        .forEach(key -> dense(random, 8).conjunctions().forEach(each -> tree.add(each, key, key)));
    tree.publish();

    assertThat(
            IntStream.range(0, ASKED).mapToLong(i -> tree.workToMatch(denseEvent(random))).sum()
                / ASKED)
        .isLessThan(size / 25);
  }

  @Test
  void bitmapsOutlastTheLastFilterOnOneOfTheirAttributes() {
    Random random = new Random(1);
    FilterIndex<Integer> index = FilterIndex.create();
    Map<Integer, Filter> plain = new HashMap<>();
    for (int key = 0; key < 1000; key++) {
      plain.put(key, dense(random, 5));
      index.put(key, plain.get(key));
    }
    Set<Integer> going =
        Set.copyOf(Maps.filterValues(plain, held -> held.attributes().contains("d3")).keySet());
    going.forEach(index::remove);
    plain.keySet().removeAll(going);

    int answers = 0;
    for (int i = 0; i < ASKED; i++) {
      Notification event = denseEvent(random);
      answers += same(index.match(event), plain, held -> held.matches(event), event);
    }
    assertThat(answers).isPositive();
  }

  @Test
  void filtersOnAFewOfManyAttributesAreFiledByTheirRarestValues() {
    Random random = new Random(1);
    Tree<Integer> tree = new Tree<>();
    int size = 10_000;
    IntStream.range(0, size)
        .forEach(
            key -> sparse(random, 40).conjunctions().forEach(each -> tree.add(each, key, key)));
    tree.publish();

    assertThat(
            IntStream.range(0, ASKED)
                    .mapToLong(i -> tree.workToMatch(sparseEvent(random, 40)))
                    .sum()
                / ASKED)
        .isLessThan(size / 5);
  }

  private static Filter dense(Random random, int conditions) {
    return Filter.parse(
        random
            .ints(0, 12)
            .distinct()
            .limit(conditions)
            .mapToObj(
                name -> {
                  int low = random.nextInt(60);
                  return switch (random.nextInt(16)) {
                    case 0 -> "d%d > %d".formatted(name, low);
                    case 1 -> "(d%d < %d OR d%1$d IS NULL)".formatted(name, low);
                    case 2 -> "d%d NOT BETWEEN %d AND %d".formatted(name, low, low + 40);
                    default -> "d%d BETWEEN %d AND %d".formatted(name, low, low + 40);
                  };
                })
            .collect(joining(" AND ")));
  }

  private static Notification denseEvent(Random random) {
    Map<String, Object> values = new HashMap<>();
    IntStream.range(0, 12).forEach(name -> values.put("d" + name, random.nextInt(100)));
    values.put(
        "d" + random.nextInt(24),
        Arrays.asList(null, "text", List.of(5, 95), List.of()).get(random.nextInt(4)));
    return Notification.of(values);
  }

  @Property(seed = "7", tries = 4)
  void fewOfManyAttributesAnswerAsThePlainEvaluatorDoesUnderChurn(@ForAll long seed) {
    Random random = new Random(seed);
    int attributes = 20 + random.nextInt(60);
    churn(random, 1500, () -> sparse(random, attributes), () -> sparseEvent(random, attributes));
  }

  /** A third of the attributes are numbers, and the others texts of which a few are common. */
  private static Filter sparse(Random random, int attributes) {
    return Filter.parse(
        random
            .ints(0, attributes)
            .distinct()
            .limit(random.nextInt(20) == 0 ? 1 : 3 + random.nextInt(3))
            .mapToObj(name -> "a" + name + sparseCondition(random, name))
            .collect(joining(" AND ")));
  }

  private static String sparseCondition(Random random, int name) {
    int low = random.nextInt(100);
    if (name % 3 == 0) {
      return random.nextBoolean() ? " >= " + low : " BETWEEN %d AND %d".formatted(low, low + 30);
    }
    return switch (random.nextInt(8)) {
      case 0 -> " NOT IN ('%s', '%s')".formatted(word(random), word(random));
      case 1, 2 -> " IN ('%s', '%s')".formatted(word(random), word(random));
      default -> " = '%s'".formatted(word(random));
    };
  }

  private static String word(Random random) {
    return "v" + random.nextInt(1 + random.nextInt(10));
  }

  private static Notification sparseEvent(Random random, int attributes) {
    Map<String, Object> values = new HashMap<>();
    random
        .ints(attributes, 0, attributes)
        .forEach(
            name -> values.put("a" + name, name % 3 == 0 ? random.nextInt(100) : word(random)));
    values.put(
        "a" + random.nextInt(2 * attributes),
        Arrays.asList(null, 50, "v0", List.of(5, "v0", 95, "v1")).get(random.nextInt(4)));
    return Notification.of(values);
  }

  @Property(seed = "6", tries = 12)
  void longListsAnswerAsThePlainEvaluatorDoes(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    Supplier<Notification> event =
        () ->
            Notification.of(
                Map.of(
                    "a", Stream.generate(world::value).limit(20).toList(),
                    "n",
                        Stream.generate(
                                () ->
                                    Map.of(
                                        "c",
                                        world.value(),
                                        "d",
                                        List.of(world.value(), world.value())))
                            .limit(20)
                            .toList()));
    churn(world.random(), 200, world::filter, event);
  }

  private static void churn(
      Random random, int keys, Supplier<Filter> filters, Supplier<Notification> events) {
    FilterIndex<Integer> index = FilterIndex.create();
    Map<Integer, Filter> plain = new HashMap<>();
    int answers = 0;
    for (int step = 0; step < 4 * keys; step++) {
      int key = random.nextInt(keys);
      if (random.nextInt(10) < (step < 3 * keys ? 1 : 8)) {
        assertThat(index.remove(key)).isEqualTo(plain.remove(key) != null);
      } else {
        plain.put(key, filters.get());
        index.put(key, plain.get(key));
      }
      if (step % (keys / 10) == 0) {
        Notification event = events.get();
        Filter asked = filters.get();
        answers += same(index.match(event), plain, held -> held.matches(event), event);
        answers += same(index.covering(asked), plain, held -> held.covers(asked), asked);
        answers += same(index.coveredBy(asked), plain, asked::covers, asked);
        answers += same(index.overlapping(asked), plain, asked::overlaps, asked);
      }
    }
    assertThat(answers).isPositive();
  }

  private static int same(
      List<Integer> found, Map<Integer, Filter> plain, Predicate<Filter> wanted, Object asked) {
    Set<Integer> expected = new HashSet<>(Maps.filterValues(plain, wanted::test).keySet());
    assertThat(Sets.symmetricDifference(expected, new HashSet<>(found)).stream().map(plain::get))
        .as("wrong answers for %s", asked)
        .isEmpty();
    assertThat(found).hasSameSizeAs(expected);
    return found.size();
  }
}
