package io.canopy.format;

import com.fasterxml.jackson.core.JsonFactory;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.filter.internal.Internals;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.FileName;
import io.canopy.format.filterfile.CurlyQuotes;
import io.canopy.format.filterfile.FilterLine;
import io.canopy.format.filterfile.JsonFilterLine;
import io.canopy.format.filterfile.SelectorLine;
import io.canopy.format.json.JsonSyntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a filter file, which names and parses each line and places its mistakes. */
final class FilterFileReader {
  private static final Set<String> JSON_EXTENSIONS = Set.of("jsonl", "ndjson");
  private static final int MOST_BYTES_IN_AN_ESCAPE = 6;
  private static final int ROOM_FOR_A_NAME = 1 << 16;

  private final boolean isJson;
  private final JsonFactory json;
  private final Dialect dialect;
  private final Schema schema;
  private final Limits limits;
  private final FilterFiles.Listener listener;
  private final Map<String, Long> lineByName = new HashMap<>();

  FilterFileReader(
      FileName file, Dialect dialect, Schema schema, Limits limits, FilterFiles.Listener listener) {
    this.isJson = JSON_EXTENSIONS.contains(file.extension());
    this.json = JsonSyntax.factory(limits.maxDepth());
    this.dialect = dialect;
    this.schema = schema;
    this.limits = limits;
    this.listener = listener;
  }

  /** Returns the most bytes that a line can need for a filter within the limits. */
  static long longestLine(Limits limits) {
    return (long) MOST_BYTES_IN_AN_ESCAPE * limits.maxFilterLength() + ROOM_FOR_A_NAME;
  }

  static boolean saysSomething(String line) {
    return !line.isBlank() && !line.stripLeading().startsWith("#");
  }

  void readAll(ByteWindow window) throws IOException {
    while (window.beginLine()) {
      readLine(window);
    }
  }

  /** Reads the line that the window has begun, and returns its text if it has one. */
  @Nullable String readLine(ByteWindow window) throws IOException {
    long line = window.line();
    window.skipToEndOfLine();
    String text = window.isPastLimit() ? null : window.text();
    if (text == null) {
      String reason =
          window.isPastLimit()
              ? "the filter is longer than the limit of " + limits.maxFilterLength() + " characters"
              : window.complaint();
      listener.invalid(Long.toString(line), Problem.onLine(line, reason));
    } else if (saysSomething(text)) {
      read(line, isJson ? CurlyQuotes.straightenJson(text) : CurlyQuotes.straighten(text));
    }
    return text;
  }

  private void read(long line, String text) throws IOException {
    // No selector or query starts so, and patterns may come down a pipe, which has no extension.
    boolean looksLikeJson = dialect != Dialect.PATTERN && text.startsWith("{\"");
    boolean isJsonLine = isJson || looksLikeJson;
    FilterLine parts =
        isJsonLine
            ? JsonFilterLine.parse(line, text, json)
            : SelectorLine.parse(line, text, dialect == Dialect.TELESCOPE);
    String name = parts.name() != null ? parts.name() : Long.toString(line);
    Long earlier = lineByName.putIfAbsent(name, line);
    if (parts instanceof FilterLine.Malformed malformed) {
      listener.invalid(name, Problem.of(malformed.fault()));
    } else if (earlier != null) {
      String reason =
          "line %s already has the name %s; give each filter its own"
              .formatted(earlier, SelectorLine.printName(name));
      listener.invalid(name, Problem.at(line, text, 0, reason));
    } else if (parts instanceof FilterLine.Source source) {
      Dialect ofJsonLine = source.isPattern() ? Dialect.PATTERN : Dialect.SELECTOR;
      parse(line, text, name, source, isJsonLine ? ofJsonLine : dialect);
    }
  }

  private void parse(
      long line, String text, String name, FilterLine.Source source, Dialect notation) {
    String written =
        isJson && notation != Dialect.PATTERN
            ? CurlyQuotes.straighten(source.text())
            : source.text();
    Filter filter;
    List<FilterWarning> warnings = new ArrayList<>();
    try {
      filter = notation.parse(written, schema, limits, warnings::add);
    } catch (FilterException mistake) {
      int index = source.indexInLine().applyAsInt(Internals.offsetOf(mistake));
      listener.invalid(name, Problem.at(line, text, index, mistake.reason()));
      return;
    }
    listener.written(notation, written);
    listener.filter(line, new NamedFilter(name, filter));
    for (FilterWarning warning : warnings) {
      int index = source.indexInLine().applyAsInt(Internals.offsetOf(warning));
      listener.warning(name, Problem.at(line, text, index, warning.reason()));
    }
  }
}
