package io.canopy.bench.paper;

import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Report;
import io.canopy.filter.Filter;
import io.canopy.routing.Compaction;
import io.canopy.routing.Merging;
import java.util.List;

/** Merges a whole set of filters at once. */
final class OneShotExperiment {
  static final String INPUT = "Input set";
  static final String COVER = "Minimal cover set";
  static final String MERGED = "Merged set";

  final Figure sizes;
  final Figure times;
  private final Timer timer;

  OneShotExperiment(Report report, Timer timer) {
    this.timer = timer;
    sizes =
        report.figure("paper-one-shot-size", "One-shot merging: set size", "filters", "filters");
    times =
        report.figure("paper-one-shot-time", "One-shot merging: time", "filters", "milliseconds");
  }

  static List<Filter> merge(List<Filter> filters) {
    return Compaction.with(Merging.perfect()).withSchema(Model.SCHEMA).compact(filters).filters();
  }

  static void addSizes(Figure figure, int x, List<Filter> filters) {
    figure.add(INPUT, x, filters.size());
    figure.add(COVER, x, Compaction.minimalCover(filters).size());
    figure.add(MERGED, x, merge(filters).size());
  }

  void measure(int count) {
    List<Filter> filters = Model.VARIABLE.filters(count);
    addSizes(sizes, count, filters);
    times.add(COVER, count, timer.millis(() -> Compaction.minimalCover(filters)));
    times.add(MERGED, count, timer.millis(() -> merge(filters)));
  }
}
