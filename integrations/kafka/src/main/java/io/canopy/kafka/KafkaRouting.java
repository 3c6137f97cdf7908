package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * Matches the events of one topic against the subscriptions of another, as part of a Kafka Streams
 * application. Filters are sharded over its instances, and kept in its changelogs. Immutable.
 *
 * <pre>{@code
 * KafkaRouting.builder()
 *     .subscriptions("subscriptions").events("events").matches("matches").receipts("receipts")
 *     .shardBy("tenant")
 *     .build()
 *     .addTo(streamsBuilder, properties);
 * }</pre>
 */
public final class KafkaRouting {
  /** Room in a record for a name, a reason or a list of shards, and for Kafka's own fields. */
  private static final int OVERHEAD = 8192;

  private static final int USUAL_RECORD_SIZE = 1 << 20;

  private final RoutingTopics topics;
  private final String attribute;
  private final @Nullable Integer shards;
  private final @Nullable Integer spread;
  private final @Nullable Deserializer<?> deserializer;

  private KafkaRouting(Builder builder, RoutingTopics topics) {
    this.topics = topics;
    this.attribute = builder.attribute;
    this.shards = builder.shards;
    this.spread = builder.spread;
    this.deserializer = builder.deserializer;
  }

  /** Returns a builder, which needs all topics but that of rejects. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Checks the cluster, and adds the routing to a topology. An application can have one. The first
   * call for an application id stores how filters are sharded.
   *
   * @param properties those that the application is then run with. Unless they name a {@code
   *     processing.guarantee}, this sets it to {@code exactly_once_v2}.
   * @throws IllegalStateException if no broker answers, a topic is missing, or the application's
   *     filters are sharded in another way
   */
  public void addTo(StreamsBuilder builder, Properties properties) {
    properties.putIfAbsent(
        StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    StreamsConfig config = new StreamsConfig(properties);
    String application = config.getString(StreamsConfig.APPLICATION_ID_CONFIG);
    checkState(
        "earliest"
            .equals(
                config
                    .getMainConsumerConfigs(application, application, 0)
                    .get("auto.offset.reset")),
        "auto.offset.reset must be earliest, or an event that follows a receipt could be skipped");
    try (ClusterSurvey cluster = new ClusterSurvey(config)) {
      List<String> missing =
          topics.all().stream().filter(topic -> cluster.partitions(topic).isEmpty()).toList();
      checkState(
          missing.isEmpty(),
          "Kafka has no topic %s; create it first",
          String.join(", no topic ", missing));
      int largest =
          cluster.largestRecord(
              Lists.asList(cluster.layoutTopic(), topics.outputs().toArray(String[]::new)));
      checkState(
          largest > 2 * OVERHEAD,
          "max.message.bytes and max.request.size must be above %s",
          2 * OVERHEAD);
      new RoutingTopology(
              application, topics, layout(cluster, application), largest - OVERHEAD, deserializer)
          .addTo(builder);
    }
  }

  /**
   * Adds the routing to a topology for a {@code TopologyTestDriver}, with no cluster. As that has
   * one partition, all filters are in one shard.
   */
  public void addToTest(StreamsBuilder builder, String applicationId) {
    new RoutingTopology(
            applicationId,
            topics,
            new ShardLayout("", 0, 1),
            USUAL_RECORD_SIZE - OVERHEAD,
            deserializer)
        .addTo(builder);
  }

  private ShardLayout layout(ClusterSurvey cluster, String application) {
    int usual =
        Math.min(cluster.partitions(topics.events()).orElseThrow(), ShardLayout.MOST_SHARDS);
    ShardLayout stored = cluster.agreeOn(layoutOr(usual, 1));
    ShardLayout asked = layoutOr(stored.keyed() > 0 ? stored.keyed() : usual, stored.spread());
    checkState(
        asked.equals(stored),
        "the application %s has %s, so with %s its filters would be misplaced; to change that, start another application id",
        application,
        stored,
        asked);
    for (String topic : RoutingTopology.internalTopics(application)) {
      int partitions = cluster.partitions(topic).orElse(stored.count());
      checkState(
          partitions == stored.count(),
          "the topic %s has %s partitions in place of %s, so filters would be misplaced; start another application id",
          topic,
          partitions,
          stored.count());
    }
    return stored;
  }

  private ShardLayout layoutOr(int usualShards, int usualSpread) {
    int keyed = attribute.isEmpty() ? 0 : Objects.requireNonNullElse(shards, usualShards);
    return new ShardLayout(attribute, keyed, Objects.requireNonNullElse(spread, usualSpread));
  }

  /**
   * The settings of a routing. Each method throws {@link IllegalArgumentException} for a bad value.
   */
  public static final class Builder {
    private @Nullable String subscriptions;
    private @Nullable String events;
    private @Nullable String matches;
    private @Nullable String receipts;
    private @Nullable String rejects;
    private String attribute = "";
    private @Nullable Integer shards;
    private @Nullable Integer spread;
    private @Nullable Deserializer<?> deserializer;

    private Builder() {}

    /** Names the topic whose keys are names, and whose values are selectors or tombstones. */
    public Builder subscriptions(String topic) {
      subscriptions = requireNonNull(topic);
      return this;
    }

    /** Names the topic of events. */
    public Builder events(String topic) {
      events = requireNonNull(topic);
      return this;
    }

    /**
     * Names the topic of events, whose values a deserializer makes into objects that {@link
     * io.canopy.filter.Notification#from} takes. The threads of Streams share it, and it must read
     * the same bytes alike each time. An event for which it throws is rejected, unless the
     * exception is a {@link RetriableException}.
     */
    public Builder events(String topic, Deserializer<?> values) {
      deserializer = requireNonNull(values);
      return events(topic);
    }

    /** Names the topic that gets each matching event, under the subscription's name. */
    public Builder matches(String topic) {
      matches = requireNonNull(topic);
      return this;
    }

    /** Names the topic that gets an answer to each record of the subscribers. */
    public Builder receipts(String topic) {
      receipts = requireNonNull(topic);
      return this;
    }

    /**
     * Names the topic that gets the events that cannot be read. Without one they are only counted.
     */
    public Builder rejects(String topic) {
      rejects = requireNonNull(topic);
      return this;
    }

    /**
     * Keeps each filter that requires values of an attribute only in the shards of those values.
     */
    public Builder shardBy(String name) {
      checkArgument(!name.isBlank(), "the attribute to shard by has no name");
      attribute = name;
      return this;
    }

    /**
     * Sets the number of those shards. By default there is one for each partition that the events
     * first had.
     */
    public Builder shards(int count) {
      checkArgument(
          count >= 1 && count <= ShardLayout.MOST_SHARDS,
          "the number of shards must be from 1 to %s",
          ShardLayout.MOST_SHARDS);
      shards = count;
      return this;
    }

    /**
     * Sets how many shards hold all other filters. Each sees every event. The default is 1, and
     * with 0 such filters are refused.
     */
    public Builder spread(int count) {
      checkArgument(
          count >= 0 && count <= ShardLayout.MOST_SHARDS,
          "the spread must be from 0 to %s",
          ShardLayout.MOST_SHARDS);
      spread = count;
      return this;
    }

    /** Returns the routing. */
    public KafkaRouting build() {
      RoutingTopics topics =
          new RoutingTopics(
              named(subscriptions, "subscriptions"),
              named(events, "events"),
              named(matches, "matches"),
              named(receipts, "receipts"),
              rejects);
      checkArgument(
          Set.copyOf(topics.all()).size() == topics.all().size(),
          "one topic cannot serve two ends: %s",
          topics.all());
      checkArgument(
          !attribute.isEmpty() || (shards == null && !Objects.equals(spread, 0)),
          "a number of shards, or a spread of 0, needs an attribute to shard by");
      return new KafkaRouting(this, topics);
    }

    private static String named(@Nullable String topic, String use) {
      if (topic == null) {
        throw new IllegalArgumentException("no topic is named for the " + use);
      }
      return topic;
    }
  }
}
