package io.canopy.bench.section;

import static io.canopy.bench.thin.OutputRatios.BATCH;

import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.thin.OutputRatios;
import io.canopy.bench.thin.ThinningBenchmark;
import io.canopy.bench.thin.Trace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Group-aware filtering: what it saves, and what it costs beside self-interested filtering. */
final class ThinningSection {
  private static final Limit RATE = Limit.atLeast(2, "million/s");
  private static final Limit OVERHEAD = Limit.atMost(1.5, "x");
  private static final int SIZE = 3;
  private static final String SHARING = "group-aware";
  private static final String ALONE = "self-interested";

  private final Trials trials;
  private final Trace trace;

  /** In microseconds a tuple. */
  private record Cost(Quantity sharing, Quantity alone) {
    void addTo(Figure figure, int x) {
      figure.add(SHARING, x, sharing);
      figure.add(ALONE, x, alone);
    }
  }

  private ThinningSection(Trials trials) {
    this.trials = trials;
    this.trace = trials.settings().trace();
  }

  static void run(Trials trials) {
    ThinningSection section = new ThinningSection(trials);
    trials.tell("output ratios: " + section.trace);
    OutputRatios.run(trials.report(), section.trace);
    section.groups();
    section.sweeps();
  }

  private void groups() {
    Figure figure = figure("groups", "The cost of the ten groups", "group");
    for (int number = 1; number <= ThinningBenchmark.GROUPS; number++) {
      Cost cost = cost(ThinningBenchmark.GROUP + number, SIZE, BATCH);
      figure.add(SHARING, Integer.toString(number), cost.sharing());
      figure.add(ALONE, Integer.toString(number), cost.alone());
      judge("group " + number, cost);
    }
    judge("three random deltas", cost(ThinningBenchmark.RANDOM, SIZE, BATCH));
  }

  private void judge(String group, Cost cost) {
    String workload = group + ", " + trace;
    String from = Outcome.pair(SHARING, cost.sharing(), ALONE, cost.alone());
    Report report = trials.report();
    report.target("Tuples thinned", workload, Quantity.of(1).over(cost.sharing()), RATE, from);
    report.target(
        "Thinning, against " + ALONE, workload, cost.sharing().over(cost.alone()), OVERHEAD, from);
  }

  private void sweeps() {
    Figure bySize = figure("size", "The cost of a random group", "applications");
    for (int size : List.of(SIZE, 10, 20)) {
      cost(ThinningBenchmark.RANDOM, size, BATCH).addTo(bySize, size);
    }
    Figure byBatch = figure("batch", "The cost of group 4", "tuples in a batch");
    for (int batch : List.of(25, BATCH, 300)) {
      cost(ThinningBenchmark.GROUP + 4, SIZE, batch).addTo(byBatch, batch);
    }
  }

  private Cost cost(String group, int size, int batch) {
    Map<String, String> variant = new TreeMap<>(trace.parameters());
    variant.put("batch", Integer.toString(batch));
    Outcome totals =
        trials.run(new Trial(ThinningBenchmark.class, "inTurns", group, size, variant));
    return new Cost(
        totals.microsEach("sharingNanos", "tuples"), totals.microsEach("aloneNanos", "tuples"));
  }

  private Figure figure(String name, String title, String xLabel) {
    return trials
        .report()
        .figure("thinning-cost-" + name, title + ": " + trace, xLabel, "microseconds a tuple");
  }
}
