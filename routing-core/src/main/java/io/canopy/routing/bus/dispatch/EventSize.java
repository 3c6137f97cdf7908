package io.canopy.routing.bus.dispatch;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes of an event that has no encoded form, without copying it. */
final class EventSize {
  /** A number or a reference. A text also counts a byte for each character. */
  private static final int BYTES_OF_A_VALUE = Long.BYTES;

  private EventSize() {}

  /**
   * Returns about the size of a record, or of a notification's fields. It stops counting past the
   * most that a batch holds, so it also ends for a record that contains itself.
   */
  static long of(Object event) {
    List<@Nullable Object> pending = new ArrayList<>();
    pending.add(event);
    long bytes = 0;
    while (!pending.isEmpty() && bytes <= ThinnedStream.MOST_HELD_BYTES) {
      int others = pending.size() - 1;
      try {
        bytes += open(pending.remove(others), pending);
      } catch (RuntimeException unreadable) {
        // An accessor that throws is reported to the subscriptions that read its field.
      }
      bytes += (long) BYTES_OF_A_VALUE * (pending.size() - others);
    }
    return bytes;
  }

  /** Adds the parts of a value to a list, and returns the bytes that it has apart from those. */
  private static long open(@Nullable Object value, List<@Nullable Object> parts) {
    if (value == null || value instanceof Number) {
      return 0;
    } else if (value instanceof CharSequence text) {
      return text.length();
    } else if (value instanceof Fields object) {
      Collection<String> keys = object.keys();
      if (keys != null) {
        keys.forEach(key -> parts.add(object.apply(key)));
      }
    } else if (value instanceof ValueList list) {
      parts.addAll(list.elements());
    } else if (value instanceof Record) {
      RecordShape.of(value.getClass()).fields().forEach((name, f) -> parts.add(f.read(value)));
    } else if (value instanceof Collection<?> elements) {
      parts.addAll(elements);
    } else if (value instanceof Map<?, ?> map) {
      parts.addAll(map.keySet());
      parts.addAll(map.values());
    } else if (value instanceof Optional<?> optional) {
      optional.ifPresent(parts::add);
    } else if (value instanceof Object[] array) {
      parts.addAll(Arrays.asList(array));
    } else if (value.getClass().isArray()) {
      return (long) BYTES_OF_A_VALUE * Array.getLength(value);
    }
    return 0;
  }
}
