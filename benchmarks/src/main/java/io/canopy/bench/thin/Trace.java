package io.canopy.bench.thin;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.canopy.filter.Notification;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A stream with the attributes of the paper's buoy: a fluorometer and four thermistors. */
public final class Trace {
  /** The source of the trace that is generated. */
  public static final String SYNTHETIC = "synthetic";

  /** Leaves the choice of a file's columns to their values. */
  public static final String ANY_COLUMNS = "*";

  static final List<String> ATTRIBUTES =
      List.of("fluoro", "thermo2", "thermo4", "thermo5", "thermo6");

  private final String source;
  private final String columns;
  private final Map<String, Readings> byAttribute = new HashMap<>();

  /** The first series plays the fluorometer, and the others take turns as the thermistors. */
  private Trace(String source, Map<String, Readings> series) {
    this.source = source;
    this.columns = String.join(",", series.keySet());
    List<Readings> all = List.copyOf(series.values());
    for (int i = 0; i < ATTRIBUTES.size(); i++) {
      int index = i == 0 || all.size() == 1 ? 0 : 1 + (i - 1) % (all.size() - 1);
      byAttribute.put(ATTRIBUTES.get(i), all.get(index));
    }
  }

  /**
   * Returns the {@link #SYNTHETIC} trace, or that of a file.
   *
   * @param columns names with commas between them, or {@link #ANY_COLUMNS}
   * @throws IllegalArgumentException if the file cannot be read, or has nothing to thin
   */
  public static Trace of(String source, String columns) {
    if (source.equals(SYNTHETIC)) {
      checkArgument(columns.equals(ANY_COLUMNS), "--columns needs --trace");
      return new Trace(source, SyntheticBuoy.readings());
    }
    List<String> names =
        columns.equals(ANY_COLUMNS)
            ? List.of()
            : Splitter.on(',').trimResults().splitToList(columns);
    return new Trace(source, TraceFile.read(Path.of(source), names));
  }

  /** Returns the parameters that give a {@link ThinningBenchmark} this trace. */
  public Map<String, String> parameters() {
    return source.equals(SYNTHETIC) ? Map.of() : Map.of("trace", source, "columns", columns);
  }

  List<Notification> tuples() {
    return IntStream.range(0, series("fluoro").rows().size()).mapToObj(this::tuple).toList();
  }

  private Notification tuple(int row) {
    Map<String, Double> readings = new LinkedHashMap<>();
    for (String name : ATTRIBUTES) {
      series(name).rows().get(row).ifPresent(reading -> readings.put(name, reading));
    }
    return Notification.of(readings);
  }

  Readings series(String attribute) {
    return requireNonNull(byAttribute.get(attribute), attribute);
  }

  /** Says what the trace is, for a table or a title. */
  @Override
  public String toString() {
    return source.equals(SYNTHETIC)
        ? "synthetic trace"
        : Path.of(source).getFileName() + " (" + columns + ")";
  }
}
