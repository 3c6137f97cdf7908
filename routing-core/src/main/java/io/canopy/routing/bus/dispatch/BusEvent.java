package io.canopy.routing.bus.dispatch;

import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.value.Null;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An event on a bus, in the three forms that it may be asked for: a notification to match, a record
 * to handle, and <i>plain</i> values to send.
 *
 * <p>A plain value is null, an empty {@code Optional}, a {@code Boolean}, a {@code Long}, {@code
 * Double}, {@code Float}, {@code BigDecimal} or {@code BigInteger}, a {@code String}, untyped text,
 * or a {@code List} or a {@code Map} by name of such values. Unlike a notification's values they
 * lose nothing of a record, and they name no class.
 */
public final class BusEvent {
  private final String type;
  private final Notification notification;
  private final @Nullable Record record;
  private final @Nullable Map<String, ?> received;

  private BusEvent(
      String type,
      Notification notification,
      @Nullable Record record,
      @Nullable Map<String, ?> received) {
    this.type = type;
    this.notification = notification;
    this.record = record;
    this.received = received;
  }

  static BusEvent of(Record record) {
    RecordShape shape = RecordShape.of(record.getClass());
    return new BusEvent(shape.name(), shape.view(record), record, null);
  }

  static BusEvent of(String type, Notification notification) {
    return new BusEvent(TypeNames.check(type, "type name"), notification, null, null);
  }

  /** Returns the event that another process has sent as plain values. */
  public static BusEvent received(String type, Map<String, ?> plain) {
    return new BusEvent(type, Notification.of(plain), null, plain);
  }

  public String type() {
    return type;
  }

  public Notification notification() {
    return notification;
  }

  /** Returns about how many bytes it has. Fields that cannot be listed are not counted. */
  long size() {
    return EventSize.of(record != null ? record : Internals.fieldsOf(notification).lenient());
  }

  /** Throws {@link IllegalArgumentException} if the event's fields cannot be listed. */
  public void checkListed() {
    if (Internals.fieldsOf(notification).keys() == null) {
      throw new IllegalArgumentException(
          "a notification that a function backs cannot list its attributes; use Notification.of");
    }
  }

  /** Returns the fields as plain values. */
  public Map<String, ?> plain() {
    if (record != null) {
      return RecordShape.of(record.getClass()).toPlain(record, 1);
    }
    checkListed();
    return received != null ? received : plainObject(Internals.fieldsOf(notification));
  }

  /** Returns the event as a record of the subscriber's class, or throws if it does not fit. */
  <E extends Record> E as(Class<E> wanted) {
    return wanted.cast(
        wanted.isInstance(record) ? record : RecordShape.of(wanted).fromPlain(plain()));
  }

  private static Map<String, ?> plainObject(Fields fields) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    Collection<String> keys = Objects.requireNonNullElse(fields.keys(), Set.of());
    for (String key : keys) {
      Object content = fields.apply(key);
      if (content != null) {
        plain.put(key, plainContent(content));
      }
    }
    return plain;
  }

  private static @Nullable Object plainContent(Object content) {
    if (content instanceof ValueList list) {
      return list.elements().stream().map(BusEvent::plainContent).toList();
    } else if (content instanceof Fields object) {
      return plainObject(object);
    }
    return content == Null.VALUE ? null : content;
  }
}
