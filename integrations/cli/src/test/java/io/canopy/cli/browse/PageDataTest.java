package io.canopy.cli.browse;

import static io.canopy.cli.browse.Scenarios.data;
import static io.canopy.cli.browse.Scenarios.named;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.canopy.cli.browse.Descriptions.FilterEntry;
import io.canopy.cli.browse.Descriptions.MergerEntry;
import io.canopy.cli.browse.Differences.Difference;
import io.canopy.cli.browse.NeighbourHistory.Neighbour;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Budget;
import io.canopy.routing.Merging;
import io.canopy.routing.Structure;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageDataTest {
  private static List<Filter> filtersOf(PageData data) {
    return data.filters().stream().map(entry -> Filter.parse(entry.text())).toList();
  }

  private static <R> void apply(Difference<R> change, Map<Integer, R> rows, ToIntFunction<R> key) {
    change.dropped().forEach(rows::remove);
    change.put().forEach(row -> rows.put(key.applyAsInt(row), row));
  }

  private static List<NamedFilter> presentAfter(int changes, List<NamedFilter> all) {
    return all.subList(Math.max(changes - all.size(), 0), Math.min(changes, all.size()));
  }

  private static List<Filter> minimalCover(Stream<NamedFilter> named) {
    List<Filter> all = named.map(NamedFilter::filter).distinct().toList();
    return all.stream()
        .filter(
            narrow -> all.stream().noneMatch(wide -> !wide.equals(narrow) && wide.covers(narrow)))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 40})
  void everyStepHasTheRootsAndTheHoldingsThatAScanFinds(int steps) {
    List<NamedFilter> all = GeneratedFilters.of(40, steps);
    PageData data =
        PageData.of(
            Scenarios.of(all, Merging.none(), List.of()),
            new Detail(true, steps, 40, 40, 40, 1000),
            done -> {});
    List<Filter> filters = filtersOf(data);
    assertThat(data.stops()).hasSize(2 * steps + 1).startsWith(0).contains(40).endsWith(80);

    for (Structure structure : Structure.values()) {
      Map<Integer, StructureHistory.Row> rows = new HashMap<>();
      for (int step = 0; step <= 2 * steps; step++) {
        apply(
            data.structures().get(structure).get(step).rows(), rows, StructureHistory.Row::filter);
        assertThat(rows.values().stream().filter(row -> row.treeSize() > 0))
            .map(row -> filters.get(row.filter()))
            .hasSameElementsAs(minimalCover(presentAfter(data.stops().get(step), all).stream()));
        assertThat(rows.values())
            .allMatch(
                row ->
                    row.predecessors().stream()
                        .allMatch(above -> filters.get(above).covers(filters.get(row.filter()))));
      }
    }
    for (Neighbour neighbour : data.neighbours()) {
      Map<Integer, NeighbourHistory.Row> rows = new HashMap<>();
      Set<Integer> told = new HashSet<>();
      for (int step = 0; step <= 2 * steps; step++) {
        NeighbourHistory.Frame frame = neighbour.frames().get(step);
        apply(frame.rows(), rows, NeighbourHistory.Row::filter);
        frame.removed().first().forEach(told::remove);
        told.addAll(frame.added().first());
        Stream<NamedFilter> others =
            presentAfter(data.stops().get(step), all).stream()
                .filter(line -> !line.name().startsWith(neighbour.name() + "/"));
        assertThat(told)
            .isEqualTo(rows.keySet())
            .map(filters::get)
            .hasSameElementsAs(minimalCover(others));
      }
    }
  }

  @Test
  void theCountsOfASampleAreThoseOfAScan() {
    Random random = new Random(1);
    List<Notification> sample =
        Stream.generate(
                () ->
                    Notification.of(
                        Map.of(
                            "type",
                            "t0",
                            "val0",
                            random.nextInt(100),
                            "val1",
                            random.nextInt(100))))
            .limit(5_000)
            .toList();
    PageData data =
        data(
            Scenarios.of(
                GeneratedFilters.of(12, 3), Merging.imperfect(Budget.ofFilters(2)), sample));
    List<Filter> filters = filtersOf(data);
    assertThat(Lists.transform(data.filters(), FilterEntry::matches))
        .isEqualTo(
            Lists.transform(filters, each -> (int) sample.stream().filter(each::matches).count()));
    assertThat(data.mergers()).anyMatch(merger -> merger.falsePositives() > 0);
    for (MergerEntry merger : data.mergers()) {
      List<Filter> parts =
          Stream.concat(merger.components().first().stream(), merger.covered().first().stream())
              .map(filters::get)
              .toList();
      assertThat(
              sample.stream()
                  .filter(filters.get(merger.filter())::matches)
                  .filter(event -> parts.stream().noneMatch(part -> part.matches(event)))
                  .count())
          .isEqualTo(merger.falsePositives());
    }
  }

  @Test
  void aFilterThatANeighbourAsksForTwiceStaysUntilBothAreDeleted() {
    Neighbour upstream =
        data(Scenarios.of(named("east/a: x > 1\neast/b: x > 1"))).neighbours().get(0);
    assertThat(upstream.frames()).map(NeighbourHistory.Frame::held).containsExactly(0, 1, 1, 1, 0);
  }

  @Test
  void aClientMayHaveTheNameOfANeighbour() {
    PageData data = data(Scenarios.of(named("east/a: x > 1\neast: y > 1")));
    assertThat(data.neighbours().get(1).frames().get(2).held()).isOne();
    assertThat(data.subscriptions())
        .map(line -> line.from())
        .containsExactly("east", "east (client)");
  }

  @Test
  void prefixesPastTheLimitAreClients() {
    String lines =
        IntStream.range(0, 20).mapToObj(i -> "p" + i + "/a: x = " + i).collect(joining("\n"));
    PageData data = data(Scenarios.of(named(lines)));
    assertThat(data.neighbours()).hasSize(Timeline.MOST_NEIGHBOURS);
    assertThat(data.notes()).singleElement().asString().contains("(5 in all) is a local client");
  }

  @Test
  void aPerfectMergerKeepsItsGapInThePlot() {
    PageData data =
        data(Scenarios.of(named("a: x BETWEEN 0 AND 1 AND y > 5\nb: x BETWEEN 3 AND 4 AND y > 5")));
    assertThat(data.filters().get(data.mergers().get(0).filter()).box())
        .isEqualTo(
            new Plane.Box(
                List.of(List.of(0.0, 1.0), List.of(3.0, 4.0)),
                List.of(Arrays.asList(5.0, null)),
                true));
  }

  @Test
  void anExcerptHasTheTopsOfTheLargestTreesAndCountsEverything() {
    String lines = "lone: z > 0\nsmall: y > 0\ny1: y = 1\nlarge: x > 0\nx1: x = 1\nx2: x = 2";
    PageData data =
        PageData.of(Scenarios.of(named(lines)), new Detail(false, 1, 4, 1, 1, 100), done -> {});
    StructureHistory.Frame full = data.structures().get(Structure.FOREST).get(1);
    assertThat(full.rows().put())
        .map(row -> data.filters().get(row.filter()).text())
        .containsExactlyInAnyOrder("x > 0", "x = 1", "x = 2", "y > 0");
    assertThat(List.of(full.nodes(), full.roots())).containsExactly(6, 3);
  }

  @Test
  void aStructureThatTakesTooLongIsLeftOutWithANote() {
    PageScenario hurried =
        new PageScenario(
            "",
            named("a: x > 1"),
            List.of(),
            Schema.NONE,
            Merging.none(),
            "",
            List.of(),
            null,
            Duration.ofNanos(-1));
    PageData data = data(hurried);
    assertThat(data.structures().get(Structure.POSET)).isEmpty();
    assertThat(data.structures().get(Structure.FOREST)).hasSize(3);
    assertThat(data.notes()).anyMatch(note -> note.startsWith("The poset is left out"));
  }

  @Test
  void aPageThatWouldPassTenMegabytesIsMadeWithLessDetail() throws IOException {
    // Each '<' takes six bytes in the page.
    String selector = "x = '" + "<".repeat(1_900_000) + "'";
    String html = Page.of(Scenarios.of(named("long: " + selector)), done -> {}).html();
    assertThat(html.getBytes(UTF_8).length).isLessThan(10_000_000);
    assertThat(html.contains("(cut short)") && html.contains("are cut short")).isTrue();
  }

  @Test
  void stepsAreCutFirstAndNoTextInsideANumber() {
    Detail whole = new Detail(true, 100, 2000, 2000, 200, Integer.MAX_VALUE);
    Detail terse = new Detail(true, 1, 1, 1, 1, 14);

    assertThat(whole.less(4)).isEqualTo(new Detail(true, 20, 2000, 2000, 200, Integer.MAX_VALUE));
    assertThat(terse.cut("x IN (10, 1234.5, 7)")).isEqualTo("x IN (10, … (cut short)");
    assertThat(terse.cut("x IN (10, -1e+300)")).isEqualTo("x IN (10, … (cut short)");
  }

  @Test
  void everyFilterThatIsOwedIsTracedToWhatTheNeighbourHolds() {
    List<NamedFilter> all = GeneratedFilters.of(400, 5);
    PageData data =
        PageData.of(
            Scenarios.of(all, Merging.imperfect(Budget.ofFilters(3)), List.of()),
            new Detail(true, 1, 400, 400, 2, 1000),
            done -> {});
    List<Filter> filters = filtersOf(data);

    for (Neighbour neighbour : data.neighbours()) {
      NeighbourHistory.Frame full = neighbour.frames().get(1);
      Map<Integer, Integer> holders = new HashMap<>();
      for (NeighbourHistory.Row row : full.rows().put()) {
        holders.put(row.filter(), row.filter());
        if (row.merger() != null) {
          MergerEntry merger = data.mergers().get(row.merger());
          Iterables.concat(merger.components().first(), merger.covered().first())
              .forEach(part -> holders.put(part, row.filter()));
        }
      }
      full.covers().put().forEach(cover -> holders.put(cover.filter(), holders.get(cover.by())));
      assertThat(all)
          .filteredOn(line -> !line.name().startsWith(neighbour.name() + "/"))
          .allMatch(
              line ->
                  filters.get(holders.get(filters.indexOf(line.filter()))).covers(line.filter()));
    }
  }
}
