package io.canopy.nats.wire;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link EnvelopeOutput} writes. A length is refused if it exceeds the bytes that are
 * left.
 */
final class EnvelopeInput {
  private final ByteBuffer in;

  EnvelopeInput(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  char tag() {
    return (char) in.get();
  }

  int count() {
    return in.getInt();
  }

  long number() {
    return in.getLong();
  }

  /** Reads a count of things that follow. */
  int length() {
    int length = count();
    checkArgument(length >= 0 && length <= in.remaining(), "it has a length past its end");
    return length;
  }

  byte[] bytes() {
    byte[] bytes = new byte[length()];
    in.get(bytes);
    return bytes;
  }

  String text() {
    char encoding = tag();
    if (encoding == '8') {
      return new String(bytes(), UTF_8);
    }
    checkArgument(encoding == '6', "it has text in no known encoding");
    char[] units = new char[length()];
    for (int i = 0; i < units.length; i++) {
      units[i] = in.getChar();
    }
    return new String(units);
  }

  <T extends @Nullable Object> List<T> list(Supplier<T> reader) {
    List<T> elements = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      elements.add(reader.get());
    }
    return elements;
  }

  boolean isAtEnd() {
    return !in.hasRemaining();
  }
}
