package io.canopy.bench.workload;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** MQTT subscriptions to the sensors of 3,000 sites, half of them with a condition on the value. */
final class Telemetry implements Distribution {
  private static final int LINES = 20;
  private static final int MACHINES = 50;
  private static final List<String> SENSORS =
      List.of("heat", "damp", "load", "door", "charge", "signal");

  private final Weights sites = Weights.zipf(3000, 0.6);

  private List<String> topic(Random random) {
    return Lists.newArrayList(
        "works",
        "s" + sites.draw(random),
        "l" + random.nextInt(LINES),
        "m" + random.nextInt(MACHINES),
        Draws.oneOf(random, SENSORS));
  }

  @Override
  public List<Criterion> filter(Random random) {
    List<String> levels = topic(random);
    int percentile = random.nextInt(100);
    if (percentile < 15) {
      levels.subList(percentile < 5 ? 3 : 4, levels.size()).clear();
      levels.add("#");
    } else if (percentile < 62) {
      levels.set(percentile < 17 ? 1 : Draws.oneOf(random, List.of(2, 3, 3, 4)), "+");
    }
    Criterion topic = Criterion.topic("topic", String.join("/", levels));
    return random.nextBoolean()
        ? List.of(topic)
        : List.of(topic, Criterion.compare("value", ">", random.nextInt(100)));
  }

  @Override
  public Map<String, Object> event(Random random) {
    return ImmutableMap.of("topic", String.join("/", topic(random)), "value", random.nextInt(100));
  }
}
