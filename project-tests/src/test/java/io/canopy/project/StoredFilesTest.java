package io.canopy.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.Dialect;
import io.canopy.format.FilterFiles;
import io.canopy.format.JsonEvents;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Budget;
import io.canopy.routing.ClientSubscription;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.SnapshotCodec;
import io.canopy.routing.SubscriptionTable;
import io.canopy.routing.Update;
import io.canopy.routing.thin.Specification;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What users stored with a release opens whole, and means the same. The files are never edited: a
 * release that adds to a format adds a folder. Each filter's name ends with the numbers of the
 * events that it matches.
 */
class StoredFilesTest {
  private static final Path STORED = Path.of("src/test/stored/1.0");

  private static Schema schema() throws IOException {
    return new FilterFiles()
        .readSchema(Files.newInputStream(STORED.resolve("schema.txt")), "schema");
  }

  @ParameterizedTest
  @CsvSource({
    "selectors.txt, SELECTOR, 42",
    "patterns.jsonl, SELECTOR, 15",
    "queries.txt, TELESCOPE, 7"
  })
  void everyFilterMatchesTheEventsThatItDid(String file, Dialect dialect, int count)
      throws IOException {
    List<Notification> events = events();
    List<NamedFilter> filters =
        new FilterFiles().dialect(dialect).schema(schema()).read(STORED.resolve(file));

    assertThat(filters).hasSize(count);
    for (NamedFilter named : filters) {
      List<String> matched =
          IntStream.rangeClosed(1, events.size())
              .filter(number -> named.filter().matches(events.get(number - 1)))
              .mapToObj(Integer::toString)
              .toList();
      assertThat(matched).as(named.toString()).isEqualTo(Manual.found("(\\d)", named.name()));
    }
  }

  private static List<Notification> events() throws IOException {
    return Files.readAllLines(STORED.resolve("events.jsonl")).stream()
        .map(JsonEvents.all()::read)
        .toList();
  }

  /**
   * The table has most of the selectors, and three of the newer kinds, under its name and with its
   * text as the payload. The neighbour {@code edge} asks for {@code volume = 7}.
   */
  @Test
  void aSnapshotOfVersion1HasItsSubscriptionsAndMergers() throws IOException {
    List<Update<String>> updates = new ArrayList<>();
    SubscriptionTable<String, String> table =
        SubscriptionTable.<String, String>builder()
            .routing(
                RoutingTable.<String>builder()
                    .merging(Merging.imperfect(Budget.of(5, 220)).lazily(0.5)))
            .listener(updates::add)
            .restoringPredicates(saved -> event -> true)
            .load(
                new ByteArrayInputStream(
                    Files.readAllBytes(STORED.resolveSibling("1.1/table.snapshot"))),
                SnapshotCodec.TEXT,
                SnapshotCodec.TEXT);
    table.catchUp();

    assertThat(updates).isEmpty();
    assertThat(table.size()).isEqualTo(42);
    assertThat(table.neighbours()).containsExactly("core", "edge");
    assertThat(table.mergers("core")).isNotEmpty();
    assertThat(table.match(Notification.of(Map.of("volume", 7))).neighbours())
        .containsExactly("edge");
    assertThat(table.subscription("zoë", "regexp").orElseThrow())
        .extracting(ClientSubscription::priority, ClientSubscription::matchCount)
        .containsExactly(-2, 1L);
    for (String client : table.clients()) {
      assertThat(table.subscriptions(client))
          .allMatch(each -> each.filter().equals(Filter.parse(each.payload())));
    }
    List<Notification> events = events();
    for (int i = 0; i < events.size(); i++) {
      String number = Integer.toString(i + 1);
      assertThat(table.match(events.get(i)).subscriptions())
          .isNotEmpty()
          .allMatch(each -> each.id().contains(number));
    }
  }

  @Test
  void theSchemaKeepsItsTypesBoundsAndHints() throws IOException {
    assertThat(schema().toString().lines())
        .contains(
            "volume: int 0..",
            "price: number 0..10000",
            "symbol: string never-widen",
            "\"trade id\": string no-merge",
            "urgent: boolean",
            "source: ip",
            "route: network")
        .anyMatch(line -> line.startsWith("at: time 2020-01-01"))
        .hasSize(13);
  }

  @Test
  void theThinningSpecificationsKeepTheirMeaning() throws IOException {
    assertThat(Files.readAllLines(STORED.resolve("thinning.txt")))
        .map(Specification::parse)
        .containsExactly(
            Specification.dc1("price", 0.5, 0.2).by("symbol"),
            Specification.dc2("price", 2, 1).timedBy("at"),
            Specification.dc3(List.of("price", "limit"), 4, 0),
            Specification.euclidean(List.of("east", "far north"), 10, 5),
            Specification.stratified("price", 100, 3, 50, 10)
                .where(Dialect.SELECTOR.parse("urgent")));
  }
}
