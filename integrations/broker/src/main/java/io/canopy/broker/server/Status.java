package io.canopy.broker.server;

import static java.util.Comparator.comparingLong;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.canopy.broker.metric.Metric;
import io.canopy.broker.queue.ConnectionOutbox;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Event;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Publishes a router's status, with the rates since the last time. For one thread. */
final class Status {
  private static final JsonFactory JSON = new JsonFactory();

  /** Only the fullest queues are listed, so a status stays small with many clients. */
  private static final int MOST_QUEUES = 100;

  private static final List<Metric> RATES =
      List.of(Metric.RECEIVED, Metric.DELIVERED, Metric.FORWARDED, Metric.DROPPED);

  private record Depth(Connection connection, long bytes) {}

  private final Server server;
  private final long start = System.nanoTime();
  private Map<String, Long> earlier = Map.of();
  private long last = start;

  Status(Server server) {
    this.server = server;
  }

  void publish() {
    long now = System.nanoTime();
    // One reading, so that each event is in the rates of exactly one status.
    Map<String, Long> counts = server.metrics.byLabel();
    if (server.topics.isWanted(Names.STATUS_TOPIC)) {
      Frame frame =
          new Frame("SEND")
              .with("destination", Names.STATUS_TOPIC)
              .with("content-type", "application/json")
              .withBody(print(counts, now));
      server.router.publish(new Event(frame), Throttle.NONE);
    }
    earlier = counts;
    last = now;
  }

  private byte[] print(Map<String, Long> counts, long now) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      json.writeStringField("router", server.id);
      json.writeNumberField("uptime_seconds", Math.round((now - start) / 1e9));
      json.writeStringField("filter", server.topics.filter().toString());
      for (Map.Entry<String, Long> count : counts.entrySet()) {
        json.writeNumberField(count.getKey(), count.getValue());
      }
      json.writeObjectFieldStart("rates");
      for (Metric metric : RATES) {
        String label = metric.label();
        long more = counts.getOrDefault(label, 0L) - earlier.getOrDefault(label, 0L);
        json.writeNumberField(label, Math.round(more * 1e9 / (now - last)));
      }
      json.writeEndObject();
      printQueues(json);
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toByteArray();
  }

  private void printQueues(JsonGenerator json) throws IOException {
    List<Depth> deepest =
        server.connections.stream()
            .map(connection -> new Depth(connection, connection.outbox.bytes()))
            .sorted(comparingLong(Depth::bytes).reversed())
            .limit(MOST_QUEUES)
            .toList();
    json.writeArrayFieldStart("queues");
    for (Depth depth : deepest) {
      ConnectionOutbox outbox = depth.connection().outbox;
      json.writeStartObject();
      json.writeStringField("peer", depth.connection().toString());
      json.writeNumberField("messages", outbox.messages());
      json.writeNumberField("bytes", depth.bytes());
      json.writeBooleanField("stalled", outbox.isStalled());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
