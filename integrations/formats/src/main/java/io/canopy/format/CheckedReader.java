package io.canopy.format;

import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.EventSource;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the events of a source to a schema, and turns its faults into the API's exceptions. */
record CheckedReader(EventSource source, Schema schema) implements EventReader {
  @Override
  public @Nullable Notification next() throws IOException {
    try {
      Notification event = source.next();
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
  public void close() throws IOException {
    source.close();
  }
}
