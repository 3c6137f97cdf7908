package io.canopy.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.canopy.format.file.BadRecordException;
import java.util.List;

/**
 * The text of one row of a table.
 *
 * @param padded whether there are spaces outside the quotes of a cell
 * @param fault why it cannot be read, or else empty
 */
record CsvRow(long line, String text, boolean padded, String fault) {
  /**
   * Returns the cells, up to the last that is not blank.
   *
   * @throws BadRecordException if the row has a fault, or its quotes do not fit the separator
   */
  List<String> cells(char separator) {
    if (!fault.isEmpty()) {
      throw new BadRecordException(line, fault);
    }
    try {
      List<String> cells =
          CsvReader.builder()
              .fieldSeparator(separator)
              .allowUnclosedQuote(false)
              .skipEmptyLines(false)
              .trimWhitespacesAroundQuotes(padded)
              .ofSingleCsvRecord(text)
              .getFields();
      int width = cells.size();
      while (width > 0 && cells.get(width - 1).isBlank()) {
        width--;
      }
      return cells.subList(0, width);
    } catch (CsvParseException malformed) {
      Throwable cause = malformed.getCause() == null ? malformed : malformed.getCause();
      throw new BadRecordException(line, "malformed CSV: " + cause.getMessage());
    }
  }
}
