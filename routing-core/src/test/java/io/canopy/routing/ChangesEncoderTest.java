package io.canopy.routing;

import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesEncoderTest {
  private final ChangesEncoder encoder = new ChangesEncoder();
  private final ChangesDecoder decoder = new ChangesDecoder();
  private final Random random = new Random(1);

  /** Sends changes across, and returns how many bytes they took. */
  private int send(Changes changes) {
    byte[] message = encoder.encode(changes);
    Changes read = decoder.decode(message);
    assertThat(read.equals(changes)).as("the changes are read as they were written").isTrue();
    assertThat(List.copyOf(read.added()).equals(List.copyOf(changes.added()))).isTrue();
    return message.length;
  }

  private int replace(List<Filter> old, List<Filter> with) {
    return send(Changes.of(with, old));
  }

  private int add(Filter... filters) {
    return replace(List.of(), List.of(filters));
  }

  private static String joined(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  @RepeatedTest(40)
  void anyHistoryArrivesWholeAndLeavesHeldWhatPlainSetsWould(RepetitionInfo run) {
    RandomFilters world = new RandomFilters(run.getCurrentRepetition());
    List<Filter> pool = new ArrayList<>(List.of(Filter.all(), filter("FALSE")));
    Set<Filter> wanted = new HashSet<>();
    Set<Filter> offered = new HashSet<>();
    ChangesDecoder latecomer = new ChangesDecoder();
    for (int step = 0; step < 100; step++) {
      Filter fresh = world.filter();
      pool.addAll(List.of(fresh, fresh.or(world.oneOf(pool)), fresh.and(world.filter())));
      Collections.shuffle(pool, world.random());
      pool.subList(Math.min(12, pool.size()), pool.size()).clear();
      Changes changes =
          new Changes(some(world, pool), some(world, pool), some(world, pool), some(world, pool));
      byte[] message = encoder.encode(changes);

      assertThat(decoder.decode(message)).isEqualTo(changes);
      assertThat(latecomer.decode(message)).isEqualTo(changes);
      wanted.removeAll(changes.removed());
      wanted.addAll(changes.added());
      offered.removeAll(changes.withdrawn());
      offered.addAll(changes.advertised());
      assertThat(List.of(encoder.size(), decoder.size()))
          .containsOnly(wanted.size() + offered.size());
      if (step % 10 == 0) {
        latecomer = new ChangesDecoder();
        assertThat(latecomer.decode(encoder.snapshot()))
            .isEqualTo(new Changes(wanted, Set.of(), offered, Set.of()));
      }
    }
  }

  private static Set<Filter> some(RandomFilters world, List<Filter> pool) {
    int count = world.oneOf(List.of(0, 0, 0, 1, 1, 2, 5));
    return new LinkedHashSet<>(Stream.generate(() -> world.oneOf(pool)).limit(count).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "U&\"half\\D800\" = U&'\\0000\\000A\\FFFF' AND U&\"\\DC00\" + 1 > 2",
        "s > U&'a\\0000' AND t = '' AND u LIKE U&'\\+10FFFF%' AND v LIKE '%🌲'",
        "s ILIKE '%ẞ_İ%' AND t ILIKE 'ẞ' AND u LIKE '%!%_!_' ESCAPE '!'",
        "x IN (-9223372036854775808, 9223372036854775807, 4.9e-324, 1.7976931348623157e308)",
        "x IN (0.1, 0.30000000000000004, -123456.789, 1e19, 9223372036854775808)",
        "t BETWEEN DATE '0000-01-01' AND TIMESTAMP '9999-12-31T23:59:59.999999999Z'",
        "ip <<= 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:fffe/127' OR ip >> '255.255.255.255'",
        "NOT (x < 0 OR x >= 0) AND y IS NULL AND y IS NOT MISSING",
        "a * (b - 1) / 0 = 'text' AND NOT (-a = TRUE) AND a + 1 > DATE '2020-01-01'",
        "a > 9223372036854775807 * 9223372036854775807 * 1e308 * 1e308"
      })
  void oddTextsAndValuesArriveWhole(String selector) {
    assertThat(add(filter(selector))).isPositive();
  }

  @Test
  void aConjunctionArrivesAsItIsThoughItsTextParsesToAnother() {
    Conjunction whole =
        (Conjunction)
            filter(
                joined(20, " AND ", i -> "a" + i + " = 1")
                    + " AND ("
                    + joined(40, " OR ", i -> "b" + i + " = 1")
                    + ")");
    Conjunction rest = whole;
    for (var dropped : whole.attributeFilters()) {
      rest = rest.without(dropped);
      add(rest);
    }

    assertThat(filter(rest.toString())).isNotEqualTo(rest);
    add(filter(rest.toString()));
    assertThat(decoder.size()).isEqualTo(21);
  }

  @Test
  void theDeepestFiltersThatParseArriveWhole() {
    int most = Limits.DEFAULT.maxDepth();
    add(filter("a = 1 OR b = 1 AND EXISTS (".repeat(most) + "c = 1" + ")".repeat(most)));
    add(filter("a + b * -(".repeat(most) + "c + 1" + ")".repeat(most) + " > 1"));
    assertThat(decoder.size()).isEqualTo(2);
  }

  @Test
  void anEncodeThatThrowsChangesNothing() {
    int levels = 700;
    Filter deep =
        Filter.parse(
            "a = 1 OR b = 1 AND EXISTS (".repeat(levels) + "c = 1" + ")".repeat(levels),
            Limits.DEFAULT.withMaxDepth(levels));
    Changes tooDeep = new Changes(filters("x = 2"), filters("x = 1"), Set.of(deep), Set.of());
    add(filter("x = 1"));
    byte[] before = encoder.snapshot();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> encoder.encode(tooDeep))
        .withMessageContaining("nested past the limit of 2000 levels");
    assertThat(encoder.snapshot()).isEqualTo(before);
    replace(List.of(filter("x = 1")), List.of(filter("x = 2")));
  }

  @Test
  void aFilterThatIsHeldIsNamedByItsNumber() {
    Filter wordy = filter("s = '" + "word ".repeat(100) + "'");
    assertThat(add(wordy)).isGreaterThan(500);
    assertThat(add(wordy)).isEqualTo(6);
    assertThat(replace(List.of(wordy), List.of())).isEqualTo(6);
    assertThat(replace(List.of(wordy), List.of())).isGreaterThan(500);
  }

  @Test
  void aListThatPrintsPastTheLimitOfTextIsCarriedAndEdited() {
    Filter list = filter("x IN (" + joined(570_000, ",", i -> "" + i) + ")");
    Filter longer = list.or(filter("x IN (0.5, 300000.5, 600000)"));

    assertThat(list.toString().length()).isGreaterThan(Limits.DEFAULT.maxFilterLength());
    add(list);
    assertThat(replace(List.of(list), List.of(longer))).isLessThan(40);
  }

  @Test
  void disjunctionsThatTradeAndChangeAFewConjunctionsAreSmallEdits() {
    List<List<Filter>> groups = new ArrayList<>();
    while (groups.size() < 5) {
      groups.add(new ArrayList<>(Stream.generate(this::box).limit(30).toList()));
    }
    List<Filter> held = groups.stream().map(Filter::anyOf).toList();
    replace(List.of(), held);
    for (int round = 0; round < 50; round++) {
      groups.get(round % 5).set(random.nextInt(20), box());
      groups.get((round + 1) % 5).add(groups.get((round + 2) % 5).remove(random.nextInt(20)));
      List<Filter> next = groups.stream().map(Filter::anyOf).toList();
      List<Filter> gone = new ArrayList<>(held);
      gone.removeAll(next);
      Collections.shuffle(gone, random);
      List<Filter> come = new ArrayList<>(next);
      come.removeAll(held);

      assertThat(replace(gone, come)).isLessThan(100);
      held = next;
    }
  }

  @Test
  void aMergerThatSplitsOrJoinsTakesAFewBytesForEachConjunction() {
    List<Filter> boxes = Stream.generate(this::box).limit(40).toList();
    List<Filter> whole = List.of(Filter.anyOf(boxes));
    List<Filter> halves =
        List.of(Filter.anyOf(boxes.subList(0, 20)), Filter.anyOf(boxes.subList(20, 40)));
    int inFull = replace(List.of(), whole);

    assertThat(replace(whole, halves)).isLessThan(inFull / 5);
    assertThat(replace(halves, whole)).isLessThan(inFull / 5);
  }

  @Test
  void aLongListThatManyFiltersComeToShareIsCopiedAsFarAsTheDecoderAllows() {
    String list = "a IN (" + joined(2_000, ", ", i -> "" + random.nextInt()) + ") AND b ";
    List<Filter> whole = List.of(filter(list + "> 0"));
    List<Filter> parts = IntStream.range(0, 20).mapToObj(i -> filter(list + "= " + i)).toList();
    int inFull = replace(List.of(), whole);

    assertThat(replace(whole, parts)).isLessThan(inFull / 3);
  }

  @Test
  void eachFilterOfALargeUpdateFindsTheOneThatItReplaces() {
    List<Filter> old = Stream.generate(this::box).limit(20_000).toList();
    Filter fast = filter("speed > 100");
    List<Filter> narrowed = new ArrayList<>(old.stream().map(fast::and).toList());
    Collections.shuffle(narrowed, random);
    int inFull = new ChangesEncoder().encode(Changes.of(narrowed, List.of())).length;
    replace(List.of(), old);

    assertThat(replace(old, narrowed)).isLessThan(inFull * 6 / 10);
  }

  private Filter box() {
    int lat = random.nextInt(9_000_000);
    int lon = random.nextInt(18_000_000);
    return filter(
        "lat BETWEEN %de-5 AND %de-5 AND lon BETWEEN %de-5 AND %de-5"
            .formatted(lat, lat + 700, lon, lon + 700));
  }

  @Test
  void bothEndsForgetWhatIsRemoved() {
    List<Filter> many = IntStream.range(0, 5_000).mapToObj(i -> filter("x = " + i)).toList();
    replace(List.of(), many);
    for (Filter filter : many.subList(2, many.size())) {
      replace(List.of(filter), List.of());
    }

    assertThat(Footprint.of(List.of(encoder, decoder))).isLessThan(40);
    assertThat(replace(many.subList(0, 1), List.of())).isEqualTo(6);
  }
}
