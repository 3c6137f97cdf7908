package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/**
 * Turns the caller's names or payloads into bytes for a {@linkplain SubscriptionTable#save
 * snapshot}, and back into equal ones.
 *
 * @param <T> what is turned into bytes
 */
public final class SnapshotCodec<T> {
  /** Texts, as UTF-8. */
  public static final SnapshotCodec<String> TEXT = ofText(text -> text, text -> text);

  final Function<T, byte[]> toBytes;
  final Function<byte[], T> fromBytes;

  private SnapshotCodec(Function<T, byte[]> toBytes, Function<byte[], T> fromBytes) {
    this.toBytes = requireNonNull(toBytes);
    this.fromBytes = requireNonNull(fromBytes);
  }

  /** Returns the codec of two functions, each of which undoes the other. */
  public static <T> SnapshotCodec<T> of(
      Function<T, byte[]> toBytes, Function<byte[], T> fromBytes) {
    return new SnapshotCodec<>(toBytes, fromBytes);
  }

  /** Returns the codec of what can be printed and parsed, such as a {@code UUID}. */
  public static <T> SnapshotCodec<T> ofText(Function<T, String> print, Function<String, T> parse) {
    return of(
        value -> print.apply(value).getBytes(StandardCharsets.UTF_8),
        bytes -> parse.apply(new String(bytes, StandardCharsets.UTF_8)));
  }
}
