package io.canopy.format.csv;

import io.canopy.filter.Limits;
import io.canopy.filter.set.Line;
import io.canopy.format.file.Fault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table before it is read.
 *
 * @param separator null if the header is to show it
 * @param headerLine 0 if it is to be found
 * @param columns the names to take for a header, if the table has none
 * @param decimal null if the numbers are to show it
 * @param dates null if the dates are to show it
 * @param asked the types that filters read attributes as, by folded name
 * @param wanted the attributes that will be read; empty if that is not known
 */
public record CsvSettings(
    @Nullable Character separator,
    boolean prefersTab,
    int headerLine,
    List<String> columns,
    @Nullable DecimalMark decimal,
    @Nullable DateOrder dates,
    Map<String, Set<Line>> asked,
    Set<String> wanted,
    Limits limits,
    Consumer<? super Fault> onWarning) {

  void warn(long line, String reason) {
    onWarning.accept(Fault.onLine(line, reason));
  }

  Set<Line> typesAskedOf(String column) {
    return asked.getOrDefault(CsvColumns.fold(column), Set.of());
  }

  /** Returns the characters that may be the separator, the likeliest first. */
  String separators() {
    if (separator != null) {
      return separator.toString();
    }
    return prefersTab ? "\t,;|" : ",;\t|";
  }
}
