package io.canopy.routing.index.node;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SketchesTest {
  private static final int ATTRIBUTES = 8;
  private static final List<String> CONDITIONS =
      List.of(
          "%s BETWEEN %d AND %2$d + 30", "%s >= %d", "%s NOT BETWEEN 20 AND %d", "%s IN (5, %d)");

  @Property(seed = "1", tries = 10)
  void aSketchRefusesNoEventThatMatchesAndMostThatDoNot(@ForAll long seed) {
    Random random = new Random(seed);
    Columns columns = new Columns();
    List<Item> items = Stream.generate(() -> item(random, columns)).limit(300).toList();
    Axes axes = new Axes(items, Sketches.BUCKETS);
    int matched = 0;
    int unmatched = 0;
    int refused = 0;
    for (int i = 0; i < 30; i++) {
      Notification event = event(random);
      try (Probe probe = Probe.open()) {
        probe.start(event, columns.bySlot(), columns.byBit());
        for (Item item : items) {
          boolean refuses = Sketches.refusals(Sketches.of(item, axes), axes.bucketsOf(probe)) != 0;
          boolean matches = item.entry().conjunction().matches(event);
          assertThat(matches && refuses).as("%s on %s", item.entry(), event).isFalse();
          matched += matches ? 1 : 0;
          unmatched += matches ? 0 : 1;
          refused += refuses ? 1 : 0;
        }
      }
    }
    assertThat(matched).isPositive();
    assertThat(refused).isGreaterThan(unmatched / 2);
  }

  private static Item item(Random random, Columns columns) {
    String selector =
        random
            .ints(0, ATTRIBUTES)
            .distinct()
            .limit(1 + random.nextInt(6))
            .mapToObj(
                name ->
                    CONDITIONS
                        .get(random.nextInt(CONDITIONS.size()))
                        .formatted("a" + name, random.nextInt(100)))
            .collect(joining(" AND "));
    Entry entry = new Entry(Filter.parse(selector).conjunctions().get(0), selector, 0);
    columns.count(entry.parts(), 1);
    return Item.of(entry, columns);
  }

  private static Notification event(Random random) {
    Map<String, Object> values = new HashMap<>();
    for (int name = 0; name < ATTRIBUTES; name++) {
      values.put("a" + name, random.nextInt(100));
    }
    values.put("a" + random.nextInt(ATTRIBUTES), random.nextBoolean() ? "text" : List.of(5, 95));
    values.remove("a" + random.nextInt(2 * ATTRIBUTES));
    return Notification.of(values);
  }
}
