package io.canopy.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Condition;
import io.canopy.filter.Filter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopicMergingTest {
  private static Filter topic(String pattern) {
    return Condition.attribute("t").likeTopic(pattern).toFilter();
  }

  @Test
  void patternsThatDifferInOneLevelMergeIntoAWildcardThere() {
    RoutingTable<String> table =
        RoutingTable.<String>builder().merging(Merging.imperfect(Budget.ofFilters(12))).build();
    table.connect("up", Role.PARENT);
    for (int i = 0; i < 36; i++) {
      table.subscribe("client", topic("plant/s" + i / 3 + "/l" + i % 3 + "/#"));
    }

    assertThat(table.forwarded("up"))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 12).mapToObj(site -> topic("plant/s" + site + "/+/#")).toList());
  }
}
