package io.canopy.routing.bus.dispatch;

import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.JavaValues;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.value.Null;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A record as filters read it. Nothing is copied unless they ask for more than single values. */
final class RecordFields implements Fields {
  private final RecordShape shape;
  private final Record record;
  private @Nullable Fields copy;

  RecordFields(RecordShape shape, Record record) {
    this.shape = shape;
    this.record = record;
  }

  @Override
  public @Nullable Object apply(String key) {
    RecordShape.Field field = shape.fields().get(key);
    if (field == null) {
      return null;
    } else if (field.shape() instanceof ScalarShape) {
      Object value = field.read(record);
      return value == null ? Null.VALUE : JavaValues.scalar(value);
    }
    return copy().apply(key);
  }

  /**
   * Copies the record only once, because {@link Fields#apply} must return the same list each time.
   */
  private synchronized Fields copy() {
    if (copy == null) {
      copy = Internals.fieldsOf(Notification.of(shape.toPlain(record, 1)));
    }
    return copy;
  }

  @Override
  public Collection<String> keys() {
    return shape.fields().keySet();
  }
}
