package io.canopy.filter.set;

import java.util.ArrayList;
import java.util.List;

/** Divides a set of values into shorter ones, each of which a selector can say. */
public final class Runs {
  private Runs() {}

  /**
   * Returns sets whose union is the given one, each with so many of its intervals. A run is longer
   * where it would otherwise end inside a prefix that has exceptions.
   */
  public static List<ValueSet> of(ValueSet set, int intervals) {
    List<ValueSet> runs = new ArrayList<>();
    List<Interval> run = new ArrayList<>();
    Nesting nesting = new Nesting();
    for (Interval interval : set.intervals()) {
      if (run.size() >= intervals && nesting.isClosed()) {
        runs.add(set.withIntervals(run));
        run.clear();
      }
      run.add(interval);
      if (interval.line().isTrie()) {
        nesting.pass(interval.lower());
        nesting.pass(interval.upper());
      }
    }
    runs.add(set.withIntervals(run));
    return runs;
  }
}
