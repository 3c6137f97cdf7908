package io.canopy.format.csv;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.filter.value.Untyped;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.EventSource;
import io.canopy.format.file.Setting;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads each row of a table as an event. Blank rows and repeats of the header are no events. */
public final class CsvEventReader implements EventSource {
  private final ByteWindow window;
  private final CsvSettings settings;
  private final CsvLines lines;
  private final Deque<CsvRow> readAhead = new ArrayDeque<>();
  private @Nullable Table table;
  private @Nullable CsvRow row;

  /** What follows from the header. */
  private record Table(
      CsvHeader header, CsvRowReader rows, CsvColumns columns, List<CsvSpelling> spellings) {}

  public CsvEventReader(ByteWindow window, CsvSettings settings) {
    this.window = window;
    this.settings = settings;
    this.lines = new CsvLines(window);
  }

  @Override
  public @Nullable Notification next() throws IOException {
    table = table == null ? readHeader() : table;
    while (table != null) {
      row = readAhead.isEmpty() ? table.rows().next() : readAhead.remove();
      if (row == null) {
        break;
      }
      List<String> cells = row.cells(table.header().separator());
      if (!cells.isEmpty() && !row.text().equals(table.header().row().text())) {
        return event(table, cells);
      }
    }
    return null;
  }

  private @Nullable Table readHeader() throws IOException {
    boolean isGiven = !settings.columns().isEmpty();
    while (window.beginLine()
        && (window.line() < settings.headerLine()
            || (isGiven && settings.headerLine() == 0 && window.peek() == '#'))) {
      window.skipToEndOfLine();
    }
    CsvRowReader rows = rows(settings.separators());
    CsvHeader header =
        isGiven
            ? CsvHeader.given(rows, settings, readAhead)
            : CsvHeader.find(rows, settings, readAhead);
    if (header == null) {
      return null;
    }
    Set<String> wanted =
        settings.wanted().stream().map(CsvColumns::fold).collect(Collectors.toSet());
    List<CsvSpelling> spellings = new ArrayList<>();
    for (String name : header.names()) {
      boolean isWanted = wanted.isEmpty() || wanted.contains(CsvColumns.fold(name));
      CsvNumbers numbers = new CsvNumbers(name, header.separator(), settings, isWanted);
      spellings.add(isWanted ? CsvSpelling.of(name, numbers, settings) : numbers::respell);
    }
    CsvColumns columns = new CsvColumns(header, settings.wanted());
    return new Table(header, rows(String.valueOf(header.separator())), columns, spellings);
  }

  private CsvRowReader rows(String separators) {
    return new CsvRowReader(window, lines, separators, settings.limits());
  }

  private Notification event(Table table, List<String> cells) {
    int width = table.spellings().size();
    if (cells.size() > width && !settings.columns().isEmpty()) {
      throw new BadRecordException(
          line(),
          "the row has %s cells, but %s names %s".formatted(cells.size(), Setting.COLUMNS, width));
    } else if (cells.size() > width) {
      throw new BadRecordException(
          line(),
          ("the row has %s cells, but the header on line %s has %s; quote a cell that holds the"
                  + " separator, or see %s and %s")
              .formatted(
                  cells.size(),
                  table.header().row().line(),
                  width,
                  Setting.SEPARATOR,
                  Setting.HEADER_LINE));
    }
    @Nullable Object[] values = new Object[width];
    for (int i = 0; i < cells.size(); i++) {
      values[i] =
          Untyped.of(table.spellings().get(i).respell(CsvColumns.trim(cells.get(i)), line()));
    }
    return Notification.backedBy(table.columns().event(values), settings.limits());
  }

  @Override
  public long line() {
    return requireNonNull(row, "no event was read").line();
  }

  @Override
  public String text() {
    return requireNonNull(row, "no event was read").text();
  }

  @Override
  public Optional<String> header() {
    return Optional.ofNullable(table)
        .map(Table::header)
        .filter(CsvHeader::isWritten)
        .map(header -> header.row().text());
  }

  @Override
  public Optional<String> advice() {
    return table == null || table.header().known() > 0
        ? Optional.empty()
        : Optional.of("if the table has no header, name its columns with " + Setting.COLUMNS);
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
