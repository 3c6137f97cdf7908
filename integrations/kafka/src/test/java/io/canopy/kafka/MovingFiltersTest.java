package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.JsonEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MovingFiltersTest {
  private static final ShardLayout LAYOUT = new ShardLayout("t", 4, 2);
  private static final int TENANTS = 6;

  private static String selector(Random random) {
    return switch (random.nextInt(12)) {
      case 0 -> null;
      case 1 -> "t =";
      case 2, 3, 4 -> "x > " + random.nextInt(3);
      default ->
          "t IN (%s, %s) AND x > %s"
              .formatted(random.nextInt(TENANTS), random.nextInt(TENANTS), random.nextInt(3));
    };
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  /** An event, and the first request that may be in force for it. */
  private record Published(String text, int answered) {}

  @ParameterizedTest
  @MethodSource("seeds")
  void anEventArrivesOnceIfAllFiltersOfItsTimeWantItAndNeverTwice(int seed) {
    Random random = new Random(seed);
    SimulatedCluster cluster = new SimulatedCluster(LAYOUT, random);
    List<Filter> inForce = new ArrayList<>(List.of(Filter.parse("FALSE")));
    List<Published> events = new ArrayList<>();
    for (int round = 0; round < 30; round++) {
      for (int burst = random.nextInt(4) == 0 ? 4 : 1; burst > 0; burst--) {
        String selector = selector(random);
        cluster.subscribe("s", selector);
        inForce.add(
            "t =".equals(selector)
                ? Iterables.getLast(inForce)
                : Filter.parse(selector == null ? "FALSE" : selector));
      }
      while (cluster.receipts.size() < inForce.size() - 1) {
        if (random.nextInt(25) == 0) {
          String text =
              "{\"n\": %s, \"t\": [%s, %s], \"x\": %s}"
                  .formatted(
                      events.size(),
                      random.nextInt(TENANTS),
                      random.nextInt(TENANTS),
                      random.nextInt(9));
          events.add(new Published(text, cluster.receipts.size()));
          cluster.publish(text);
        }
        assertThat(cluster.step()).as("a receipt is due").isTrue();
      }
      while (cluster.step()) {}
      check(events, inForce, cluster);
      cluster.matches.clear();
      events.clear();
    }

    assertThat(cluster.receipts)
        .extracting(receipt -> JsonEvents.all().read(receipt.value()).values("offset").get(0))
        .isEqualTo(LongStream.range(0, inForce.size() - 1).boxed().toList());
    assertThat(cluster.backlog()).isZero();
  }

  private static void check(
      List<Published> events, List<Filter> inForce, SimulatedCluster cluster) {
    List<String> arrived =
        cluster.matches.stream().map(match -> new String(match.value(), UTF_8)).toList();
    assertThat(arrived).doesNotHaveDuplicates();
    for (Published event : events) {
      Notification read = JsonEvents.all().read(event.text());
      List<Filter> possible = inForce.subList(event.answered(), inForce.size());
      if (possible.stream().allMatch(filter -> filter.matches(read))) {
        assertThat(arrived).as("%s", possible).contains(event.text());
      } else if (possible.stream().noneMatch(filter -> filter.matches(read))) {
        assertThat(arrived).as("%s", possible).doesNotContain(event.text());
      }
    }
  }
}
