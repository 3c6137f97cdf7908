package io.canopy.format.csv;

import static io.canopy.format.file.ByteWindow.END;

import io.canopy.filter.Limits;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Setting;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a table into rows. A quoted cell may span lines, but if its quote turns out to be a stray
 * one, the lines after the first are read again as rows of their own.
 */
final class CsvRows {
  private static final String STRAY_QUOTE =
      "a quoted cell does not end with its quote; a quote inside it is written twice, as \"\"";

  private final ByteWindow window;
  private final Limits limits;

  /**
   * Rows that start before this line are being read again, and may not span lines a second time.
   */
  private long rereadUntil;

  // Of the row at hand.
  private ByteWindow.@Nullable Mark firstLineEnd;
  private boolean padded;

  CsvRows(ByteWindow window, Limits limits) {
    this.window = window;
    this.limits = limits;
  }

  /** Passes all lines before this one, whatever they hold. */
  void skipToLine(long line) throws IOException {
    while (window.beginLine() && window.line() < line) {
      window.skipToEndOfLine();
    }
  }

  /** Returns the next row, or null. A cell starts after any of the given separators. */
  @Nullable CsvRow next(String separators) throws IOException {
    if (!window.beginLine()) {
      return null;
    }
    long line = window.line();
    firstLineEnd = null;
    padded = false;
    boolean wellQuoted = skipCells(separators);
    if (!wellQuoted) {
      window.skipToEndOfLine();
      rereadUntil = Math.max(rereadUntil, window.line());
      window.backTo(firstLineEnd);
    }
    if (window.isPastLimit()) {
      String repair = firstLineEnd == null ? "" : " or close the quote that opens on this line";
      return new CsvRow(
          line,
          "",
          false,
          BadRecordException.tooLarge(limits) + "; raise " + Setting.MAX_EVENT_SIZE + repair);
    }
    String text = window.text();
    return text == null
        ? new CsvRow(line, "", false, window.complaint())
        : new CsvRow(line, text, padded, wellQuoted ? "" : STRAY_QUOTE);
  }

  private boolean skipCells(String separators) throws IOException {
    while (true) {
      boolean spaced = skipSpaces(separators);
      if (window.peek() == '"') {
        if (!skipQuoted()) {
          return false;
        }
        padded |= skipSpaces(separators) || spaced;
        if (!endsCell(window.peek(), separators)) {
          return false;
        }
      }
      while (!endsCell(window.peek(), separators)) {
        window.skip();
      }
      if (window.peek() == END || ByteWindow.isBreak(window.peek())) {
        return true;
      }
      window.skip();
    }
  }

  private static boolean endsCell(int next, String separators) {
    return next == END || ByteWindow.isBreak(next) || separators.indexOf(next) >= 0;
  }

  private boolean skipSpaces(String separators) throws IOException {
    boolean any = false;
    while (window.peek() == ' ' && !separators.equals(" ")) {
      window.skip();
      any = true;
    }
    return any;
  }

  private boolean skipQuoted() throws IOException {
    window.skip();
    while (true) {
      int stop = window.skipTo('"', '"');
      if (stop == '"') {
        window.skip();
        if (window.peek() != '"') {
          return true;
        }
        window.skip();
      } else if (stop == END || window.line() < rereadUntil) {
        return false;
      } else {
        firstLineEnd = firstLineEnd == null ? window.mark() : firstLineEnd;
        window.skipBreak();
      }
    }
  }
}
