package io.canopy.bench.section;

import io.canopy.bench.engine.Contender;
import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.Workloads;
import java.util.List;

/** The sections that measure the index without peers. */
final class IndexSections {
  private static final int AWKWARD_FILTERS = 10_000;
  private static final List<Integer> SIZES = List.of(1000, 10_000, 100_000, 1_000_000);

  /** One workload whose time goes into the index, and one whose time goes into reading JSON. */
  private static final List<String> FOR_THREADS = List.of("targeting", "cloud");

  private IndexSections() {}

  static void awkward(Trials trials) {
    int filters = trials.settings().scaled(AWKWARD_FILTERS);
    Figure figure =
        trials
            .report()
            .figure(
                "awkward",
                "Awkward workloads, " + Digits.print(filters) + " filters",
                "workload",
                "microseconds an event");
    for (String workload : trials.settings().workloadsOr(Workloads.AWKWARD)) {
      for (Contender contender : List.of(Contender.CANOPY, Contender.SCAN)) {
        Outcome outcome = trials.run(Trial.engine(contender, workload, filters));
        figure.add(contender.title(), Workloads.label(workload), outcome.micros());
      }
      judgeAgainstScan(trials, workload, filters);
    }
  }

  static void judgeAgainstScan(Trials trials, String workload, int filters) {
    Quantity canopy = trials.run(Trial.engine(Contender.CANOPY, workload, filters)).micros();
    Quantity scan = trials.run(Trial.engine(Contender.SCAN, workload, filters)).micros();
    trials
        .report()
        .target(
            "Match from text, against the naive scan",
            Workloads.label(workload),
            scan.over(canopy),
            Targets.OVER_SCAN,
            Outcome.pair("Canopy", canopy, "scan", scan));
  }

  static void threads(Trials trials) {
    int filters = trials.settings().scaled(Targets.USUAL_FILTERS);
    for (String workload : trials.settings().workloadsOr(FOR_THREADS)) {
      String label = Workloads.label(workload);
      Outcome turns = trials.run(Trial.twoThreads(workload, filters));
      Quantity one = turns.microsEach("nanosOfOne", "eventsOfOne");
      Quantity two = turns.microsEach("nanosOfTwo", "eventsOfTwo");
      trials
          .report()
          .target(
              "Events a second, two threads against one",
              label,
              one.over(two),
              Targets.TWO_THREADS,
              Outcome.pair("an event with one", one, "with two", two));
      Outcome tail = trials.run(Trial.tail(workload, filters));
      trials
          .report()
          .target(
              "99.9th percentile beside a writer",
              label,
              tail.get(Gauge.TAIL),
              Targets.TAIL,
              "with collector pauses " + tail.get(Gauge.TAIL_WITH_PAUSES).in("us"));
    }
  }

  static void scaling(Trials trials) {
    Report report = trials.report();
    Figure matches =
        report.figure(
            "scaling-match", "Index: match a ready event", "filters", "microseconds an event");
    Figure changes =
        report.figure("scaling-churn", "Index: put or remove", "filters", "microseconds a change");
    Figure heaps =
        report.figure("scaling-heap", "Index: retained heap", "filters", "bytes a filter");
    for (String workload : trials.settings().workloadsOr(Workloads.REFERENCE)) {
      String label = Workloads.label(workload);
      for (int size : SIZES) {
        int filters = trials.settings().scaled(size);
        Outcome match = trials.run(Trial.index("matchCallback", workload, filters));
        matches.add(label, filters, match.micros());
        heaps.add(label, filters, match.get(Gauge.HEAP));
        changes.add(label, filters, trials.run(Trial.index("churn", workload, filters)).micros());
      }
    }
  }
}
