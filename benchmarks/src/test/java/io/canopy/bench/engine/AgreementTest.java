package io.canopy.bench.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workload;
import io.canopy.bench.workload.Workloads;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgreementTest {
  private static final Duration AMPLE = Duration.ofHours(1);
  private static final List<String> SELECTIVE =
      List.of("targeting", "cloud", "hot", "tenants", "topics", "dense");

  static Stream<String> workloads() {
    return Stream.concat(Workloads.FOR_MATCHING.stream(), Workloads.AWKWARD.stream());
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void theIndexAgreesWithTheScan(String name) {
    assertAgreement(Contender.SCAN, name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"alerts", "geo", "targeting", "logs", "cloud", "tenants", "topics"})
  void eventRulerAgreesWithTheIndex(String name) {
    assertAgreement(Contender.RULER, name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"alerts", "geo", "targeting", "cloud"})
  void artemisAgreesWithTheIndex(String name) {
    assertAgreement(Contender.ARTEMIS, name);
  }

  @Test
  void theBitmapsAgreeWithTheScanAcrossTheirBlocks() {
    Workload dense = Workloads.named("dense", 20_000, 30);
    Engine bitmaps = Contender.BITMAPS.load(dense);
    Engine scan = Contender.SCAN.load(dense);
    for (Subscription leaving : dense.subscriptions().subList(0, 2000)) {
      bitmaps.remove(leaving);
      scan.remove(leaving);
    }

    Agreement agreement = Agreement.between(bitmaps, scan, dense.events(), AMPLE);

    assertThat(agreement.difference()).isEmpty();
    assertThat(agreement.matches()).isPositive();
  }

  @Test
  void theBitmapsAreLeftOutOfOtherWorkloads() {
    assertThatThrownBy(() -> Contender.BITMAPS.load(Workloads.named("sorted", 1, 1)))
        .isInstanceOf(LeftOutException.class);
  }

  @Test
  void artemisIsLeftOutOfAWorkloadWithNetworks() {
    assertThatThrownBy(() -> Contender.ARTEMIS.load(Workloads.named("logs", 100, 1)))
        .isInstanceOf(LeftOutException.class)
        .hasMessageContaining("<<=");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BITMAPS")
  void aRemovedFilterShowsAsADifference(Contender contender) {
    Workload chain = Workloads.named("chain", 20, 20);
    Engine engine = contender.load(chain);
    engine.remove(chain.subscriptions().get(0));

    Agreement agreement =
        Agreement.between(engine, Contender.SCAN.load(chain), chain.events(), AMPLE);

    assertThat(agreement.difference().orElseThrow()).endsWith("f0");
  }

  /** Few events match a small workload, so those that do are picked from many. */
  private static void assertAgreement(Contender contender, String name) {
    boolean smallEvents = !name.equals("lists") && !name.equals("wide");
    Workload workload =
        Workloads.named(name, SELECTIVE.contains(name) ? 500 : 100, smallEvents ? 4000 : 10);
    Engine index = Contender.CANOPY.load(workload);
    List<String> events =
        Stream.concat(
                workload.events().stream().limit(30),
                workload.events().stream().filter(event -> !index.match(event).isEmpty()).limit(30))
            .toList();

    Agreement agreement = Agreement.between(contender.load(workload), index, events, AMPLE);

    assertThat(agreement.difference()).isEmpty();
    assertThat(agreement.events()).isEqualTo(events.size());
    assertThat(agreement.matches()).isPositive();
  }
}
