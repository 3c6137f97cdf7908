package io.canopy.format;

import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.EventSource;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Opens what the events of a source wrap, holds them to a schema, and turns their faults into the
 * API's exceptions.
 *
 * @param opening may throw {@link BadRecordException}, with the line counted from the event's first
 */
record CheckedReader(EventSource source, UnaryOperator<Notification> opening, Schema schema)
    implements EventReader {
  @Override
  public @Nullable Notification next() throws IOException {
    try {
      Notification read = source.next();
      Notification event = read == null ? null : open(read);
      if (event != null && !schema.attributes().isEmpty()) {
        check(event);
      }
      return event;
    } catch (BadRecordException bad) {
      throw new EventException(bad.fault);
    } catch (BadFileException bad) {
      throw new FormatException(bad.fault);
    }
  }

  private Notification open(Notification event) {
    try {
      return opening.apply(event);
    } catch (BadRecordException bad) {
      throw new EventException(bad.fault.inRecordOn(line()));
    }
  }

  private void check(Notification event) {
    try {
      schema.check(event);
    } catch (IllegalArgumentException breach) {
      throw new EventException(line(), String.valueOf(breach.getMessage()));
    }
  }

  @Override
  public long line() {
    return source.line();
  }

  @Override
  public String text() {
    return source.text();
  }

  @Override
  public Optional<String> header() {
    return source.header();
  }

  @Override
  public Optional<String> advice() {
    return source.advice();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
