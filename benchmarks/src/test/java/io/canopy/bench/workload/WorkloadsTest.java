package io.canopy.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.canopy.bench.engine.Contender;
import io.canopy.bench.engine.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadsTest {
  @Test
  void aWorkloadIsTheSameEveryTime() {
    for (String name : Iterables.concat(Workloads.FOR_MATCHING, Workloads.AWKWARD)) {
      assertThat(Workloads.named(name, 20, 5)).isEqualTo(Workloads.named(name, 20, 5));
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachEventOfAShapeMatchesItsFilter(FilterShape shape) {
    Workload workload = Workloads.named(shape.workload(), 30);
    Engine scan = Contender.SCAN.load(workload);
    boolean isList = shape == FilterShape.LIST_OF_100 || shape == FilterShape.LIST_OF_1000;

    assertThat(workload.events()).hasSize(isList ? 1 : 30);
    for (int n = 0; n < workload.events().size(); n++) {
      List<String> matches = scan.match(workload.events().get(n));
      if (isList) {
        assertThat(matches).containsExactly("f14", "f21");
      } else if (shape == FilterShape.ALL_BUT_MY_OWN) {
        assertThat(matches).hasSize(30);
      } else {
        assertThat(matches).containsExactly("f" + n);
      }
    }
  }

  @Test
  void broadEventsMatchATenthOfTheFilters() {
    Workload broad = Workloads.named("broad", 2000, 100);
    Engine index = Contender.CANOPY.load(broad);

    double mean =
        broad.events().stream()
            .mapToInt(event -> index.match(event).size())
            .average()
            .orElseThrow();

    assertThat(mean).isBetween(180.0, 220.0);
  }
}
