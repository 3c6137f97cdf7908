package io.canopy.format.csv;

import static java.util.Comparator.comparingLong;

import io.canopy.format.file.BadFileException;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row read as the header of a table, with the separator that suits it best.
 *
 * @param known how many of its names are wanted attributes
 * @param doubtful whether another separator suits it as well
 */
record CsvHeader(CsvRow row, char separator, List<String> names, long known, boolean doubtful) {
  /** How many rows may stand above the header. */
  private static final int MOST_TITLES = 20;

  private static final Comparator<CsvHeader> FIT =
      comparingLong(CsvHeader::known).thenComparingLong(CsvHeader::width);

  /**
   * Finds the header, or null in an empty table. It is the first row, unless a wider one follows
   * that names a wanted attribute, or the first is a single cell that names none.
   *
   * @param readAhead receives the rows below the header that had to be read
   */
  static @Nullable CsvHeader find(CsvRowReader rows, CsvSettings settings, Deque<CsvRow> readAhead)
      throws IOException {
    Set<String> wanted =
        settings.wanted().stream().map(CsvColumns::fold).collect(Collectors.toSet());

    CsvRow first = null;
    CsvHeader header = null;
    for (int seen = 0; seen <= MOST_TITLES; ) {
      CsvRow row = rows.next();
      if (row == null) {
        break;
      } else if (isBlank(row, settings)) {
        continue;
      }
      seen++;
      first = first == null ? row : first;
      CsvHeader candidate = of(row, settings, wanted);
      readAhead.add(row);
      if (header == null || header.isTitleAbove(candidate)) {
        header = candidate;
        readAhead.clear();
      }
      boolean sure =
          header.width() > 1
              ? header.known() > 0 || wanted.isEmpty()
              : header.known() > 0 && readAhead.size() > 1;
      if (sure || settings.headerLine() > 0) {
        break;
      }
    }
    if (header != null && first != null) {
      header.check(first, settings);
    }
    return header;
  }

  /**
   * Returns the header that the settings give, with the separator that suits the first row, or null
   * in an empty table. Single cells above a row of the full width are a title.
   *
   * @param readAhead receives the rows that had to be read, and are no title or header
   */
  static @Nullable CsvHeader given(CsvRowReader rows, CsvSettings settings, Deque<CsvRow> readAhead)
      throws IOException {
    List<String> names = settings.columns().stream().map(CsvColumns::trim).toList();
    CsvHeader first = null;
    while (readAhead.size() <= MOST_TITLES) {
      CsvRow row = rows.next();
      if (row == null) {
        break;
      } else if (isBlank(row, settings)) {
        continue;
      }
      first = nearestWidth(row, settings, names.size());
      readAhead.add(row);
      if (first.width() > 1 || names.size() <= 2 || settings.headerLine() > 0) {
        break;
      }
    }
    if (first == null) {
      return null;
    }
    if (readAhead.size() > 1 && first.width() > 1 && first.names.size() == names.size()) {
      settings.warn(
          first.row.line(), "this is taken as the first row, and what is above as a title");
      readAhead.clear();
      readAhead.add(first.row);
    }
    boolean isHeader = settings.headerLine() > 0 || folded(first.names).equals(folded(names));
    if (isHeader) {
      readAhead.removeLast();
    }
    CsvRow written = isHeader ? first.row : new CsvRow(first.row.line(), "", null, "");
    return new CsvHeader(written, first.separator, names, names.size(), false);
  }

  private static CsvHeader nearestWidth(CsvRow row, CsvSettings settings, int width) {
    List<CsvHeader> readings =
        settings.separators().chars().mapToObj(c -> of(row, (char) c, Set.of())).toList();
    return readings.stream()
        .filter(reading -> reading.names.size() == width)
        .findFirst()
        .orElseGet(() -> Collections.max(readings, comparingLong(reading -> reading.names.size())));
  }

  private static List<String> folded(List<String> names) {
    return names.stream().map(CsvColumns::fold).toList();
  }

  /** Tells whether it stands in the file. */
  boolean isWritten() {
    return !row.text().isEmpty();
  }

  private static boolean isBlank(CsvRow row, CsvSettings settings) {
    String fillers = settings.separators() + " \"";
    return row.fault().isEmpty() && row.text().chars().allMatch(c -> fillers.indexOf(c) >= 0);
  }

  private static CsvHeader of(CsvRow row, CsvSettings settings, Set<String> wanted) {
    List<CsvHeader> readings = new ArrayList<>();
    settings.separators().chars().forEach(c -> readings.add(of(row, (char) c, wanted)));
    if (settings.prefersTab() && readings.get(0).width() > 1) {
      return readings.get(0);
    }
    readings.sort(FIT.reversed());
    CsvHeader best = readings.get(0);
    boolean tied =
        readings.size() > 1 && best.width() > 1 && FIT.compare(best, readings.get(1)) == 0;
    return new CsvHeader(row, best.separator(), best.names(), best.known(), tied);
  }

  private static CsvHeader of(CsvRow row, char separator, Set<String> wanted) {
    try {
      List<String> names = row.cells(separator).stream().map(CsvColumns::trim).toList();
      long known = names.stream().map(CsvColumns::fold).filter(wanted::contains).count();
      return new CsvHeader(row, separator, names, known, false);
    } catch (BadRecordException unfit) {
      return new CsvHeader(row, separator, List.of(), 0, false);
    }
  }

  private long width() {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  private boolean isTitleAbove(CsvHeader below) {
    boolean wider = below.width() > width() || (width() == 1 && known == 0 && below.known() > 0);
    return wider && (below.known() > 0 || (width() == 1 && known == 0));
  }

  private void check(CsvRow first, CsvSettings settings) throws BadFileException {
    if (names.isEmpty()) {
      String fault = row.fault().isEmpty() ? "its quotes fit no " + Setting.SEPARATOR : row.fault();
      throw new BadFileException(row.line(), "the header cannot be read: " + fault);
    } else if (doubtful) {
      throw new BadFileException(
          row.line(),
          "the header has several kinds of separator; name one with " + Setting.SEPARATOR);
    }
    if (first.line() < row.line()) {
      settings.warn(
          row.line(),
          "this is taken as the header, and what is above as a title; see " + Setting.HEADER_LINE);
    }
    if (known == 0 && !settings.wanted().isEmpty()) {
      settings.warn(
          row.line(),
          "no filter reads a column of this header; see %s, %s and %s"
              .formatted(Setting.HEADER_LINE, Setting.SEPARATOR, Setting.COLUMNS));
    }
  }
}
