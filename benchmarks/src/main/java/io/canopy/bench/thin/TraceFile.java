package io.canopy.bench.thin;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Doubles;
import io.canopy.filter.Notification;
import io.canopy.format.EventException;
import io.canopy.format.EventFiles;
import io.canopy.format.EventReader;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** Reads the columns of a user's table as series of numbers. */
final class TraceFile {
  private static final int MOST_ROWS = 100_000;

  /**
   * A column counts as a reading if it rises, and also falls, in more than one row of this many. A
   * counter or a label does not.
   */
  private static final int RAREST_TURN = 100;

  private TraceFile() {}

  /** Returns the named columns or, if there are no names, those that look like readings. */
  static Map<String, Readings> read(Path file, List<String> wanted) {
    List<Notification> rows = rows(file);
    Set<String> names = new LinkedHashSet<>();
    rows.forEach(row -> names.addAll(row.names()));
    Map<String, Readings> series = new LinkedHashMap<>();
    for (String name : wanted.isEmpty() ? names : wanted) {
      Readings values = new Readings(rows.stream().map(row -> reading(row, name)).toList());
      Readings changes = values.changes();
      if (!wanted.isEmpty()) {
        checkArgument(
            changes.known().anyMatch(change -> change != 0),
            "%s has no column '%s' with numbers that change; it has %s",
            file,
            name,
            names);
      }
      if (!wanted.isEmpty() || risesAndFalls(changes)) {
        series.put(name, values);
      }
    }
    checkArgument(
        !series.isEmpty(), "no column of %s rises and falls; name some with --columns", file);
    return series;
  }

  private static List<Notification> rows(Path file) {
    List<Notification> rows = new ArrayList<>();
    try (EventReader reader = new EventFiles().format(EventFiles.Format.CSV).open(file)) {
      for (Notification row; rows.size() < MOST_ROWS && (row = reader.next()) != null; ) {
        rows.add(row);
      }
    } catch (NoSuchFileException missing) {
      throw new IllegalArgumentException("there is no file " + file, missing);
    } catch (IOException | EventException bad) {
      throw new IllegalArgumentException(file + ": " + bad.getMessage(), bad);
    }
    return rows;
  }

  private static OptionalDouble reading(Notification row, String name) {
    List<Object> values = row.values(name);
    Double number = values.size() == 1 ? Doubles.tryParse(values.get(0).toString()) : null;
    return number != null && Double.isFinite(number)
        ? OptionalDouble.of(number)
        : OptionalDouble.empty();
  }

  private static boolean risesAndFalls(Readings changes) {
    long rises = changes.known().filter(change -> change > 0).count();
    long falls = changes.known().filter(change -> change < 0).count();
    return Math.min(rises, falls) * RAREST_TURN > changes.rows().size();
  }
}
