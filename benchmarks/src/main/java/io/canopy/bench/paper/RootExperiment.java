package io.canopy.bench.paper;

import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Report;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging;
import io.canopy.routing.Structure;
import java.util.List;
import java.util.Set;

/**
 * Adds, and adds and deletes, local clients' filters in a forest with and without a root merger.
 */
final class RootExperiment {
  static final String FOREST = "Forest";
  static final String MERGED = "Merged forest";

  final Figure adding;
  final Figure roots;
  final Figure changing;
  private final Figure operations;
  private final Figure matching;
  private final Model model;
  private final Timer timer;

  RootExperiment(Report report, Timer timer, Model model) {
    this.timer = timer;
    this.model = model;
    String name = "paper-root-" + model.key;
    String title = "Root merger, " + model.title + ": ";
    adding = report.figure(name + "-add", title + "add scenario time", "filters", "milliseconds");
    roots = report.figure(name + "-roots", title + "root set size", "filters", "filters");
    changing =
        report.figure(
            name + "-add-delete", title + "add/delete scenario time", "filters", "milliseconds");
    operations =
        report.figure(
            name + "-operations",
            title + "add/delete total operations",
            "filters",
            "node operations and filters sent");
    matching =
        report.figure(
            name + "-matching",
            title + "matching the root set",
            "filters",
            "microseconds an event");
  }

  void measure(int count) {
    Scenario scenario = Scenario.underParent(model, count);
    measure(count, scenario, FOREST, Merging.none());
    measure(count, scenario, MERGED, Merging.perfect().at(Merging.Placement.ROOT));
  }

  private void measure(int count, Scenario scenario, String series, Merging merging) {
    List<Filter> rootSet =
        List.copyOf(scenario.add(Structure.FOREST, merging).table().forwarded(Scenario.PARENT));
    roots.add(series, count, rootSet.size());
    operations.add(
        series, count, (double) scenario.addAndDelete(Structure.FOREST, merging).operations());
    adding.add(series, count, timer.millis(() -> scenario.add(Structure.FOREST, merging)));
    changing.add(
        series, count, timer.millis(() -> scenario.addAndDelete(Structure.FOREST, merging)));
    matching.add(
        series, count, timer.microsEach(Model.events(), event -> atParent(rootSet, event)));
  }

  /** The matching test: the parent tries what it holds, until something wants the event. */
  private static Set<Integer> atParent(List<Filter> rootSet, Notification event) {
    for (Filter filter : rootSet) {
      if (filter.matches(event)) {
        return Set.of(0);
      }
    }
    return Set.of();
  }
}
