package io.canopy.bench.section;

import io.canopy.bench.engine.Contender;
import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.Workloads;
import java.util.function.Function;

/** Matching, heap and changes of the index, beside the peers and the naive scan. */
final class BesidePeers {
  private final Trials trials;
  private final Report report;
  private final Figure matches;
  private final Figure heaps;
  private final Figure adds;
  private final Figure removals;

  BesidePeers(Trials trials) {
    this.trials = trials;
    report = trials.report();
    matches =
        report.figure(
            "matching", "From JSON text to the matching keys", "workload", "microseconds an event");
    heaps = report.figure("heap", "Retained heap", "workload", "bytes a filter");
    adds = report.figure("add", "Parse and add", "workload", "microseconds a filter");
    removals = report.figure("remove", "Remove", "workload", "microseconds a filter");
  }

  void run() {
    for (String workload : trials.settings().workloadsOr(Workloads.REFERENCE)) {
      Targets.Matching target = Targets.MATCHING.get(workload);
      int filters =
          trials.settings().scaled(target == null ? Targets.USUAL_FILTERS : target.filters());
      Function<Contender, Outcome> outcomes =
          contender -> trials.run(Trial.engine(contender, workload, filters));
      String label = Workloads.label(workload);
      for (Contender contender : Contender.values()) {
        Outcome outcome = outcomes.apply(contender);
        matches.add(contender.title(), label, outcome.micros());
        heaps.add(contender.title(), label, outcome.get(Gauge.HEAP));
        adds.add(contender.title(), label, outcome.get(Gauge.ADD));
        removals.add(contender.title(), label, outcome.get(Gauge.REMOVE));
      }
      if (target == null) {
        IndexSections.judgeAgainstScan(trials, workload, filters);
      } else {
        judgeMatching(label, target, outcomes);
        judgeChanges(label, outcomes.apply(Contender.CANOPY), outcomes.apply(Contender.RULER));
      }
    }
  }

  private void judgeMatching(
      String workload, Targets.Matching target, Function<Contender, Outcome> outcomes) {
    Contender fastest =
        outcomes.apply(Contender.ARTEMIS).micros().isBelow(outcomes.apply(Contender.RULER).micros())
            ? Contender.ARTEMIS
            : Contender.RULER;
    Outcome peer = outcomes.apply(fastest);
    Outcome canopy = outcomes.apply(Contender.CANOPY);
    report.target(
        "Match from text, against the faster peer",
        workload,
        peer.micros().over(canopy.micros()),
        Limit.atLeast(target.speedup(), "x"),
        Outcome.pair("Canopy", canopy.micros(), fastest.title(), peer.micros()));
    report.target(
        "Heap for each filter",
        workload,
        canopy.get(Gauge.HEAP),
        Limit.atMost(target.heap(), "B"),
        peer.isLeftOut() ? "" : fastest.title() + " " + peer.get(Gauge.HEAP).in("B"));
  }

  private void judgeChanges(String workload, Outcome canopy, Outcome ruler) {
    Limit addLimit = Targets.ADD_OVER_RULER.get(workload);
    if (addLimit != null) {
      judgeChange("Parse and add", workload, canopy.get(Gauge.ADD), ruler.get(Gauge.ADD), addLimit);
      judgeChange(
          "Remove",
          workload,
          canopy.get(Gauge.REMOVE),
          ruler.get(Gauge.REMOVE),
          Targets.REMOVE_OVER_RULER);
    }
  }

  private void judgeChange(
      String what, String workload, Quantity canopy, Quantity ruler, Limit limit) {
    report.target(
        what + ", against Event Ruler",
        workload,
        ruler.over(canopy),
        limit,
        Outcome.pair("Canopy", canopy, "Event Ruler", ruler));
  }
}
