package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.canopy.filter.Filter;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under a budget, a change touches few mergers, and the table widens no more than it must. */
class LocalChangesTest {
  @ParameterizedTest
  @CsvSource({"100,", "100, 400"})
  void noUpdateIsLargeWhileATableDoublesAgainAndAgain(int filters, Integer length) {
    RoutingTable<String> table =
        table(Merging.imperfect(Budget.of(filters, length == null ? Integer.MAX_VALUE : length)));

    int largest =
        squares(2200).stream()
            .mapToInt(square -> size(table.subscribe("ann", square)))
            .max()
            .orElseThrow();

    assertThat(largest).isLessThanOrEqualTo(30);
    assertThat(table.forwarded(UP)).hasSizeBetween(filters * 3 / 4, filters);
  }

  @Test
  void noUpdateIsLargeWhileATableShrinks() {
    List<Filter> squares = squares(1500);
    RoutingTable<String> table = loaded(Budget.ofFilters(100), squares);

    assertThat(
            squares.stream()
                .mapToInt(square -> size(table.unsubscribe("ann", square)))
                .max()
                .orElseThrow())
        .isLessThanOrEqualTo(30);
    assertThat(table.forwarded(UP)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"8,, 100, 6", "40,, 600, 25", "8, 200, 100, 12", "40, 200, 600, 80"})
  void aTableThatShrinksBecomesExactAgain(int filters, Integer length, int most, int left) {
    List<Filter> squares = squares(most);
    RoutingTable<String> table =
        loaded(Budget.of(filters, length == null ? Integer.MAX_VALUE : length), squares);
    assertThat(conjunctions(table)).hasSizeLessThan(most);

    squares.subList(left, most).forEach(square -> table.unsubscribe("ann", square));

    assertThat(conjunctions(table)).containsExactlyInAnyOrderElementsOf(squares.subList(0, left));
  }

  @Test
  void refreshKeepsTheMergersThatAreTight() {
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(20)));
    for (int i = 0; i < 400; i++) {
      table.subscribe("ann", filter("a%d = %d AND b%d = %d".formatted(i % 20, i, i % 20, i)));
    }
    Set<Filter> before = table.forwarded(UP);

    table.unsubscribe("ann", filter("a0 = 0 AND b0 = 0"));
    table.refresh();

    assertThat(before).hasSize(20);
    assertThat(Sets.difference(before, table.forwarded(UP)))
        .singleElement()
        .matches(filter -> filter.attributes().contains("a0"));
  }

  @ParameterizedTest
  @CsvSource({"1, 500, 8", "4, 500, 32", "20, 500, 140", "40, 2048, 1200"})
  void aTableJoinsWithOrBeforeItWidens(int filters, int length, int count) {
    List<Filter> squares = squares(count);

    RoutingTable<String> table = loaded(Budget.of(filters, length), squares);

    assertThat(table.forwarded(UP))
        .hasSizeLessThanOrEqualTo(filters)
        .allMatch(filter -> filter.toString().length() <= length);
    assertThat(conjunctions(table)).isEqualTo(Set.copyOf(squares));
  }

  private static RoutingTable<String> loaded(Budget budget, List<Filter> filters) {
    RoutingTable<String> table = table(Merging.imperfect(budget));
    filters.forEach(filter -> table.subscribe("ann", filter));
    return table;
  }

  private static Set<Filter> conjunctions(RoutingTable<String> table) {
    Set<Filter> all = new HashSet<>();
    table.forwarded(UP).forEach(filter -> all.addAll(filter.conjunctions()));
    return all;
  }

  private static int size(Update<String> update) {
    return update.added(UP).size() + update.removed(UP).size();
  }

  /** Returns squares in random places, of which no two share a side and so none merge perfectly. */
  private static List<Filter> squares(int count) {
    Random random = new Random(count);
    int[] xs = random.ints(1000, 9000).distinct().limit(count).toArray();
    int[] ys = random.ints(1000, 9000).distinct().limit(count).toArray();
    return IntStream.range(0, count).mapToObj(i -> square(xs[i], ys[i])).toList();
  }

  private static Filter square(int x, int y) {
    return filter(
        "x BETWEEN " + x + " AND " + (x + 30) + " AND y BETWEEN " + y + " AND " + (y + 30));
  }
}
