package io.canopy.bench.churn;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.bench.workload.Workloads;
import org.junit.jupiter.api.Test;

class ChurnLoadTest {
  @Test
  void aWantedEventThatIsNotPassedStopsTheRun() {
    ChurnLoad load = ChurnLoad.of(Workloads.named("chain", 20, 100));

    assertThatThrownBy(() -> load.checkNothingLost(load.filters(), load.filters().subList(10, 20)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("wanted events were not passed");
  }
}
