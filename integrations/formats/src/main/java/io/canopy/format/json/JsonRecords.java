package io.canopy.format.json;

import static io.canopy.format.file.ByteWindow.END;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.format.file.BadFileException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Setting;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks to the events in a JSON stream: the top-level values, the elements of a top-level array, or
 * the elements of the arrays at a path. What lies off the path is passed over unparsed.
 */
final class JsonRecords {
  private static final int MOST_SUGGESTIONS = 5;

  private final ByteWindow window;
  private final JsonScanner scanner;
  private final @Nullable String path;
  private final Deque<Level> open = new ArrayDeque<>();
  private final Set<String> otherArrays = new LinkedHashSet<>();
  private boolean foundPath;
  private boolean foundBareEvent;
  private long documentLine;
  private long line;

  /**
   * An open object or array around the events.
   *
   * @param walked the keys that lead to it, each with a dot after it
   */
  private record Level(char closer, String walked, boolean holdsEvents) {}

  JsonRecords(ByteWindow window, @Nullable String path, int maxDepth) {
    this.window = window;
    this.scanner = new JsonScanner(window, maxDepth);
    this.path = path;
  }

  /** Makes the next event, well formed or not, the window's record. False if there is none. */
  boolean advance() throws IOException {
    while (true) {
      window.begin();
      int next = scanner.skipSpace();
      line = window.line();
      Level level = open.peek();
      if (next == END) {
        checkEnd();
        return false;
      } else if (level == null) {
        if (!enterDocument(next)) {
          skipBareEvent(next);
          return true;
        }
      } else if (next == ',') {
        window.skip();
      } else if (next == level.closer()) {
        window.skip();
        open.pop();
      } else if (level.holdsEvents()) {
        if (!scanner.skipValue() && path != null && line == documentLine) {
          open.clear(); // A document on one line was cut short, and the next line starts another.
        }
        return true;
      } else {
        enterField(level.walked());
      }
    }
  }

  /** Returns the line on which the record starts. */
  long line() {
    return line;
  }

  private boolean enterDocument(int first) throws BadFileException {
    documentLine = line;
    if (path != null && first != '{') {
      throw new BadFileException(
          line, Setting.RECORDS + " needs an object here, with the array in it");
    } else if (path != null) {
      enter(new Level('}', "", false));
    } else if (first == '[' && !foundBareEvent) {
      enter(new Level(']', "", true));
    }
    return !open.isEmpty();
  }

  private void enter(Level level) {
    window.skip();
    open.push(level);
  }

  private void skipBareEvent(int first) throws IOException {
    foundBareEvent = true;
    if (first != '{' && first != '[') {
      window.begin();
      window.skipToEndOfLine();
    } else if (scanner.skipValue()) {
      scanner.skipLeftovers();
    }
  }

  private void enterField(String walked) throws IOException {
    require(window.peek() == '"' && scanner.skipValue() && !window.isPastLimit());
    String name = walked + JsonSyntax.unquote(new String(window.record(), UTF_8));
    require(scanner.skipSpace() == ':');
    window.skip();
    int first = scanner.skipSpace();
    if (first == '[' && name.equals(path)) {
      foundPath = true;
      enter(new Level(']', name, true));
    } else if (first == '{' && path != null && path.startsWith(name + ".")) {
      enter(new Level('}', name + ".", false));
    } else {
      if (first == '[' && otherArrays.size() < MOST_SUGGESTIONS) {
        otherArrays.add(name);
      }
      require(first != END && scanner.skipValue());
    }
  }

  private void require(boolean wellFormed) throws BadFileException {
    if (!wellFormed) {
      throw new BadFileException(line, "the JSON around the records is malformed");
    }
  }

  private void checkEnd() throws BadFileException {
    if (!open.isEmpty()) {
      throw new BadFileException(
          line, "the JSON is cut short: it lacks a closing " + open.element().closer());
    } else if (path != null && !foundPath && documentLine > 0) {
      String others =
          otherArrays.isEmpty() ? "" : "; there are arrays at " + String.join(", ", otherArrays);
      throw new BadFileException(
          documentLine, Setting.RECORDS + " finds no array at " + path + others);
    }
  }
}
