package io.canopy.kafka;

import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** A filter's key in a shard's index. Two are equal if they have one name and one slot. */
final class Tenancy {
  /** The slot, and then the name. */
  private final byte[] key;

  /** All shards that hold the filter, or none if this is the only one. */
  private final ImmutableIntArray sharers;

  Tenancy(byte[] key, ImmutableIntArray shards) {
    this.key = key;
    this.sharers = shards.length() > 1 ? shards : ImmutableIntArray.of();
  }

  static Bytes key(Bytes name, int slot) {
    return Bytes.wrap(
        ByteBuffer.allocate(1 + name.get().length).put((byte) slot).put(name.get()).array());
  }

  byte[] name() {
    return Arrays.copyOfRange(key, 1, key.length);
  }

  /** Of the shards that have both the filter and an event, the first delivers. */
  boolean isDeliveredBy(int shard, ImmutableIntArray shardsOfEvent) {
    for (int i = 0; i < sharers.length() && sharers.get(i) < shard; i++) {
      if (shardsOfEvent.contains(sharers.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tenancy that && Arrays.equals(key, that.key);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(key);
  }
}
