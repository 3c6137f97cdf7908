package io.canopy.routing.thin;

import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.Null;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one attribute of tuples, by the rules of selectors. An attribute with several values counts
 * as missing.
 */
final class Reading {
  private final Name name;

  Reading(String attribute) {
    this.name = Name.of(attribute);
  }

  /**
   * Returns the value as a number that is finite as a double, or null if it is none. A value that
   * is a number already is returned as it is, so reading it allocates nothing.
   */
  @Nullable Number number(Notification tuple) {
    return numberOf(value(tuple));
  }

  /** Returns the value as a finite number, or a date and time in milliseconds, or else null. */
  @Nullable Number time(Notification tuple) {
    Object value = value(tuple);
    Number number = numberOf(value);
    if (number == null && value != null && Line.TIME.read(value) instanceof Instant time) {
      return time.getEpochSecond() * 1e3 + time.getNano() / 1e6;
    }
    return number;
  }

  @Nullable String text(Notification tuple) {
    Object value = value(tuple);
    return value == null || value == Null.VALUE ? null : value.toString();
  }

  private @Nullable Object value(Notification tuple) {
    Fields fields = Internals.fieldsOf(tuple);
    Object value = name.read(fields);
    if (value != Name.SEVERAL) {
      return value;
    }
    List<Object> values = name.values(fields);
    return values.size() == 1 ? values.get(0) : null;
  }

  private static @Nullable Number numberOf(@Nullable Object value) {
    Object read = value == null || value instanceof Number ? value : Line.NUMBER.read(value);
    return read instanceof Number number && Double.isFinite(number.doubleValue()) ? number : null;
  }
}
