package io.canopy.bench.thin;

import com.google.common.math.Quantiles;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Report;
import io.canopy.filter.Notification;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.Strategy;
import io.canopy.routing.thin.ThinningGroup;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The paper's measure of benefit: the tuples that a group sends, over those that self-interested
 * filtering sends. Nothing here is timed, so every run gives the same figures.
 */
public final class OutputRatios {
  /** The paper's batch, wherever that is not what varies. */
  public static final int BATCH = 100;

  /** The paper's deltas are about one step of the signal, which leaves few tuples in a run. */
  private static final int COARSER = 4;

  private static final double GOOD_RATIO = 0.8;
  private static final Limit FALLS = Limit.atMost(0.99, "x");
  private static final int GROUPS_OF_A_SIZE = 10;
  private static final String FEWEST = "fewest";
  private static final String UTILITY = "the paper's utility rule";

  private final Report report;
  private final Trace trace;
  private final PaperGroups groups;
  private final List<Notification> tuples;

  /** The output ratios of the default strategy, and of the paper's rule. */
  private record Ratios(double fewest, double utility) {}

  private OutputRatios(Report report, Trace trace) {
    this.report = report;
    this.trace = trace;
    this.groups = new PaperGroups(trace, 1);
    this.tuples = trace.tuples();
  }

  /** Adds the figures and the conclusions to a report. */
  public static void run(Report report, Trace trace) {
    OutputRatios ratios = new OutputRatios(report, trace);
    ratios.table(1);
    ratios.table(COARSER);
    ratios.slack();
    ratios.delta();
    ratios.size();
    ratios.batch();
  }

  private void table(int factor) {
    String deltas = factor == 1 ? "the paper's deltas" : factor + " times the paper's deltas";
    Figure figure = figure("groups-" + factor, "The ten groups, at " + deltas, "group");
    PaperGroups scaled = new PaperGroups(trace, factor);
    int good = 0;
    for (int number = 1; number <= PaperGroups.IN_TABLE; number++) {
      Ratios ratios = ratios(scaled.inTable(number), BATCH);
      figure.add(FEWEST, Integer.toString(number), ratios.fewest());
      figure.add(UTILITY, Integer.toString(number), ratios.utility());
      good += ratios.fewest() < GOOD_RATIO ? 1 : 0;
    }
    conclude(
        "Most groups save a fifth",
        "output ratios under 0.8, at " + deltas,
        good,
        Limit.atLeast(8, "of 10"));
  }

  private void slack() {
    Figure figure = figure("slack", "Slack in group 3", "slack, percent of delta");
    double gain =
        sweep(
            figure,
            percent -> ratios(groups.withSlack(percent / 100.0), BATCH),
            3,
            10,
            20,
            30,
            40,
            50);
    conclude("More slack saves more", "output ratio at 50% over 3%", gain, FALLS);
  }

  private void delta() {
    sweep(
        figure("delta", "One delta of three", "delta, percent of the average state change"),
        percent -> ratios(groups.withDelta(percent / 100.0), BATCH),
        IntStream.rangeClosed(5, 15).map(step -> 20 * step).toArray());
  }

  private void size() {
    Figure figure = figure("size", "The median of ten random groups", "applications");
    double gain = sweep(figure, this::medianRatios, 3, 5, 7, 10, 15, 20);
    conclude("Larger groups save more", "output ratio of 20 over 3", gain, FALLS);
  }

  private Ratios medianRatios(int size) {
    List<Ratios> all =
        IntStream.range(0, GROUPS_OF_A_SIZE)
            .mapToObj(seed -> ratios(groups.ofSize(size, seed), BATCH))
            .toList();
    return new Ratios(
        Quantiles.median().compute(all.stream().map(Ratios::fewest).toList()),
        Quantiles.median().compute(all.stream().map(Ratios::utility).toList()));
  }

  private void batch() {
    List<Specification> group = groups.inTable(4);
    Figure figure = figure("batch", "The batch of group 4", "tuples in a batch");
    sweep(figure, batch -> ratios(group, batch), 1, 2, 5, 10, 25, 50, 100, 200, 300);
  }

  /** Returns the default strategy's last output ratio over its first. */
  private static double sweep(Figure figure, IntFunction<Ratios> ratiosAt, int... xs) {
    double[] fewest = new double[xs.length];
    for (int i = 0; i < xs.length; i++) {
      Ratios ratios = ratiosAt.apply(xs[i]);
      fewest[i] = ratios.fewest();
      figure.add(FEWEST, xs[i], ratios.fewest());
      figure.add(UTILITY, xs[i], ratios.utility());
    }
    return fewest[xs.length - 1] / fewest[0];
  }

  private Ratios ratios(List<Specification> group, int batch) {
    double alone = sent(group, Strategy.SELF_INTERESTED, batch);
    return new Ratios(
        sent(group, Strategy.FEWEST, batch) / alone, sent(group, Strategy.UTILITY, batch) / alone);
  }

  private int sent(List<Specification> specifications, Strategy strategy, int batch) {
    ThinningGroup<Integer, Notification> group = PaperGroups.start(specifications, strategy, batch);
    int sent = 0;
    for (Notification tuple : tuples) {
      sent += group.offer(tuple, tuple).size();
    }
    return sent + group.flush().size();
  }

  private Figure figure(String name, String title, String xLabel) {
    return report.figure("thinning-" + name, title + ": " + trace, xLabel, "output ratio");
  }

  private void conclude(String claim, String test, double value, Limit limit) {
    report.conclusion("Thinning: " + claim, trace + ": " + test, value, limit);
  }
}
