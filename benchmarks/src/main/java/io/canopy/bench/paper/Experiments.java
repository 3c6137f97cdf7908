package io.canopy.bench.paper;

import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Report;
import io.canopy.routing.Merging;
import io.canopy.routing.Structure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Runs all of the paper's experiments, and judges its conclusions by them. */
public final class Experiments {
  private static final List<Integer> SIZES = List.of(100, 250, 500, 1000, 2000);
  private static final List<Integer> NEIGHBOURS = List.of(2, 3, 5, 10, 20);
  private static final int FIXED_FILTERS = 500;
  private static final int FIXED_NEIGHBOURS = 3;

  /** A point is timed for this part of the time that a JMH trial gets. */
  private static final int POINTS_IN_A_TRIAL = 15;

  private final Report report;
  private final Timer timer;
  private final double scale;
  private final OneShotExperiment oneShot;
  private final NeighbourExperiment byFilters;
  private final NeighbourExperiment byNeighbours;
  private final RootExperiment variable;
  private final RootExperiment fixed;

  private Experiments(Report report, Timer timer, double scale) {
    this.report = report;
    this.timer = timer;
    this.scale = scale;
    oneShot = new OneShotExperiment(report, timer);
    byFilters =
        new NeighbourExperiment(report, timer, "paper-filters", "Add with 3 neighbours", "filters");
    byNeighbours =
        new NeighbourExperiment(
            report, timer, "paper-neighbours", scaled(FIXED_FILTERS) + " filters", "neighbours");
    variable = new RootExperiment(report, timer, Model.VARIABLE);
    fixed = new RootExperiment(report, timer, Model.STATIC);
  }

  /**
   * Adds the figures and the conclusions to a report.
   *
   * @param scale a factor on every number of filters
   */
  public static void run(
      Report report, Duration trialTime, double scale, Consumer<String> progress) {
    Experiments experiments =
        new Experiments(report, new Timer(trialTime.dividedBy(POINTS_IN_A_TRIAL)), scale);
    // The second pass replaces every point of the first, which ran while the code was compiled.
    for (String pass : List.of("warming up", "measuring")) {
      experiments.measure(line -> progress.accept(pass + ": " + line));
    }
    experiments.judgeSizes();
    experiments.judgeChanges();
    experiments.judgeStructures();
  }

  private void measure(Consumer<String> progress) {
    for (int size : SIZES) {
      int count = scaled(size);
      oneShot.measure(count);
      byFilters.measure(count, Scenario.amongPeers(FIXED_NEIGHBOURS, count));
      variable.measure(count);
      fixed.measure(count);
      progress.accept(count + " filters");
    }
    for (int neighbours : NEIGHBOURS) {
      byNeighbours.measure(neighbours, Scenario.amongPeers(neighbours, scaled(FIXED_FILTERS)));
    }
    progress.accept("varying the neighbours");
  }

  private int scaled(int filters) {
    return Math.max(10, (int) (filters * scale));
  }

  private void judgeSizes() {
    report.conclusion(
        "Covering and merging are useful in combination",
        "One shot: merged set against minimal cover",
        ratio(oneShot.sizes, OneShotExperiment.MERGED, OneShotExperiment.COVER),
        Limit.atMost(0.9, "x"));
    report.conclusion(
        "One-shot merging is feasible for periodic updates",
        "Time to merge the largest set",
        oneShot.times.last(OneShotExperiment.MERGED),
        Limit.atMost(1000, "ms"));
    report.conclusion(
        "A variable number of attribute filters merges well",
        "Root set: merged against unmerged",
        merged(variable.roots),
        Limit.atMost(0.5, "x"));
    report.conclusion(
        "A static number of attribute filters merges badly",
        "Root set: merged against unmerged",
        merged(fixed.roots),
        Limit.atLeast(0.5, "x"));
  }

  private void judgeChanges() {
    report.conclusion(
        "Additions are manageable even at high frequency",
        "Root merger, add scenario: merged against unmerged",
        merged(variable.adding),
        Limit.atMost(5, "x"));
    report.conclusion(
        "Deletions are problematic",
        "Root merger: slowdown from merging in add/delete, against that in add",
        merged(variable.changing) / merged(variable.adding),
        Limit.atLeast(1.5, "x"));
    Scenario peers = Scenario.amongPeers(FIXED_NEIGHBOURS, scaled(Collections.max(SIZES)));
    double amongPeers =
        timer.millis(() -> peers.addAndDelete(Structure.FOREST, Merging.perfect()))
            / timer.millis(() -> peers.addAndDelete(Structure.FOREST, Merging.none()));
    report.conclusion(
        "Deletions are harder among peers than in a hierarchy",
        "Slowdown from merging in add/delete: aggregate with 3 peers, against the root merger",
        amongPeers / merged(variable.changing),
        Limit.atLeast(1.1, "x"));
  }

  private void judgeStructures() {
    report.conclusion(
        "The forest adds faster than the poset",
        "3 neighbours: poset against balanced forest",
        ratio(byFilters.adding, NeighbourExperiment.POSET, NeighbourExperiment.FOREST),
        Limit.atLeast(1.1, "x"));
    report.conclusion(
        "Walking a covering structure beats naive matching",
        "3 neighbours: naive against balanced forest",
        ratio(byFilters.matching, NeighbourExperiment.NAIVE, NeighbourExperiment.FOREST),
        Limit.atLeast(1.1, "x"));
    report.conclusion(
        "Local merging benefits the local router",
        "3 neighbours: walking the unmerged forest against the merged",
        ratio(byFilters.matching, NeighbourExperiment.FOREST, NeighbourExperiment.MERGED_FOREST),
        Limit.atLeast(1.1, "x"));
  }

  private static double merged(Figure figure) {
    return ratio(figure, RootExperiment.MERGED, RootExperiment.FOREST);
  }

  private static double ratio(Figure figure, String series, String base) {
    return figure.last(series) / figure.last(base);
  }
}
