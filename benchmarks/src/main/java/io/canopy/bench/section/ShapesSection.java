package io.canopy.bench.section;

import static io.canopy.bench.workload.FilterShape.ALL_BUT_MY_OWN;
import static io.canopy.bench.workload.FilterShape.EQUALITY;
import static io.canopy.bench.workload.FilterShape.LIST_OF_100;
import static io.canopy.bench.workload.FilterShape.LIST_OF_1000;
import static io.canopy.bench.workload.FilterShape.SIX_GROUPS;

import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.FilterShape;
import io.canopy.bench.workload.Workloads;
import java.util.List;
import java.util.function.IntFunction;

/** How the cost of a match and of a change grows, on ordinary filters that can defeat an index. */
final class ShapesSection {
  private static final int FILTERS_FOR_LISTS = 10_000;

  /** The filters that a subscriber to everything finds: the cheapest kind, and ranges. */
  private static final List<String> VISITED = List.of(EQUALITY.workload(), "geo");

  private final Trials trials;
  private final Report report;
  private final Settings settings;
  private final int few;

  ShapesSection(Trials trials) {
    this.trials = trials;
    report = trials.report();
    settings = trials.settings();
    few = settings.scaled(FilterShape.EVENTS);
  }

  void run() {
    for (FilterShape shape : FilterShape.values()) {
      if (isChosen(shape.workload())) {
        measure(shape);
      }
    }
    VISITED.stream().filter(this::isChosen).forEach(this::visit);
  }

  private boolean isChosen(String workload) {
    return settings.workloadsOr(List.of(workload)).contains(workload);
  }

  private void measure(FilterShape shape) {
    switch (shape) {
      case SIX_GROUPS -> judgeHeap();
      case LIST_OF_100 -> {} // It is what the longer list is judged against.
      case LIST_OF_1000 -> judgeLists();
      default -> judgeGrowth(shape);
    }
  }

  private void judgeGrowth(FilterShape shape) {
    // A match that finds every filter has to grow with them.
    if (shape != ALL_BUT_MY_OWN) {
      judgeGrowth("Match", shape, filters -> match(shape, filters));
    }
    judgeGrowth(
        "Table change", shape, filters -> trials.run(Trial.churn(shape.workload(), filters)));
  }

  private void judgeGrowth(String what, FilterShape shape, IntFunction<Outcome> withFilters) {
    Tenfold.judge(report, what, shape.workload(), few, 10 * few, withFilters);
  }

  private void judgeHeap() {
    report.target(
        "Heap for each filter",
        SIX_GROUPS.workload(),
        match(SIX_GROUPS, few).get(Gauge.HEAP),
        Targets.SIX_GROUPS_HEAP,
        "at " + Digits.print(few));
  }

  private void judgeLists() {
    int filters = settings.scaled(FILTERS_FOR_LISTS);
    Quantity shorter = match(LIST_OF_100, filters).micros();
    Quantity longer = match(LIST_OF_1000, filters).micros();
    report.target(
        "Match with ten times the list",
        LIST_OF_1000.workload(),
        longer.over(shorter),
        Targets.TEN_TIMES_THE_LIST,
        Outcome.pair("100 objects", shorter, "1,000 objects", longer));
  }

  private void visit(String workload) {
    int filters = settings.scaled(Targets.USUAL_FILTERS);
    Outcome steps = trials.run(Trial.matchAll(workload, filters));
    report
        .table(
            "Microseconds for a subscriber to everything, beside " + Digits.print(filters),
            "Workload",
            "Joining",
            "The change after joining",
            "Leaving",
            "The change after leaving")
        .add(
            Workloads.label(workload),
            steps.microsEach("joinNanos", "visits").cell(),
            steps.microsEach("afterJoinNanos", "visits").cell(),
            steps.microsEach("leaveNanos", "visits").cell(),
            steps.microsEach("afterLeaveNanos", "visits").cell());
  }

  private Outcome match(FilterShape shape, int filters) {
    return trials.run(Trial.index("match", shape.workload(), filters));
  }
}
