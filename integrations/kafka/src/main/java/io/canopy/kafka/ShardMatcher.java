package io.canopy.kafka;

import com.google.common.primitives.Ints;
import io.canopy.kafka.Packet.Command;
import io.canopy.kafka.Packet.Copy;
import io.canopy.routing.FilterIndex;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** One shard: carries out the registry's orders, and matches events against its filters. */
final class ShardMatcher extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  /** The names whose matches go through the registry, as {@link Move} tells. */
  static final String MOVING = "canopy-moving";

  private final Function<Set<String>, RecordReader> readers;

  @SuppressWarnings("NullAway.Init") // Streams calls init first.
  private Started started;

  private record Started(
      KeyValueStore<Bytes, byte[]> filters,
      KeyValueStore<Bytes, byte[]> moving,
      FilterIndex<Tenancy> index,
      RecordReader reader,
      Sensor matches) {}

  /** The keys of the store of moving names, which is too slow to ask for each match. */
  private final Set<Bytes> moving = new HashSet<>();

  ShardMatcher(Function<Set<String>, RecordReader> readers) {
    this.readers = readers;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    KeyValueStore<Bytes, byte[]> filters = context.getStateStore(IndexStore.NAME);
    FilterIndex<Tenancy> index = IndexStore.indexBehind(filters);
    started =
        new Started(
            filters,
            context.getStateStore(MOVING),
            index,
            readers.apply(index.attributes()),
            RoutingCount.of(context, "matches"));
    moving.clear();
    try (KeyValueIterator<Bytes, byte[]> all = started.moving.all()) {
      all.forEachRemaining(each -> moving.add(each.key));
    }
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    int shard = Ints.fromByteArray(record.key());
    Packet packet = Packet.decode(record.value());
    if (packet instanceof Command order) {
      carryOut(order);
      Outlet.REPLIES.send(
          context(), order.name().get(), new Packet.Confirmation(order.serial(), shard).encode());
    } else if (packet instanceof Copy copy && started.index.size() > 0) {
      match(shard, copy, record);
    }
  }

  private void carryOut(Command order) {
    Bytes key = Tenancy.key(order.name(), order.slot());
    switch (order.deed()) {
      case PUT -> started.filters.put(key, Wire.bytes(null, order.filter()::write));
      case DROP -> started.filters.put(key, null);
      case RELAY -> {
        started.moving.put(order.name(), new byte[0]);
        moving.add(order.name());
      }
      case DELIVER -> {
        started.moving.delete(order.name());
        moving.remove(order.name());
      }
    }
  }

  private void match(int shard, Copy copy, Record<byte[], byte[]> record) {
    int delivered = 0;
    for (Tenancy found : started.index.match(started.reader.read(copy.body(), record.headers()))) {
      if (!found.isDeliveredBy(shard, copy.shards())) {
        continue;
      }
      byte[] name = found.name();
      if (!moving.isEmpty() && moving.contains(Bytes.wrap(name))) {
        Outlet.REPLIES.send(context(), name, record.value(), record.timestamp(), record.headers());
      } else {
        Outlet.MATCHES.send(context(), name, copy.body(), record.timestamp(), record.headers());
        delivered++;
      }
    }
    if (delivered > 0) {
      started.matches.record(delivered);
    }
  }
}
