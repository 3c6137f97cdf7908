package io.canopy.bench.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Named series of measurements, over numbers or over categories such as workloads. */
public final class Figure {
  private final String name;
  private final String title;
  private final String xLabel;
  private final String yLabel;
  private final List<String> categories = new ArrayList<>();
  private final Map<String, TreeMap<Double, Double>> series = new LinkedHashMap<>();

  /** Starts a figure whose files get the given name. */
  public Figure(String name, String title, String xLabel, String yLabel) {
    this.name = name;
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
  }

  /** Adds a point. */
  public void add(String seriesName, double x, double y) {
    add(seriesName, x, Quantity.of(y));
  }

  /** Adds a point, if it was measured. */
  public void add(String seriesName, double x, Quantity y) {
    y.value()
        .ifPresent(
            value -> series.computeIfAbsent(seriesName, unused -> new TreeMap<>()).put(x, value));
  }

  /** Adds a point in a category. A figure has either categories or numbers. */
  public void add(String seriesName, String category, double y) {
    add(seriesName, category, Quantity.of(y));
  }

  /** Adds a category, and a point in it if that was measured. */
  public void add(String seriesName, String category, Quantity y) {
    if (!categories.contains(category)) {
      categories.add(category);
    }
    add(seriesName, categories.indexOf(category), y);
  }

  /** Returns the value of a series at its greatest x. */
  public double last(String seriesName) {
    return requireNonNull(series.get(seriesName), seriesName).lastEntry().getValue();
  }

  String name() {
    return name;
  }

  String title() {
    return title;
  }

  boolean isEmpty() {
    return series.isEmpty();
  }

  void write(Path directory) throws IOException {
    Table points = new Table("series", xLabel, yLabel);
    series.forEach(
        (seriesName, values) ->
            values.forEach(
                (x, y) ->
                    points.add(
                        seriesName,
                        categories.isEmpty()
                            ? Long.toString(x.longValue())
                            : categories.get(x.intValue()),
                        y.toString())));
    points.writeCsv(directory.resolve(name + ".csv"));
    new Plot(title, xLabel, yLabel, categories, series).write(directory.resolve(name + ".png"));
  }
}
