package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import io.canopy.kafka.command.KafkaCommand;
import io.canopy.sandbox.SandboxBroker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class RealBrokerTest {
  private static SandboxBroker broker;

  @TempDir Path folder;

  @BeforeAll
  static void startBroker() throws IOException {
    broker = new SandboxBroker(0);
    broker.createTopics(List.of("s", "e", "m", "r"), 2);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  private static KafkaRouting.Builder routing() {
    return KafkaRouting.builder().subscriptions("s").events("e").matches("m").receipts("r");
  }

  private Properties properties(String application) {
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "application.id",
            application,
            "bootstrap.servers",
            broker.address(),
            "state.dir",
            folder.toString(),
            "heartbeat.interval.ms",
            200));
    return properties;
  }

  private KafkaStreams start() {
    Properties properties = properties("routing");
    StreamsBuilder builder = new StreamsBuilder();
    routing().shardBy("t").build().addTo(builder, properties);
    KafkaStreams streams = new KafkaStreams(builder.build(), properties);
    streams.start();
    return streams;
  }

  private static void leave(KafkaStreams streams) {
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }

  private static KafkaConsumer<String, String> reader(String topic) {
    KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                broker.address(),
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed"),
            new StringDeserializer(),
            new StringDeserializer());
    consumer.assign(List.of(new TopicPartition(topic, 0), new TopicPartition(topic, 1)));
    return consumer;
  }

  private static void send(
      KafkaProducer<String, String> producer, String topic, String key, String value) {
    Futures.getUnchecked(producer.send(new ProducerRecord<>(topic, key, value)));
  }

  private static List<String> take(KafkaConsumer<String, String> consumer, int count) {
    List<String> taken = new ArrayList<>();
    while (taken.size() < count) {
      consumer
          .poll(Duration.ofMillis(100))
          .forEach(record -> taken.add(record.key() + " " + record.value()));
    }
    return taken;
  }

  @Test
  void filtersMoveWithoutLossAndComeBackFromTheChangelog() {
    try (KafkaProducer<String, String> producer =
            new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.address()),
                new StringSerializer(),
                new StringSerializer());
        KafkaConsumer<String, String> receipts = reader("r");
        KafkaConsumer<String, String> matches = reader("m")) {
      KafkaStreams first = start();
      send(producer, "s", "moved", "t IN (1, 2, 3, 4)");
      send(producer, "s", "gone", "x >= 0");
      send(producer, "s", "gone", null);
      assertThat(take(receipts, 3)).noneMatch(receipt -> receipt.contains("refused"));

      List<String> owed = new ArrayList<>();
      send(producer, "s", "moved", "x >= 0");
      while (receipts.poll(Duration.ofMillis(2)).isEmpty()) {
        String event = "{\"t\": [1, 2, 3, 4], \"x\": " + owed.size() + "}";
        send(producer, "e", null, event);
        owed.add("moved " + event);
      }
      assertThat(take(matches, owed.size())).containsExactlyInAnyOrderElementsOf(owed);
      leave(first);

      send(producer, "e", null, "{\"x\": 7}");
      KafkaStreams second = start();
      assertThat(take(matches, 1)).containsExactly("moved {\"x\": 7}");
      leave(second);
      assertThat(matches.poll(Duration.ofMillis(300))).isEmpty();
    }
  }

  private void add(KafkaRouting.Builder routing) {
    routing.build().addTo(new StreamsBuilder(), properties("layout"));
  }

  @Test
  void aChangeThatWouldMisplaceFiltersIsRefused() {
    add(routing().shardBy("t").shards(5));
    add(routing().shardBy("t"));

    for (KafkaRouting.Builder other :
        List.of(
            routing(),
            routing().shardBy("u"),
            routing().shardBy("t").shards(6),
            routing().shardBy("t").spread(2))) {
      assertThatThrownBy(() -> add(other)).hasMessageContaining("has 5 shards by t and 1 spread");
    }
    broker.createTopics(List.of("layout-canopy-by-shard-repartition"), 7);
    assertThatThrownBy(() -> add(routing().shardBy("t")))
        .hasMessageContaining("7 partitions in place of 6");
  }

  @Test
  void aMissingTopicIsNamed() {
    assertThatThrownBy(() -> add(routing().rejects("absent")))
        .hasMessage("Kafka has no topic absent; create it first");
  }

  @Test
  void theCommandClosesCleanlyOnASignal() throws Exception {
    List<String> topics = List.of("subscriptions", "events", "matches", "receipts");
    broker.createTopics(topics, 1);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--class-path=" + System.getProperty("java.class.path"),
                KafkaCommand.class.getName(),
                "--bootstrap-server=" + broker.address(),
                "--state-dir=" + folder));
    topics.forEach(topic -> command.add("--" + topic + "=" + topic));
    Process instance = new ProcessBuilder(command).start();
    try (BufferedReader said = instance.errorReader(UTF_8)) {
      assertThat(said.lines().anyMatch("canopy: routing"::equals)).isTrue();
      instance.toHandle().destroy();

      assertThat(instance.waitFor()).isZero();
      assertThat(said.lines().toList())
          .anyMatch(line -> line.startsWith("canopy: closed; events 0"));
    } finally {
      instance.destroyForcibly();
    }
  }
}
