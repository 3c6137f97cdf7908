package io.canopy.format;

import io.canopy.format.file.Fault;

/**
 * Something wrong or doubtful in a text, and its place.
 *
 * @param line from 1
 * @param column in code points from 1, or 0 if only the line is known
 * @param reason the cause and, where it is plain, the repair
 * @param excerpt two lines, the text around the place and a caret under it, or else empty
 */
public record Problem(long line, int column, String reason, String excerpt) {
  static Problem of(Fault fault) {
    return new Problem(fault.line(), fault.column(), fault.reason(), fault.excerpt());
  }

  static Problem onLine(long line, String reason) {
    return new Problem(line, 0, reason, "");
  }

  /** Returns the problem at an index into a text that starts on a given line. */
  static Problem at(long firstLine, String text, int index, String reason) {
    return of(Fault.at(firstLine, text, index, reason));
  }

  /** Returns the place, the reason and any excerpt. */
  @Override
  public String toString() {
    return "line "
        + line
        + (column > 0 ? ", column " + column : "")
        + ": "
        + reason
        + (excerpt.isEmpty() ? "" : "\n" + excerpt);
  }
}
