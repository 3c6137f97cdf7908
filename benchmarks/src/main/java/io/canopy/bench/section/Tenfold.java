package io.canopy.bench.section;

import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.Workloads;
import java.util.function.IntFunction;

/** Judges how much more an operation costs with ten times the filters. */
final class Tenfold {
  private Tenfold() {}

  static void judge(
      Report report,
      String operation,
      String workload,
      int few,
      int many,
      IntFunction<Outcome> withFilters) {
    Quantity small = withFilters.apply(few).micros();
    Quantity large = withFilters.apply(many).micros();
    report.target(
        operation + " with ten times the filters",
        Workloads.label(workload),
        large.over(small),
        Targets.TEN_TIMES_THE_FILTERS,
        Outcome.pair(
            "at " + Digits.print(few) + ":", small, "at " + Digits.print(many) + ":", large));
  }
}
