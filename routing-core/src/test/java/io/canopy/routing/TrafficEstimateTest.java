package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.passes;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The estimate of the traffic sees which attributes and values go together. */
class TrafficEstimateTest {
  @ParameterizedTest
  @CsvSource({"5, 5, 100", "12, 12, 600", "40, 40, 600", "40, 60, 800"})
  void tenantsWithColumnsOfTheirOwnAreNotMergedWhileEachCanHaveAFilter(
      int tenants, int budget, int count) {
    Random random = new Random(tenants);
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(budget)));
    for (int i = 0; i < count; i++) {
      int tenant = random.nextInt(tenants);
      table.subscribe(
          "ann",
          filter(
              "tenant = 't%d' AND a%d = %d AND b%d = %d"
                  .formatted(tenant, tenant, random.nextInt(200), tenant, random.nextInt(200))));
    }

    assertThat(table.forwarded(UP))
        .hasSizeBetween(tenants, budget)
        .allSatisfy(
            merger ->
                assertThat(
                        IntStream.range(0, tenants)
                            .filter(
                                tenant -> merger.overlaps(filter("tenant = 't" + tenant + "'"))))
                    .as("the tenants of %s", merger)
                    .hasSize(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 5000})
  void aRateHoldsOnEventsThatWereNotInTheSample(int sampled) {
    Random random = new Random(sampled);
    Supplier<Notification> quotes =
        () -> {
          int symbol = random.nextInt(40);
          return Notification.of(
              Map.of(
                  "symbol",
                  "S" + symbol,
                  "price",
                  usualPrice(symbol) + 20 * random.nextGaussian(),
                  "size",
                  random.nextInt(1000)));
        };
    RoutingTable<String> table =
        table(Merging.imperfect(0.1).withSample(Stream.generate(quotes).limit(sampled).toList()));
    RoutingTable<String> perfect = table(Merging.perfect());
    for (int i = 0; i < 600; i++) {
      int symbol = random.nextInt(40);
      int low = usualPrice(symbol) - 40 + random.nextInt(70);
      Filter alert =
          filter(
              "symbol = 'S%d' AND price BETWEEN %d AND %d AND size > %d"
                  .formatted(symbol, low, low + 2 + random.nextInt(10), random.nextInt(400)));
      table.subscribe("ann", alert);
      perfect.subscribe("ann", alert);
    }

    Set<Filter> held = table.forwarded(UP);
    List<Notification> passed =
        Stream.generate(quotes).limit(2500).filter(quote -> passes(held, quote)).toList();

    assertThat(held).hasSizeLessThan(perfect.forwarded(UP).size());
    assertThat(passed).hasSizeGreaterThan(600);
    assertThat(passed.stream().filter(quote -> table.route(quote, UP).isEmpty()).count())
        .isLessThanOrEqualTo(passed.size() * 15L / 100);
  }

  private static int usualPrice(int symbol) {
    return 100 + 15 * symbol;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 50})
  void aTableForgetsTheNamesOfAttributesThatWent(int batchSize) {
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(10)));
    IntFunction<Filter> named =
        i ->
            filter("kind = " + i % 5 + " AND a" + i + " = 1 AND b" + i + " > 2 AND c" + i + " < 3");
    int early = 0;
    for (int next = 0; next < 800; next += batchSize) {
      Batch<String> batch = table.batch();
      for (int i = next; i < next + batchSize; i++) {
        batch
            .subscribe("ann", named.apply(i))
            .unsubscribe("ann", named.apply(Math.floorMod(i - 50, 9999)));
      }
      batch.commit();
      early = next == 200 ? Footprint.of(table) : early;
    }

    assertThat(Footprint.of(table)).isLessThan(early * 3 / 2);
  }
}
