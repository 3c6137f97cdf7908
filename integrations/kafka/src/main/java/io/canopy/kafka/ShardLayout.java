package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Longs;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Untyped;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Which shards hold a filter, and which see an event. Stored filters lie where this put them, so
 * its hashes must never change.
 *
 * @param attribute whose values choose among the first {@code keyed} shards; empty if there are
 *     none
 * @param spread how many further shards hold the other filters, and see every event
 */
record ShardLayout(String attribute, int keyed, int spread) {
  static final int MOST_SHARDS = 500;

  /** A filter that would have more copies is spread, where it has one. */
  private static final int MOST_COPIES = 8;

  private static final int VERSION = 1;
  private static final HashFunction HASH = Hashing.murmur3_32_fixed();

  int count() {
    return keyed + spread;
  }

  /**
   * Returns the shards of a filter, in ascending order. One that can match nothing has none.
   *
   * @throws IllegalArgumentException if it would have to be spread, and no shard is for that
   */
  ImmutableIntArray shardsOf(Bytes name, Filter filter) {
    BitSet shards = keyedShardsOf(filter);
    if (shards != null && (shards.cardinality() <= MOST_COPIES || spread == 0)) {
      return ImmutableIntArray.copyOf(shards.stream());
    }
    checkArgument(spread > 0, "every filter must require values of %s, with = or IN", attribute);
    return ImmutableIntArray.of(keyed + partitionOf(name.get(), spread));
  }

  private @Nullable BitSet keyedShardsOf(Filter filter) {
    BitSet shards = new BitSet();
    for (Conjunction conjunction : filter.conjunctions()) {
      Optional<List<Object>> required =
          conjunction.attributeFilters().stream()
              .filter(each -> keyed > 0 && each.name().equals(attribute))
              .flatMap(each -> each.values().stream())
              // A time has many spellings, and events have it as text.
              .filter(values -> values.stream().noneMatch(Instant.class::isInstance))
              .findFirst();
      if (required.isEmpty()) {
        return null;
      }
      required.get().forEach(value -> shards.set(shardOf(value)));
    }
    return shards;
  }

  /** Returns the keyed shards in which a filter may want an event, in ascending order. */
  ImmutableIntArray keyedShardsOf(Notification event) {
    List<Object> values = keyed == 0 ? List.of() : event.values(attribute);
    if (values.size() == 1 && values.get(0) instanceof String text) {
      return ImmutableIntArray.of(shardOf(text));
    }
    BitSet shards = new BitSet();
    for (Object value : values) {
      shards.set(shardOf(value));
      if (value instanceof Untyped text) {
        Stream.of(Numbers.parse(text.toString()), text.asBoolean())
            .filter(Objects::nonNull)
            .forEach(reading -> shards.set(shardOf(reading)));
      }
    }
    return ImmutableIntArray.copyOf(shards.stream());
  }

  private int shardOf(Object value) {
    byte[] bytes =
        value instanceof Number number
            // The sum takes the sign off a zero.
            ? Longs.toByteArray(Double.doubleToLongBits(number.doubleValue() + 0.0))
            : value.toString().getBytes(UTF_8);
    return partitionOf(bytes, keyed);
  }

  static int partitionOf(byte[] key, int partitions) {
    return Math.floorMod(HASH.hashBytes(key).asInt(), partitions);
  }

  byte[] encode() {
    return Wire.bytes(
        null,
        out -> {
          out.writeInt(VERSION);
          Wire.write(out, attribute);
          out.writeInt(keyed);
          out.writeInt(spread);
        });
  }

  static ShardLayout decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int version = in.getInt();
    checkState(
        version == VERSION,
        "the application's topics are in format %s, which only a later release reads",
        version);
    return new ShardLayout(Wire.readText(in), in.getInt(), in.getInt());
  }

  @Override
  public String toString() {
    return (keyed == 0 ? "no attribute to shard by" : keyed + " shards by " + attribute)
        + " and "
        + spread
        + " spread";
  }
}
