package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Ascii;
import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** The value of a record in one of the two internal topics. Its first byte tells the kind. */
sealed interface Packet {
  byte[] encode();

  static Packet decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return switch (in.get()) {
      case 'e' ->
          new Copy(in.getInt(), in.getLong(), Wire.readShards(in), Wire.readBytesOrNull(in));
      case 'o' ->
          new Command(
              Wire.readBytes(in),
              in.getLong(),
              Deed.values()[in.get()],
              in.get(),
              PlacedFilter.read(in));
      case 'c' -> new Confirmation(in.getLong(), in.getShort());
      case 'r' ->
          new Request(
              Verdict.values()[in.get()],
              Wire.readText(in),
              in.getInt(),
              in.getLong(),
              PlacedFilter.read(in));
      default ->
          throw new IllegalStateException("an internal topic has a record of another program");
    };
  }

  /**
   * An event, on its way to a shard or, as the match of a moving filter, to the registry.
   *
   * @param partition with the offset, where it stands in the topic of events
   * @param shards all keyed shards that get it
   */
  record Copy(int partition, long offset, ImmutableIntArray shards, @Nullable Bytes value)
      implements Packet {
    byte @Nullable [] body() {
      return value == null ? null : value.get();
    }

    @Override
    public byte[] encode() {
      return Wire.bytes(
          value,
          out -> {
            out.writeByte('e');
            out.writeInt(partition);
            out.writeLong(offset);
            Wire.write(out, shards);
            Wire.write(out, value);
          });
    }
  }

  /** What a shard can be told to do for a subscription. The order of these is stored. */
  enum Deed {
    RELAY,
    PUT,
    DROP,
    DELIVER
  }

  /**
   * An order to a shard.
   *
   * @param serial comes back in the confirmation
   * @param slot 0 or 1: while it moves, a subscription has a filter in each
   */
  record Command(Bytes name, long serial, Deed deed, int slot, PlacedFilter filter)
      implements Packet {
    @Override
    @SuppressWarnings("EnumOrdinal") // Deed says so.
    public byte[] encode() {
      return Wire.bytes(
          null,
          out -> {
            out.writeByte('o');
            Wire.write(out, name);
            out.writeLong(serial);
            out.writeByte(deed.ordinal());
            out.writeByte(slot);
            filter.write(out);
          });
    }
  }

  /** A shard's word that it has carried out an order. */
  record Confirmation(long serial, int shard) implements Packet {
    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(11)
          .put((byte) 'c')
          .putLong(serial)
          .putShort((short) shard)
          .array();
    }
  }

  /** The state in a receipt. The order of these is stored. */
  enum Verdict {
    IN_FORCE,
    CANCELLED,
    REFUSED;

    String word() {
      return Ascii.toLowerCase(name()).replace('_', '-');
    }
  }

  /**
   * A subscriber's record, once it has been judged.
   *
   * @param partition with the offset, where it stands in the topic of subscriptions
   */
  record Request(Verdict verdict, String reason, int partition, long offset, PlacedFilter filter)
      implements Packet {
    byte[] receipt() {
      return JsonNodeFactory.instance
          .objectNode()
          .put("state", verdict.word())
          .put("reason", reason)
          .put("partition", partition)
          .put("offset", offset)
          .toString()
          .getBytes(UTF_8);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Verdict says so.
    public byte[] encode() {
      return Wire.bytes(
          null,
          out -> {
            out.writeByte('r');
            out.writeByte(verdict.ordinal());
            Wire.write(out, reason);
            out.writeInt(partition);
            out.writeLong(offset);
            filter.write(out);
          });
    }
  }
}
