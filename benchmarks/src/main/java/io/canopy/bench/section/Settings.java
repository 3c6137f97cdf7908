package io.canopy.bench.section;

import io.canopy.bench.thin.Trace;
import java.time.Duration;
import java.util.List;

/**
 * How much a run measures.
 *
 * @param workloads those to use in every section, or none for each section's own choice
 * @param time for which each trial is measured, after warming up for half as long again
 * @param scale a factor on every number of filters
 * @param forks JVMs for each trial; with none it runs in this one, which only shows that it works
 * @param jvmOptions further options for those JVMs
 * @param trace the stream to thin
 */
public record Settings(
    List<String> workloads,
    Duration time,
    double scale,
    int forks,
    List<String> jvmOptions,
    Trace trace) {
  /** A benchmark of changes needs a batch of 100 filters to hold, and one more to add. */
  private static final int FEWEST_FILTERS = 200;

  List<String> workloadsOr(List<String> usual) {
    return workloads.isEmpty() ? usual : workloads;
  }

  int scaled(int filters) {
    return Math.max(FEWEST_FILTERS, (int) (filters * scale));
  }
}
