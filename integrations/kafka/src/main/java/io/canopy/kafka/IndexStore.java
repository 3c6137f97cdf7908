package io.canopy.kafka;

import com.google.common.primitives.ImmutableIntArray;
import io.canopy.filter.Filter;
import io.canopy.routing.FilterIndex;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.query.Position;
import org.apache.kafka.streams.query.PositionBound;
import org.apache.kafka.streams.query.Query;
import org.apache.kafka.streams.query.QueryConfig;
import org.apache.kafka.streams.query.QueryResult;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * A shard's filters, as a store of Streams that keeps only their index. Streams logs what is put,
 * and puts it back after a failure. It does so on a thread of its own and for standby replicas, so
 * no transaction waits for an index to be built, and a standby is ready at once.
 *
 * <p>It keeps no bytes, so it cannot be read as other stores are.
 */
final class IndexStore implements KeyValueStore<Bytes, byte[]> {
  static final String NAME = "canopy-filters";

  /** The last batch is loaded by a thread that may be in a transaction, so it must be quick. */
  private static final int BATCH = 20_000;

  private final Map<Tenancy, Filter> restored = new HashMap<>();
  private FilterIndex<Tenancy> index = FilterIndex.create();
  private boolean isOpen;

  /** The one way through the stores that Streams wraps around this. */
  private record IndexQuery() implements Query<FilterIndex<Tenancy>> {}

  static KeyValueBytesStoreSupplier supplier() {
    return new KeyValueBytesStoreSupplier() {
      @Override
      public String name() {
        return NAME;
      }

      @Override
      public KeyValueStore<Bytes, byte[]> get() {
        return new IndexStore();
      }

      @Override
      public String metricsScope() {
        return "in-memory";
      }
    };
  }

  static FilterIndex<Tenancy> indexBehind(StateStore wrapped) {
    return wrapped
        .query(new IndexQuery(), PositionBound.unbounded(), new QueryConfig(false))
        .getResult();
  }

  @Override
  @SuppressWarnings("unchecked") // The result type of an IndexQuery.
  public <R> QueryResult<R> query(Query<R> query, PositionBound bound, QueryConfig config) {
    if (!(query instanceof IndexQuery)) {
      return QueryResult.forUnknownQueryType(query, this);
    }
    load();
    return (QueryResult<R>) QueryResult.forResult(index);
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    context.register(root, this::restore);
    isOpen = true;
  }

  private void restore(byte[] key, byte @Nullable [] value) {
    // Removing first also frees the old key, which a map would keep in place of the new one.
    Tenancy old = new Tenancy(key, ImmutableIntArray.of());
    restored.remove(old);
    if (value == null) {
      index.remove(old);
      return;
    }
    PlacedFilter placed = PlacedFilter.read(ByteBuffer.wrap(value));
    restored.put(new Tenancy(key, placed.shards()), placed.filter());
    if (restored.size() >= BATCH) {
      load();
    }
  }

  private void load() {
    if (!restored.isEmpty()) {
      index.putAll(restored);
      restored.clear();
    }
  }

  @Override
  public void put(Bytes key, byte @Nullable [] value) {
    if (value == null) {
      index.remove(new Tenancy(key.get(), ImmutableIntArray.of()));
    } else {
      PlacedFilter placed = PlacedFilter.read(ByteBuffer.wrap(value));
      index.put(new Tenancy(key.get(), placed.shards()), placed.filter());
    }
  }

  @Override
  public void putAll(List<KeyValue<Bytes, byte[]>> entries) {
    entries.forEach(each -> put(each.key, each.value));
  }

  @Override
  public long approximateNumEntries() {
    return index.size();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Position getPosition() {
    return Position.emptyPosition();
  }

  @Override
  public boolean persistent() {
    return false;
  }

  @Override
  public boolean isOpen() {
    return isOpen;
  }

  @Override
  public void close() {
    isOpen = false;
    restored.clear();
    index = FilterIndex.create();
  }

  @Override
  public byte[] get(Bytes key) {
    throw unreadable();
  }

  @Override
  public byte[] putIfAbsent(Bytes key, byte[] value) {
    throw unreadable();
  }

  @Override
  public byte[] delete(Bytes key) {
    throw unreadable();
  }

  @Override
  public KeyValueIterator<Bytes, byte[]> range(Bytes from, Bytes to) {
    throw unreadable();
  }

  @Override
  public KeyValueIterator<Bytes, byte[]> all() {
    throw unreadable();
  }

  private static UnsupportedOperationException unreadable() {
    return new UnsupportedOperationException(NAME + " keeps an index, and no values");
  }
}
