package io.canopy.format.csv;

import io.canopy.filter.set.Line;
import java.util.Set;

/** Turns the cells of one column from the way that people write them into what conditions read. */
interface CsvSpelling {
  /**
   * Returns a cell in plain form, or as it is.
   *
   * @throws BadRecordException if it has two readings
   */
  String respell(String cell, long line);

  /**
   * Chooses by the types that the filters ask of the column. Dates and amounts stay as written for
   * a filter that reads them as text, unless a setting says otherwise.
   */
  static CsvSpelling of(String column, CsvNumbers numbers, CsvSettings settings) {
    Set<Line> asked = settings.typesAskedOf(column);
    boolean isOnlyNumbers = asked.equals(Set.of(Line.NUMBER));
    boolean hasDates =
        settings.dates() == null
            ? asked.contains(Line.TIME) && !asked.contains(Line.TEXT)
            : asked.contains(Line.TIME) || asked.isEmpty();
    if (hasDates) {
      CsvDates dates = new CsvDates(column, settings);
      return (cell, line) -> numbers.respell(dates.respell(cell, line), line);
    }
    return isOnlyNumbers && settings.decimal() != DecimalMark.VERBATIM
        ? new CsvAmounts(column, numbers, settings)::respell
        : numbers::respell;
  }
}
