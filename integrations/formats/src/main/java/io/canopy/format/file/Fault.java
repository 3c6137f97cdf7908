package io.canopy.format.file;

import io.canopy.filter.FilterException;

/** Something wrong or doubtful in a text, and its place. The API shows it as a {@code Problem}. */
public record Fault(long line, int column, String reason, String excerpt) {
  public static Fault onLine(long line, String reason) {
    return new Fault(line, 0, reason, "");
  }

  /** Returns the fault at an index into a text that starts on a given line. */
  public static Fault at(long firstLine, String text, int index, String reason) {
    FilterException place =
        new FilterException(text, Math.max(0, Math.min(index, text.length())), reason);
    return new Fault(firstLine + place.line() - 1, place.column(), reason, place.excerpt());
  }

  /**
   * Moves a fault in a record to its line in the file. The column is dropped, because a record may
   * start anywhere in its line.
   */
  public Fault inRecordOn(long firstLine) {
    return new Fault(firstLine + line - 1, 0, reason, excerpt);
  }
}
