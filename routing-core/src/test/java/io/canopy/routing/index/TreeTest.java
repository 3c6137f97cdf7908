package io.canopy.routing.index;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.RandomFilters;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.node.Partition;
import io.canopy.routing.index.node.TreeNode;
import io.canopy.routing.index.posting.Postings;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tree's cost, counted in work and in nodes, never in time. */
class TreeTest {
  private static final int MANY = 20_000;

  private final Tree<Integer> tree = new Tree<>();

  private static Conjunction parse(String selector) {
    return Filter.parse(selector).conjunctions().get(0);
  }

  private void addAll(IntStream keys, IntFunction<String> selector) {
    keys.forEach(key -> tree.add(parse(selector.apply(key)), key, key));
    tree.publish();
  }

  private static int count(TreeNode node, boolean deepest) {
    int[] below = {0};
    for (Partition partition : node.partitions()) {
      partition.allChildren(
          child -> {
            int each = count(child, deepest);
            below[0] = deepest ? Math.max(below[0], each) : below[0] + each;
            return true;
          });
    }
    return 1 + below[0];
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "x = %d | 777",
        "x BETWEEN %d AND %<d.5 | 777.25",
        "hot = 'same' AND x = 'value-%d' | value-777",
        "x LIKE '/path/%d/%%' | /path/777/index",
        "x LIKE '%%.%d.example' | host.777.example",
        "x ILIKE '%%<W%d>%%' | a long line with <w777> in it",
        "x IN ('a%d', 'b%<d') | b777",
      })
  void sortedFiltersOfEachKindAreFoundWithLittleWork(String pattern, String value) {
    addAll(IntStream.range(0, MANY), pattern::formatted);
    Notification event = Notification.of(Map.of("x", Notification.untyped(value), "hot", "same"));

    assertThat(tree.match(event)).containsExactly(777);
    assertThat(tree.workToMatch(event)).isLessThan(150);
    assertThat(count(tree.root(), true)).isLessThan(24);
  }

  @Test
  void eachEventIsMatchedByItsOwnListAndARepeatedValueCostsNoMoreWork() {
    addAll(IntStream.range(0, 1000), "EXISTS (tag = 't%d') AND EXISTS (tag = 'all')"::formatted);

    int first = 0;
    for (int length : new int[] {2, 7, 8, 1, 600, 3, 40, 0, 5}) {
      List<Integer> keys = IntStream.range(first, first + length).boxed().toList();
      List<String> tags = new ArrayList<>(List.of("all"));
      keys.forEach(key -> tags.add("t" + key));
      Notification once = Notification.of(Map.of("tag", tags));
      Notification thrice = Notification.of(Map.of("tag", List.of(tags, tags, tags)));

      assertThat(tree.match(once)).containsExactlyInAnyOrderElementsOf(keys);
      assertThat(tree.match(thrice)).containsExactlyInAnyOrderElementsOf(keys);
      assertThat(tree.workToMatch(thrice)).isEqualTo(tree.workToMatch(once));
      first += length;
    }
  }

  @Test
  void aSlidingWindowOfRangesStaysShallow() {
    IntFunction<Conjunction> range = i -> parse("t BETWEEN " + i + " AND " + (i + 1));
    for (int i = 0; i < MANY; i++) {
      tree.add(range.apply(i), i, i);
      if (i >= 2000) {
        tree.remove(range.apply(i - 2000), i - 2000, i - 2000);
      }
    }
    tree.publish();

    assertThat(tree.workToMatch(Notification.of(Map.of("t", MANY - 5)))).isLessThan(150);
    assertThat(count(tree.root(), true)).isLessThan(24);
  }

  @Test
  void equalFiltersUnderManyKeysLieInSmallLeaves() {
    addAll(IntStream.range(0, MANY), key -> "x = 1 AND y > 2");

    assertThat(tree.match(Notification.of(Map.of("x", 1, "y", 3)))).hasSize(MANY);
    assertThat(tree.workToMatch(Notification.of(Map.of("x", 1, "y", 2)))).isLessThan(150);
    assertThat(count(tree.root(), false)).isGreaterThan(MANY / TreeNode.LEAF_SIZE);
  }

  @Test
  void removalFreesTheNodes() {
    IntFunction<String> selector =
        key -> "s = 'v" + key % 500 + "' AND x BETWEEN " + key + " AND " + (key + 9);
    addAll(IntStream.range(0, MANY), selector);
    assertThat(count(tree.root(), false)).isGreaterThan(500);

    IntStream.range(10, MANY).forEach(key -> tree.remove(parse(selector.apply(key)), key, key));

    assertThat(count(tree.root(), false)).isEqualTo(1);
    assertThat(tree.keys())
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 10).boxed().toList());
  }

  @Test
  void aMatchDoesNotSeeChangesUntilTheyArePublished() {
    tree.add(parse("x = 1"), 1, 1);
    assertThat(tree.match(Notification.of(Map.of("x", 1)))).isEmpty();

    tree.publish();
    assertThat(tree.match(Notification.of(Map.of("x", 1)))).containsExactly(1);
  }

  @Property(seed = "2", tries = 40)
  void postingListsFindJustWhatAConjunctionCovers(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    Columns columns = new Columns();
    Postings postings = new Postings();
    List<Entry> entries = new ArrayList<>();
    for (int step = 0; step < 400; step++) {
      for (Conjunction filter : world.filter().conjunctions()) {
        columns.count(Parts.of(filter), 1);
        Item item = Item.of(new Entry(filter, step, step), columns);
        postings.add(item);
        entries.add(item.entry());
        List<Entry> found = new ArrayList<>();
        Query query = new Query(Query.Seeks.COVERED, filter, columns, found::add);
        assertThat(postings.answer(query, Query.UNLIMITED, true)).isEqualTo(filter.size() > 0);
        if (filter.size() > 0) {
          assertThat(Set.copyOf(found))
              .hasSameSizeAs(found)
              .isEqualTo(
                  entries.stream()
                      .filter(entry -> filter.covers(entry.conjunction()))
                      .collect(toSet()));
        }
      }
      if (!entries.isEmpty() && world.random().nextInt(10) < step / 40) {
        postings.remove(entries.remove(world.random().nextInt(entries.size())));
      }
    }
  }
}
