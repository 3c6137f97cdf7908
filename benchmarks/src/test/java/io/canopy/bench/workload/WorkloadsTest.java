package io.canopy.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.canopy.bench.engine.Contender;
import io.canopy.bench.engine.Engine;
import org.junit.jupiter.api.Test;

class WorkloadsTest {
  @Test
  void aWorkloadIsTheSameEveryTime() {
    for (String name : Iterables.concat(Workloads.FOR_MERGING, Workloads.AWKWARD)) {
      assertThat(Workloads.named(name, 20, 5)).isEqualTo(Workloads.named(name, 20, 5));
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
