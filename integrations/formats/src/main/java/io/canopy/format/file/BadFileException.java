package io.canopy.format.file;

import java.io.IOException;

/** A fault past which no more of a file can be read. */
public final class BadFileException extends IOException {
  public final Fault fault;

  public BadFileException(Fault fault) {
    super(fault.reason());
    this.fault = fault;
  }

  public BadFileException(long line, String reason) {
    this(Fault.onLine(line, reason));
  }
}
