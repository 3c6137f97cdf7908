package io.canopy.kafka;

import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * A count among the metrics of Streams, as {@code NAME-total} and {@code NAME-rate} of each thread.
 */
final class RoutingCount {
  private RoutingCount() {}

  static Sensor of(ProcessorContext<?, ?> context, String name) {
    return context
        .metrics()
        .addRateTotalSensor("canopy", "routing", name, Sensor.RecordingLevel.INFO);
  }
}
