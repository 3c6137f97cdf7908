package io.canopy.kafka;

import com.google.common.primitives.ImmutableIntArray;
import io.canopy.kafka.Packet.Request;
import java.nio.ByteBuffer;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** What the registry stores under a name: where its filter is, and any change that is under way. */
record Registration(ImmutableIntArray shards, int slot, @Nullable Underway underway) {
  static final Registration NONE = new Registration(ImmutableIntArray.of(), 0, null);

  /**
   * A request whose orders are not all confirmed.
   *
   * @param turn the offset at which the request reached the registry
   * @param step which of the move's deeds was last ordered
   * @param awaited the shards that have not confirmed that
   */
  record Underway(Request request, long turn, int step, long serial, ImmutableIntArray awaited) {
    Underway without(int shard) {
      return new Underway(
          request,
          turn,
          step,
          serial,
          ImmutableIntArray.copyOf(awaited.stream().filter(each -> each != shard)));
    }
  }

  Registration with(Underway change) {
    return new Registration(shards, slot, change);
  }

  /** Returns null if there is nothing to remember. */
  byte @Nullable [] encode() {
    Underway change = underway;
    if (change == null && shards.isEmpty()) {
      return null;
    }
    return Wire.bytes(
        null,
        out -> {
          Wire.write(out, shards);
          out.writeByte(slot);
          if (change != null) {
            Wire.write(out, Bytes.wrap(change.request.encode()));
            out.writeLong(change.turn);
            out.writeByte(change.step);
            out.writeLong(change.serial);
            Wire.write(out, change.awaited);
          }
        });
  }

  static Registration decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return NONE;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new Registration(
        Wire.readShards(in),
        in.get(),
        in.hasRemaining()
            ? new Underway(
                (Request) Packet.decode(Wire.readBytes(in).get()),
                in.getLong(),
                in.get(),
                in.getLong(),
                Wire.readShards(in))
            : null);
  }
}
