package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** The fields of the internal records. They are stored, so their layout is a format. */
final class Wire {
  private static final int USUAL_HEAD = 64;

  private Wire() {}

  static byte[] bytes(@Nullable Bytes largest, Consumer<ByteArrayDataOutput> fields) {
    ByteArrayDataOutput out =
        ByteStreams.newDataOutput(USUAL_HEAD + (largest == null ? 0 : largest.get().length));
    fields.accept(out);
    return out.toByteArray();
  }

  static void write(ByteArrayDataOutput out, @Nullable Bytes value) {
    out.writeInt(value == null ? -1 : value.get().length);
    if (value != null) {
      out.write(value.get());
    }
  }

  static void write(ByteArrayDataOutput out, String text) {
    write(out, Bytes.wrap(text.getBytes(UTF_8)));
  }

  static void write(ByteArrayDataOutput out, ImmutableIntArray shards) {
    out.writeShort(shards.length());
    shards.forEach(out::writeShort);
  }

  static @Nullable Bytes readBytesOrNull(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0) {
      return null;
    }
    byte[] value = new byte[length];
    in.get(value);
    return Bytes.wrap(value);
  }

  static Bytes readBytes(ByteBuffer in) {
    return requireNonNull(readBytesOrNull(in));
  }

  static String readText(ByteBuffer in) {
    return new String(readBytes(in).get(), UTF_8);
  }

  static ImmutableIntArray readShards(ByteBuffer in) {
    int[] shards = new int[in.getShort()];
    Arrays.setAll(shards, unused -> in.getShort());
    return ImmutableIntArray.copyOf(shards);
  }
}
