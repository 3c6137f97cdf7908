package io.canopy.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.canopy.format.file.BadRecordException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table.
 *
 * @param parsed its cells, or null if it was read before the separator was known, or has a CR
 *     inside a cell; the text is then parsed when the cells are asked for
 * @param fault why it cannot be read, or else empty
 */
record CsvRow(long line, String text, @Nullable List<String> parsed, String fault) {
  static CsvReader.CsvReaderBuilder syntax(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowUnclosedQuote(false)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  /**
   * Returns the cells, up to the last that is not blank.
   *
   * @throws BadRecordException if the row has a fault, or its quotes do not fit the separator
   */
  List<String> cells(char separator) {
    if (!fault.isEmpty()) {
      throw new BadRecordException(line, fault);
    }
    List<String> cells = parsed != null ? parsed : parse(separator);
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return cells.subList(0, width);
  }

  private List<String> parse(char separator) {
    // Trimming also removes tabs, which would hide that they separate a header. So it is on only
    // for spaces beside a quote, and for a cell that spans lines, whose end was found with it on.
    boolean padded = text.contains(" \"") || text.contains("\" ") || text.contains("\r");
    try {
      return syntax(separator)
          .trimWhitespacesAroundQuotes(padded)
          .ofSingleCsvRecord(text)
          .getFields();
    } catch (CsvParseException malformed) {
      Throwable cause = malformed.getCause() == null ? malformed : malformed.getCause();
      throw new BadRecordException(line, "malformed CSV: " + cause.getMessage());
    }
  }
}
