package io.canopy.format.file;

import io.canopy.filter.Notification;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reader of one format. Its methods are those of the API's {@code EventReader}. */
public interface EventSource extends Closeable {
  /**
   * Returns the next event or null, or throws {@link BadRecordException} or {@link
   * BadFileException}.
   */
  @Nullable Notification next() throws IOException;

  long line();

  String text();

  default Optional<String> header() {
    return Optional.empty();
  }

  default Optional<String> advice() {
    return Optional.empty();
  }
}
