package io.canopy.format.csv;

import io.canopy.format.file.ByteWindow;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hands FastCSV the lines of a row one at a time. As it cannot read ahead, the window holds exactly
 * the row that it has parsed, and it asks for a second line only inside a quoted cell.
 *
 * <p>This adds what FastCSV lacks: the text of a row as it was written, a way back to the second
 * line of a row with a stray quote, and a way past a row that is too large to hold.
 */
final class CsvLines extends Reader {
  private final ByteWindow window;
  private UnaryOperator<String> edit = UnaryOperator.identity();
  private CharBuffer pending = CharBuffer.allocate(0);
  private ByteWindow.@Nullable Mark firstLineEnd;
  private boolean oddQuotes;

  /** Rows before this line are read a second time, and may not span lines, or time is quadratic. */
  private long rereadUntil;

  CsvLines(ByteWindow window) {
    this.window = window;
  }

  /** Starts on the window's new record, each of whose lines is edited before FastCSV gets it. */
  void startRow(UnaryOperator<String> edit) throws IOException {
    this.edit = edit;
    firstLineEnd = null;
    oddQuotes = false;
    takeLine();
  }

  boolean spansLines() {
    return firstLineEnd != null;
  }

  /** Ends a row that FastCSV refused after its first line, so that the others are read again. */
  void cutToFirstLine() {
    if (!window.isPastKeeping()) {
      rereadUntil = Math.max(rereadUntil, window.line());
      window.backTo(firstLineEnd);
    }
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (!pending.hasRemaining() && !window.isPastKeeping() && continueRow()) {
      takeLine();
    }
    int count = Math.min(length, pending.remaining());
    pending.get(into, offset, count);
    return count > 0 ? count : -1;
  }

  private void takeLine() throws IOException {
    ByteWindow.Mark start = window.mark();
    skipLine();
    // A row too large to hold ends at the first line break with an even number of quotes before it.
    while (window.isPastKeeping() && oddQuotes && continueRow()) {
      skipLine();
    }
    // Given a CR, FastCSV would wait for the next byte, so every line ends in LF.
    pending = CharBuffer.wrap(window.isPastKeeping() ? "" : edit.apply(window.since(start)) + "\n");
  }

  private void skipLine() throws IOException {
    while (window.skipTo('"', '"') == '"') {
      window.skip();
      oddQuotes = !oddQuotes;
    }
  }

  private boolean continueRow() throws IOException {
    if (window.peek() == ByteWindow.END || window.line() < rereadUntil) {
      return false;
    }
    firstLineEnd = firstLineEnd == null ? window.mark() : firstLineEnd;
    window.skipBreak();
    return true;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
