package io.canopy.bench.thin;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The readings of one attribute, row by row. A row may lack its reading. */
record Readings(List<OptionalDouble> rows) {
  static Readings of(double[] readings) {
    return new Readings(Arrays.stream(readings).mapToObj(OptionalDouble::of).toList());
  }

  /** Returns the mean of each row, which is missing where any of its readings is. */
  static Readings meanOf(List<Readings> all) {
    return new Readings(
        IntStream.range(0, all.get(0).rows.size())
            .mapToObj(row -> mean(all.stream().map(series -> series.rows.get(row)).toList()))
            .toList());
  }

  private static OptionalDouble mean(List<OptionalDouble> row) {
    return row.contains(OptionalDouble.empty())
        ? OptionalDouble.empty()
        : row.stream().mapToDouble(OptionalDouble::getAsDouble).average();
  }

  /** Returns the readings that are there. */
  DoubleStream known() {
    return rows.stream().flatMapToDouble(OptionalDouble::stream);
  }

  /** Returns the change from each reading that is there to the next. */
  Readings changes() {
    double[] known = known().toArray();
    return of(IntStream.range(1, known.length).mapToDouble(i -> known[i] - known[i - 1]).toArray());
  }
}
