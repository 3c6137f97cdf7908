package io.canopy.format;

import io.canopy.filter.Notification;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The events of one file or stream, as they arrive, in memory that does not grow with their number.
 * For one thread; the events themselves may be kept and shared.
 */
public interface EventReader extends Closeable {
  /**
   * Returns the next event, or null after the last.
   *
   * @throws EventException for a bad event, which the next call goes past
   * @throws IOException if no more can be read; a {@link FormatException} if the text is to blame
   */
  @Nullable Notification next() throws IOException;

  /** Returns the line, from 1, on which the event that was just returned starts. */
  long line();

  /** Returns the event that was just returned, as it was written. */
  String text();

  /** Returns the line that gives {@link #text} its meaning, if the format has one. */
  default Optional<String> header() {
    return Optional.empty();
  }

  /**
   * Returns the setting to try if these events lack what filters read, where one suggests itself.
   */
  default Optional<String> advice() {
    return Optional.empty();
  }
}
