package io.canopy.kafka;

import java.util.Map;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.metrics.stats.CumulativeSum;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * A count among the metrics of Streams, as {@code NAME-total} of each thread. It has no rate beside
 * it, because keeping one costs about as much as a match.
 */
final class RoutingCount {
  private RoutingCount() {}

  static Sensor of(ProcessorContext<?, ?> context, String name) {
    String thread = Thread.currentThread().getName();
    Sensor sensor =
        context.metrics().addSensor("canopy." + thread + "." + name, Sensor.RecordingLevel.INFO);
    sensor.add(
        new MetricName(name + "-total", "stream-canopy-metrics", "", Map.of("thread-id", thread)),
        new CumulativeSum());
    return sensor;
  }
}
