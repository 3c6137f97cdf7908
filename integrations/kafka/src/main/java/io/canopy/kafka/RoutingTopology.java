package io.canopy.kafka;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * Joins the processors, as this package's description draws them. The names here are parts of the
 * names of topics, so they must never change.
 *
 * @param mostBytes of an event or a selector
 */
record RoutingTopology(
    String applicationId,
    RoutingTopics topics,
    ShardLayout layout,
    int mostBytes,
    @Nullable Deserializer<?> deserializer) {
  private static final String BY_NAME = "canopy-by-name";
  private static final String BY_SHARD = "canopy-by-shard";

  @SuppressWarnings("removal") // Its successor is a default method, which a lambda cannot be.
  private static final StreamPartitioner<byte[], byte[]> TO_NAME =
      (topic, key, value, partitions) ->
          Optional.of(Set.of(ShardLayout.partitionOf(key, partitions)));

  @SuppressWarnings("removal")
  private static final StreamPartitioner<byte[], byte[]> TO_SHARD =
      (topic, key, value, partitions) -> Optional.of(Set.of(Ints.fromByteArray(key)));

  static List<String> internalTopics(String applicationId) {
    return List.of(topic(applicationId, BY_NAME), topic(applicationId, BY_SHARD));
  }

  /** The name that Streams documents for a topic that repartitions. */
  private static String topic(String applicationId, String name) {
    return applicationId + "-" + name + "-repartition";
  }

  void addTo(StreamsBuilder builder) {
    Stream.of(
            Stores.inMemoryKeyValueStore(Registry.NAMES),
            Stores.inMemoryKeyValueStore(Registry.BACKLOG),
            Stores.inMemoryKeyValueStore(ShardMatcher.MOVING),
            IndexStore.supplier())
        .forEach(
            store ->
                builder.addStateStore(
                    Stores.keyValueStoreBuilder(store, Serdes.Bytes(), Serdes.ByteArray())));
    addSubscriptions(builder);
    addEvents(builder);
  }

  private void addSubscriptions(StreamsBuilder builder) {
    KStream<byte[], byte[]> requests =
        source(builder, topics.subscriptions(), "canopy-subscriptions")
            .process(() -> new Intake(layout, mostBytes), Named.as("canopy-intake"));
    KStream<byte[], byte[]> registry =
        repartition(requests, Outlet.REQUESTS, BY_NAME, TO_NAME)
            .process(Registry::new, Named.as("canopy-registry"), Registry.NAMES, Registry.BACKLOG);
    // Orders and replies form a loop, which a stream can close only by the name of a topic.
    registry.to(
        topic(applicationId, BY_SHARD), sink(Outlet.ORDERS).withStreamPartitioner(TO_SHARD));
    registry.to(topics.receipts(), sink(Outlet.RECEIPTS));
    registry.to(topics.matches(), sink(Outlet.RELAYED_MATCHES));
  }

  private void addEvents(StreamsBuilder builder) {
    Function<Set<String>, RecordReader> readers =
        names -> new RecordReader(topics.events(), deserializer, names);
    String rejects = topics.rejects();
    KStream<byte[], byte[]> dealt =
        source(builder, topics.events(), "canopy-events")
            .process(
                () -> new EventDealer(layout, readers, mostBytes, rejects != null),
                Named.as("canopy-dealer"));
    if (rejects != null) {
      dealt.to(rejects, sink(Outlet.REJECTS));
    }
    KStream<byte[], byte[]> shards =
        repartition(dealt, Outlet.COPIES, BY_SHARD, TO_SHARD)
            .process(
                () -> new ShardMatcher(readers),
                Named.as("canopy-shard"),
                IndexStore.NAME,
                ShardMatcher.MOVING);
    shards.to(topic(applicationId, BY_NAME), sink(Outlet.REPLIES).withStreamPartitioner(TO_NAME));
    shards.to(topics.matches(), sink(Outlet.MATCHES));
  }

  private static KStream<byte[], byte[]> source(StreamsBuilder builder, String topic, String name) {
    return builder.stream(
        topic,
        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
            .withName(name)
            // By default, a record with no time would stop the application.
            .withTimestampExtractor(
                (record, latest) ->
                    record.timestamp() < 0 ? System.currentTimeMillis() : record.timestamp()));
  }

  private KStream<byte[], byte[]> repartition(
      KStream<byte[], byte[]> stream,
      Outlet outlet,
      String name,
      StreamPartitioner<byte[], byte[]> partitioner) {
    // The nodes of a repartition have no documented names, so one that has stands before them.
    return stream
        .mapValues(value -> value, Named.as(outlet.node))
        .repartition(
            Repartitioned.with(Serdes.ByteArray(), Serdes.ByteArray())
                .withName(name)
                .withNumberOfPartitions(layout.count())
                .withStreamPartitioner(partitioner));
  }

  private static Produced<byte[], byte[]> sink(Outlet outlet) {
    return Produced.with(Serdes.ByteArray(), Serdes.ByteArray()).withName(outlet.node);
  }
}
