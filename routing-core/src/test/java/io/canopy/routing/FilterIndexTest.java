package io.canopy.routing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.internal.Internals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FilterIndexTest {
  private final FilterIndex<String> index = FilterIndex.create();

  @Property(seed = "5", tries = 30)
  void aBulkLoadAnswersAsThePlainEvaluatorDoes(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    FilterIndex<Integer> index = FilterIndex.create();
    Map<Integer, Filter> plain = new HashMap<>();
    long answers = 0;
    for (int count : List.of(40, 400, 30)) {
      Map<Integer, Filter> more = new HashMap<>();
      world.random().ints(count, 0, 500).forEach(key -> more.put(key, world.filter()));
      index.putAll(more);
      plain.putAll(more);
      for (int i = 0; i < 10; i++) {
        Notification event = world.event();
        Filter asked = world.filter();
        answers += same(index.match(event), plain, held -> held.matches(event), event);
        answers += same(index.coveredBy(asked), plain, asked::covers, asked);
      }
    }
    assertThat(answers).isPositive();
    assertThat(plain.keySet()).allMatch(index::remove);
    assertThat(index.attributes()).isEmpty();
  }

  @Property(seed = "1", tries = 60)
  void answersAsThePlainEvaluatorDoesUnderChurn(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    Random random = world.random();
    FilterIndex<Integer> churned = FilterIndex.create();
    Map<Integer, Filter> plain = new HashMap<>();
    int keys = 50 + random.nextInt(900);
    long answers = 0;
    for (int step = 0; step < 4 * keys; step++) {
      int key = random.nextInt(keys);
      if (random.nextInt(10) < (step < 2 * keys ? 1 : 8)) {
        assertThat(churned.remove(key)).isEqualTo(plain.remove(key) != null);
      } else {
        Filter shared = plain.get(random.nextInt(keys));
        plain.put(key, (shared != null && random.nextInt(4) == 0) ? shared : world.filter());
        churned.put(key, plain.get(key));
      }
      if (step % 20 == 0) {
        Notification event = world.event();
        Filter asked = world.filter();
        answers += same(churned.match(event), plain, held -> held.matches(event), event);
        answers += same(churned.covering(asked), plain, held -> held.covers(asked), asked);
        answers += same(churned.coveredBy(asked), plain, asked::covers, asked);
        answers += same(churned.overlapping(asked), plain, asked::overlaps, asked);
      }
    }
    assertThat(answers).isPositive();
    assertThat(churned.attributes())
        .isEqualTo(
            plain.values().stream()
                .flatMap(filter -> filter.attributes().stream())
                .collect(toSet()));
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

  @Test
  void puttingAgainReplacesTheFilter() {
    index.put("alice", Filter.parse("x = 1"));
    index.put("alice", Filter.parse("y = 2"));

    assertThat(index.match(Notification.of(Map.of("x", 1)))).isEmpty();
    assertThat(index.match(Notification.of(Map.of("y", 2)))).containsExactly("alice");
    assertThat(index.get("alice")).contains(Filter.parse("y = 2"));
    assertThat(index.size()).isEqualTo(1);
  }

  @Test
  void aKeyWithSeveralMatchingAlternativesIsReportedOnce() {
    index.put("alice", Filter.parse("x = 1 OR y = 2"));

    assertThat(index.match(Notification.of(Map.of("x", 1, "y", 2)))).containsExactly("alice");
  }

  @Test
  void aRefusedPutLeavesTheOldFilter() {
    index.put("alice", Filter.parse("x = 1"));

    assertThatThrownBy(() -> index.put("alice", null)).isInstanceOf(NullPointerException.class);
    assertThat(index.get("alice")).contains(Filter.parse("x = 1"));
  }

  @Test
  void attributesAreALiveViewWithTheHashOfASet() {
    Set<String> attributes = index.attributes();
    index.put("alice", Filter.parse("x = 1 AND y + z > 2"));
    index.put("bob", Filter.parse("x = 2"));
    assertThat(attributes)
        .containsExactlyInAnyOrder("x", "y", "z")
        .hasSameHashCodeAs(Set.of("x", "y", "z"));

    index.remove("alice");
    assertThat(attributes).containsExactly("x").hasSameHashCodeAs(Set.of("x"));
  }

  @Test
  void aCallbackMayMatchAndChangeTheIndex() {
    index.put("alice", Filter.parse("x = 1"));
    index.put("bob", Filter.parse("x > 0"));
    index.put("carol", Filter.parse("y = 1"));
    List<String> told = new ArrayList<>();

    index.match(
        Notification.of(Map.of("x", 1)),
        key -> {
          told.add(key);
          told.addAll(index.match(Notification.of(Map.of("y", 1))));
          index.remove(key);
        });

    assertThat(told).containsExactlyInAnyOrder("alice", "carol", "bob", "carol");
    assertThat(index.size()).isEqualTo(1);
  }

  @Test
  void aLookupThatThrowsDoesNotSpoilTheNextMatch() {
    index.put("alice", Filter.parse("x = 1"));

    assertThatThrownBy(() -> index.match(Notification.backedBy(name -> name.charAt(7))))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(index.match(Notification.of(Map.of("x", 1)))).containsExactly("alice");
  }

  @Test
  void aValueThatCannotBeReadAffectsOnlyTheFiltersThatReadIt() {
    index.put("alice", Filter.parse("blob = 'x'"));
    index.put("bob", Filter.parse("y = 1"));
    index.put("carol", Filter.parse("blob IS NOT NULL AND y + 1 > 0"));
    index.put("dave", Filter.parse("file.size = 2"));
    index.put("erin", Filter.parse("file.content LIKE '%a%b%'"));
    Map<String, Object> row =
        Map.of("blob", new byte[2], "y", 1, "file", Map.of("size", 2, "content", new byte[2]));

    assertThat(index.match(Notification.backedBy(row::get)))
        .containsExactlyInAnyOrder("bob", "carol", "dave");
  }

  @Test
  void aMatchReadsOnlyWhatItsPathNeeds() {
    IntStream.range(0, 2000)
        .forEach(n -> index.put("k" + n, Filter.parse("tenant = 't%d' AND c%<d = 1".formatted(n))));
    List<String> read = new ArrayList<>();
    Map<String, Object> row = Map.of("tenant", "t777", "c777", 1);

    assertThat(index.match(Notification.backedBy(name -> read.add(name) ? row.get(name) : null)))
        .containsExactly("k777");
    assertThat(read).containsExactlyInAnyOrder("tenant", "c777");
  }

  @Test
  void aFilterOfSixGroupsStaysFactoredAndIsStillFoundByItsConjunctions() {
    IntFunction<Filter> groups =
        n ->
            Filter.parse(
                IntStream.range(0, 6)
                    .mapToObj(i -> "(a%d = %d OR b%1$d = %2$d)".formatted(i, n))
                    .collect(joining(" AND ")));
    IntStream.range(0, 100).forEach(n -> index.put("k" + n, groups.apply(n)));
    Filter one = groups.apply(7).conjunctions().get(40);

    assertThat(Internals.termsOf(groups.apply(7))).hasSize(1);
    assertThat(Footprint.of(index) / 100).isLessThan(20);
    assertThat(
            index.match(
                Notification.of(Map.of("a0", 7, "b1", 7, "a2", 7, "b3", 7, "a4", 7, "b5", 7))))
        .containsExactly("k7");
    assertThat(groups.apply(7).conjunctions()).hasSize(64);
    assertThat(Filter.parse(groups.apply(7).toString()))
        .isEqualTo(groups.apply(7))
        .hasSameHashCodeAs(groups.apply(7));
    assertThat(index.covering(one)).containsExactly("k7");
    index.remove("k7");
    index.put("again", groups.apply(7));
    assertThat(index.covering(one)).containsExactly("again");
    assertThat(index.overlapping(Filter.parse("a0 = 8 AND b0 = 9")))
        .containsExactlyInAnyOrder("k8", "k9");
  }

  @Test
  void anyCoveringStopsAtTheFirstKeyThatPasses() {
    IntStream.range(0, 100).forEach(i -> index.put("k" + i, Filter.parse("x > " + i)));
    List<String> tried = new ArrayList<>();

    assertThat(index.anyCovering(Filter.parse("x > 50"), tried::add)).contains(tried.get(0));
    assertThat(tried).hasSize(1);
    assertThat(index.anyCovering(Filter.parse("x > 50"), "k51"::equals)).isEmpty();
  }

  @Test
  void hugeFiltersAreOrdinary() {
    String values =
        IntStream.range(0, 6000).mapToObj(Integer::toString).collect(joining(", ", " IN (", ")"));
    for (int copy = 0; copy < 40; copy++) {
      index.put("small" + copy, Filter.parse("a0 = " + copy + " AND a1 = -1"));
    }
    index.put(
        "lists",
        Filter.parse(
            IntStream.range(0, 8).mapToObj(i -> "a" + i + values).collect(joining(" AND "))));
    index.put(
        "names",
        Filter.parse(
            IntStream.range(0, 50_000).mapToObj(i -> "b" + i + " = 1").collect(joining(" OR "))));

    Map<String, Integer> event = new HashMap<>(Map.of("b49999", 1));
    IntStream.range(0, 8).forEach(i -> event.put("a" + i, 5999 - i));
    assertThat(index.match(Notification.of(event))).containsExactlyInAnyOrder("lists", "names");

    index.remove("lists");
    index.remove("names");
    assertThat(index.attributes()).containsExactlyInAnyOrder("a0", "a1");
  }
}
