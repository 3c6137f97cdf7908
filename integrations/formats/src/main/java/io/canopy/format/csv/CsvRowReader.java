package io.canopy.format.csv;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import io.canopy.filter.Limits;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table with one FastCSV reader, which is replaced only after a fault. */
final class CsvRowReader {
  private static final String STRAY_QUOTE =
      "a quoted cell does not end with its quote; a quote inside it is written twice, as \"\"";

  /** As many as a spreadsheet has columns. A row of bare separators would fill the heap. */
  private static final int MOST_CELLS = 16_384;

  private final ByteWindow window;
  private final CsvLines lines;
  private final Limits limits;
  private final String separators;
  private Iterator<String[]> parser;

  /** Reads rows in which a cell starts after any of the separators. */
  CsvRowReader(ByteWindow window, CsvLines lines, String separators, Limits limits) {
    this.window = window;
    this.lines = lines;
    this.limits = limits;
    this.separators = separators;
    this.parser = newParser();
  }

  private Iterator<String[]> newParser() {
    // The limit on an event's size bounds a cell, so FastCSV's own limits on that are lifted.
    StringArrayHandler cells =
        StringArrayHandler.of(
            most ->
                most.maxFields(MOST_CELLS)
                    .maxFieldSize(Integer.MAX_VALUE)
                    .maxRecordSize(Integer.MAX_VALUE));
    return CsvRow.syntax(separators.charAt(0))
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(Integer.MAX_VALUE)
        .build(cells, lines)
        .iterator();
  }

  /** Returns the next row, or null. */
  @Nullable CsvRow next() throws IOException {
    if (!window.beginLine()) {
      return null;
    }
    long line = window.line();
    lines.startRow(this::withOneSeparator);
    List<String> cells = null;
    String fault = "";
    try {
      cells = window.isPastKeeping() ? null : Arrays.asList(parser.next());
    } catch (CsvParseException refusal) {
      fault = explain(refusal);
      lines.cutToFirstLine();
      parser = newParser();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
    if (window.isPastLimit()) {
      String repair = lines.spansLines() ? " or close the quote that opens on this line" : "";
      fault = BadRecordException.tooLarge(limits) + "; raise " + Setting.MAX_EVENT_SIZE + repair;
      return new CsvRow(line, "", null, fault);
    }
    String text = window.text();
    if (text == null) {
      return new CsvRow(line, "", null, window.complaint());
    }
    boolean wasSeenAsWritten = separators.length() == 1 && text.indexOf('\r') < 0;
    return new CsvRow(line, text, wasSeenAsWritten ? cells : null, fault);
  }

  /** FastCSV takes one separator, so the first stands in for the others. */
  private String withOneSeparator(String line) {
    return separators.length() == 1
        ? line
        : CharMatcher.anyOf(separators).replaceFrom(line, separators.charAt(0));
  }

  private static String explain(CsvParseException refusal) {
    if (refusal.getCause() != null) {
      Throwables.throwIfUnchecked(refusal.getCause()); // FastCSV wraps even a lack of memory.
    }
    return String.valueOf(refusal.getMessage()).contains("quote")
        ? STRAY_QUOTE
        : "the row has more than " + MOST_CELLS + " cells";
  }
}
