package io.canopy.format.json;

import static io.canopy.format.file.ByteWindow.END;

import io.canopy.format.file.ByteWindow;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds where JSON values end, by their brackets and quotes alone. Jackson cannot do this job: it
 * cannot go on after a syntax error, and one bad event must not cost the rest of the stream.
 *
 * <p>A value may span lines, so a line that was cut short shows only later: a string meets the end
 * of its line, the input ends, or a line opens an object where none can be. The scanner then goes
 * back to the first line that looked like a new event, which is one indented no deeper than the
 * broken value. So JSON lines lose one line, and the inner objects of a pretty-printed event are
 * never taken for events.
 */
final class JsonScanner {
  private final ByteWindow window;
  private final int maxDepth;

  /** The blanks at the start of the cursor's line. */
  private int indent;

  JsonScanner(ByteWindow window, int maxDepth) {
    this.window = window;
    this.maxDepth = maxDepth;
  }

  /** Passes white space, and peeks at what follows. */
  int skipSpace() throws IOException {
    boolean atLineStart = false;
    for (int next = window.peek(); ; next = window.peek()) {
      if (ByteWindow.isBreak(next)) {
        window.skipBreak();
        atLineStart = true;
        indent = 0;
      } else if (next == ' ' || next == '\t') {
        window.skip();
        indent += atLineStart ? 1 : 0;
      } else {
        return next;
      }
    }
  }

  /** Passes the value at the cursor as a new record, and tells whether it is closed. */
  boolean skipValue() throws IOException {
    window.begin();
    int first = window.peek();
    if (first == '{' || first == '[') {
      return skipBrackets();
    } else if (first == '"') {
      return skipString();
    }
    do {
      window.skip();
    } while (window.peek() != END && ",]}\r\n".indexOf(window.peek()) < 0);
    return true;
  }

  /** Adds the rest of the line to the record, unless it is blank or opens another value. */
  void skipLeftovers() throws IOException {
    ByteWindow.Mark end = window.mark();
    while (window.isReady() && (window.peek() == ' ' || window.peek() == '\t')) {
      window.skip();
    }
    int next = window.isReady() ? window.peek() : END;
    if (next == END || next == '{' || next == '[' || ByteWindow.isBreak(next)) {
      window.backTo(end);
    } else {
      window.skipToEndOfLine();
    }
  }

  private boolean skipString() throws IOException {
    window.skip();
    while (true) {
      int stop = window.skipTo('"', '\\');
      if (stop != '"' && stop != '\\') {
        return false;
      }
      window.skip();
      if (stop == '"') {
        return true;
      } else if (window.peek() == '"' || window.peek() == '\\') {
        window.skip();
      }
    }
  }

  private boolean skipBrackets() throws IOException {
    int ownIndent = indent;
    long firstLine = window.line();
    ByteWindow.Mark lineEnd = null;
    boolean pretty = false;
    long depth = 0;
    // A bit for each open bracket, the innermost lowest, set for an array. Past 64, any may be one.
    long arrays = 0;
    int previous = END;
    for (int next = window.peek(); next != END; next = window.peek()) {
      switch (next) {
        case ' ', '\t' -> {
          window.skip();
          continue;
        }
        case '\n', '\r' -> {
          pretty |= window.line() == firstLine && depth == 1 && previous == '{';
          ByteWindow.Mark here = window.mark();
          int opening = skipSpace();
          if (startsEvent(opening, ownIndent, pretty)) {
            lineEnd = lineEnd == null || window.isPastKeeping() ? here : lineEnd;
            boolean valueMayFollow =
                previous == ':' || previous == '[' || (previous == ',' && (arrays & 1) == 1);
            // The depth bounds how often a run of broken lines is scanned again.
            if ((opening == '{' && !valueMayFollow) || depth > maxDepth) {
              return broken(lineEnd);
            }
          }
          continue;
        }
        case '"' -> {
          if (!skipString()) {
            return broken(lineEnd != null ? lineEnd : skipToNextEvent(ownIndent, pretty));
          }
        }
        case '{', '[' -> {
          window.skip();
          depth++;
          arrays = (arrays << 1) | (next == '[' ? 1 : 0);
        }
        case '}', ']' -> {
          window.skip();
          arrays = (arrays >>> 1) | Long.MIN_VALUE;
          if (--depth == 0) {
            return true;
          }
        }
        default -> window.skip();
      }
      previous = next;
    }
    return broken(lineEnd);
  }

  private boolean startsEvent(int opening, int ownIndent, boolean pretty) {
    return indent <= ownIndent && (pretty ? opening == '{' : opening != '}' && opening != ']');
  }

  /** Returns the end of the last line before the next event. */
  private ByteWindow.Mark skipToNextEvent(int ownIndent, boolean pretty) throws IOException {
    while (true) {
      window.skipToEndOfLine();
      ByteWindow.Mark lineEnd = window.mark();
      int opening = skipSpace();
      if (opening == END || startsEvent(opening, ownIndent, pretty)) {
        return lineEnd;
      }
    }
  }

  private boolean broken(ByteWindow.@Nullable Mark end) {
    window.backTo(end);
    return false;
  }
}
