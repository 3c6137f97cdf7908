package io.canopy.format.file;

import java.io.IOException;

/** A fault past which no more of a file can be read. */
public final class BadFileException extends IOException {
  public final Fault fault;

  public BadFileException(long line, String reason) {
    super(reason);
    this.fault = Fault.onLine(line, reason);
  }
}
