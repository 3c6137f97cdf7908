package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;

/**
 * What is asked of a cluster before routing starts. Each fault is an {@link IllegalStateException}.
 */
final class ClusterSurvey implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int USUAL_REQUEST_SIZE = 1 << 20;

  private final StreamsConfig config;
  private final String client;
  private final Admin admin;

  /** Its ending lets Kafka's tool for resetting an application delete it with the others. */
  private final TopicPartition layouts;

  ClusterSurvey(StreamsConfig config) {
    String application = config.getString(StreamsConfig.APPLICATION_ID_CONFIG);
    this.config = config;
    this.client = application + "-canopy-survey";
    this.layouts = new TopicPartition(application + "-canopy-layout-changelog", 0);
    Map<String, Object> settings = new HashMap<>(config.getAdminConfigs(client));
    settings.put("default.api.timeout.ms", (int) PATIENCE.toMillis());
    settings.put("request.timeout.ms", (int) PATIENCE.toMillis());
    this.admin = Admin.create(settings);
  }

  /** Returns how many partitions a topic has, if it is there. */
  OptionalInt partitions(String topic) {
    return await(
            admin.describeTopics(List.of(topic)).allTopicNames(),
            UnknownTopicOrPartitionException.class)
        .map(found -> OptionalInt.of(requireNonNull(found.get(topic)).partitions().size()))
        .orElse(OptionalInt.empty());
  }

  /** Returns the size of the largest record that can be written to all of some topics. */
  int largestRecord(List<String> topics) {
    List<ConfigResource> asked =
        topics.stream().map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic)).toList();
    Stream<Object> ofTopics =
        await(admin.describeConfigs(asked).all(), UnknownTopicOrPartitionException.class)
            .orElseThrow()
            .values()
            .stream()
            .map(settings -> settings.get("max.message.bytes").value());
    Object ofProducer =
        config.getProducerConfigs(client).getOrDefault("max.request.size", USUAL_REQUEST_SIZE);
    Object ofNewTopics =
        config.originals().getOrDefault("topic.max.message.bytes", Integer.MAX_VALUE);
    return Stream.concat(ofTopics, Stream.of(ofProducer, ofNewTopics))
        .mapToInt(size -> Integer.parseInt(size.toString().strip()))
        .min()
        .orElseThrow();
  }

  /**
   * Returns the topic that holds the layout. It is made as Streams makes its own, and sized as they
   * are.
   */
  String layoutTopic() {
    Map<String, String> settings =
        new HashMap<>(
            Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1"));
    Optional.ofNullable(config.originals().get("topic.max.message.bytes"))
        .ifPresent(size -> settings.put("max.message.bytes", size.toString()));
    int copies = config.getInt(StreamsConfig.REPLICATION_FACTOR_CONFIG);
    NewTopic topic =
        new NewTopic(layouts.topic(), Optional.of(1), Optional.of((short) copies))
            .configs(settings);
    await(admin.createTopics(List.of(topic)).all(), TopicExistsException.class);
    return layouts.topic();
  }

  /** Returns the application's layout, which is the first that any instance has proposed. */
  ShardLayout agreeOn(ShardLayout proposal) {
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            config.getRestoreConsumerConfigs(client),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      consumer.assign(List.of(layouts));
      if (consumer.endOffsets(List.of(layouts), PATIENCE).getOrDefault(layouts, 0L) == 0) {
        try (KafkaProducer<byte[], byte[]> producer =
            new KafkaProducer<>(
                config.getProducerConfigs(client),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
          await(
              producer.send(new ProducerRecord<>(layouts.topic(), proposal.encode())),
              TopicExistsException.class);
        }
      }
      consumer.seekToBeginning(List.of(layouts));
      List<ConsumerRecord<byte[], byte[]>> found = consumer.poll(PATIENCE).records(layouts);
      checkState(!found.isEmpty(), "the topic %s could not be read", layouts.topic());
      return ShardLayout.decode(found.get(0).value());
    }
  }

  /** Returns an answer, or none if it is the one failure that is expected. */
  private <T> Optional<T> await(Future<T> answer, Class<? extends KafkaException> expected) {
    try {
      return Optional.ofNullable(Uninterruptibles.getUninterruptibly(answer));
    } catch (ExecutionException failure) {
      Throwable cause = requireNonNull(failure.getCause());
      if (expected.isInstance(cause)) {
        return Optional.empty();
      }
      String servers = String.join(",", config.getList(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG));
      throw new IllegalStateException(
          cause instanceof org.apache.kafka.common.errors.TimeoutException
              ? "no Kafka broker at %s answered within %s seconds; check the address and security.protocol"
                  .formatted(servers, PATIENCE.toSeconds())
              : "Kafka at %s refused: %s".formatted(servers, cause.getMessage()),
          cause);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
