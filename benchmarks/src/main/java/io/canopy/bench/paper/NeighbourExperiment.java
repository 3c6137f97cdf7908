package io.canopy.bench.paper;

import static com.google.common.base.Preconditions.checkState;

import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Report;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging;
import io.canopy.routing.Structure;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Adds filters from peers to a forest and to a poset. A "merged" structure merges locally, the one
 * placement that changes the structure itself. Aggregate merging shows in what neighbours are sent.
 */
final class NeighbourExperiment {
  static final String FOREST = "Balanced forest";
  static final String MERGED_FOREST = "Merged balanced forest";
  static final String POSET = "Poset";
  static final String NAIVE = "Naive";
  static final String INDEX = "Index";
  static final String AGGREGATE = "Balanced forest, aggregate merging";

  private static final Merging LOCAL = Merging.perfect().at(Merging.Placement.LOCAL);

  final Figure matching;
  final Figure sizes;
  final Figure adding;
  final Figure roots;
  private final Timer timer;
  private final List<Notification> events = Model.events();

  NeighbourExperiment(Report report, Timer timer, String name, String title, String xLabel) {
    this.timer = timer;
    matching =
        report.figure(
            name + "-matching", title + ": matching time", xLabel, "microseconds an event");
    sizes =
        report.figure(
            name + "-size", title + ": merge set size", xLabel, "filters for each neighbour");
    adding = report.figure(name + "-add", title + ": add scenario time", xLabel, "milliseconds");
    roots = report.figure(name + "-roots", title + ": root size", xLabel, "filters");
  }

  void measure(int x, Scenario scenario) {
    Scenario.Result plain = measure(x, scenario, FOREST, Structure.BALANCED_FOREST, Merging.none());
    measure(x, scenario, MERGED_FOREST, Structure.BALANCED_FOREST, LOCAL);
    measure(x, scenario, POSET, Structure.POSET, Merging.none());
    measure(x, scenario, "Merged poset", Structure.POSET, LOCAL);
    matching.add(NAIVE, x, timer.microsEach(events, scenario::scan));
    timeMatching(x, scenario, INDEX, plain.table()::route);

    Supplier<Scenario.Result> aggregate =
        () -> scenario.add(Structure.BALANCED_FOREST, Merging.perfect());
    adding.add(AGGREGATE, x, timer.millis(aggregate));
    adding.add(
        "Merging time, one shot", x, timer.millis(() -> OneShotExperiment.merge(scenario.added())));
    // A neighbour is owed the filters of all the others.
    double others = 1 - 1.0 / scenario.interfaces();
    sizes.add(OneShotExperiment.INPUT, x, others * scenario.added().size());
    sizes.add(OneShotExperiment.COVER, x, plain.forwarded());
    sizes.add(OneShotExperiment.MERGED, x, aggregate.get().forwarded());
  }

  private Scenario.Result measure(
      int x, Scenario scenario, String series, Structure structure, Merging merging) {
    Scenario.Result result = scenario.add(structure, merging);
    adding.add(series, x, timer.millis(() -> scenario.add(structure, merging)));
    roots.add(series, x, result.table().statistics().roots());
    timeMatching(x, scenario, series, new Walk(result.table().nodes())::match);
    return result;
  }

  private void timeMatching(
      int x, Scenario scenario, String series, Function<Notification, Set<Integer>> match) {
    for (Notification event : events) {
      checkState(
          scenario.scan(event).equals(match.apply(event)), "%s is wrong on %s", series, event);
    }
    matching.add(series, x, timer.microsEach(events, match));
  }
}
