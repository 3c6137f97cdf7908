package io.canopy.bench.kafka;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import io.canopy.bench.workload.Workloads;
import io.canopy.sandbox.SandboxBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A broker in this JVM, with a producer and a way to wait for what is committed. */
final class KafkaRig implements AutoCloseable {
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

  private final SandboxBroker broker;
  private final KafkaProducer<String, String> producer;
  private final Map<String, KafkaConsumer<byte[], byte[]>> readers = new HashMap<>();
  private final int partitions;

  KafkaRig(int partitions, String... topics) {
    try {
      broker = new SandboxBroker(0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    this.partitions = partitions;
    broker.createTopics(List.of(topics), partitions);
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", address(), "batch.size", 1 << 17),
            new StringSerializer(),
            new StringSerializer());
  }

  String address() {
    return broker.address();
  }

  void write(String topic, Stream<Map.Entry<String, String>> records) {
    AtomicReference<@Nullable Exception> lost = new AtomicReference<>();
    records.forEach(
        record -> {
          var unused =
              producer.send(
                  new ProducerRecord<>(topic, record.getKey(), record.getValue()),
                  (place, failure) -> lost.compareAndSet(null, failure));
        });
    producer.flush();
    checkState(lost.get() == null, "a record was not written to %s: %s", topic, lost.get());
  }

  /** Subscribes the filters of {@code tenants}, and waits for their receipts. */
  void subscribe(int filters) {
    write(
        "subscriptions",
        Workloads.subscriptions("tenants", filters)
            .map(each -> Map.entry(each.name(), each.selector())));
    await("receipts", filters);
  }

  /** Waits for so many further records of a topic. */
  void await(String topic, long count) {
    await(topic, count, key -> true);
  }

  /** Waits for so many further records whose keys pass a test. */
  void await(String topic, long count, Predicate<byte[]> counts) {
    KafkaConsumer<byte[], byte[]> reader = readers.computeIfAbsent(topic, this::reader);
    Stopwatch silence = Stopwatch.createStarted();
    long seen = 0;
    while (seen < count) {
      for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(20))) {
        seen += counts.test(record.key()) ? 1 : 0;
        silence.reset().start();
      }
      checkState(
          silence.elapsed().compareTo(LONGEST_SILENCE) < 0, "%s of %s %s came", seen, count, topic);
    }
    checkState(seen == count, "%s %s came in place of %s", seen, topic, count);
  }

  private KafkaConsumer<byte[], byte[]> reader(String topic) {
    KafkaConsumer<byte[], byte[]> reader =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                address(),
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "max.poll.records",
                20_000),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
    reader.assign(
        IntStream.range(0, partitions).mapToObj(i -> new TopicPartition(topic, i)).toList());
    return reader;
  }

  @Override
  public void close() {
    readers.values().forEach(KafkaConsumer::close);
    producer.close();
    broker.close();
  }
}
