package io.canopy.bench.section;

import static io.canopy.bench.engine.Contender.ARTEMIS;
import static io.canopy.bench.engine.Contender.BITMAPS;
import static io.canopy.bench.engine.Contender.CANOPY;
import static io.canopy.bench.engine.Contender.RULER;
import static io.canopy.bench.engine.Contender.SCAN;

import io.canopy.bench.engine.Contender;
import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.section.Targets.Baseline;
import io.canopy.bench.workload.Workloads;
import java.util.List;

/** Matching, heap and changes of the index on one workload, beside the peers and the yardsticks. */
final class MatchingSection {
  private static final String PARSING = "Parsing alone";

  private final Trials trials;
  private final Report report;
  private final String workload;
  private final String label;
  private final int filters;
  private final List<Contender> contenders;

  private MatchingSection(Trials trials, String workload, int filters, List<Contender> contenders) {
    this.trials = trials;
    this.report = trials.report();
    this.workload = workload;
    this.label = Workloads.label(workload);
    this.filters = filters;
    this.contenders = contenders;
  }

  static void run(Trials trials) {
    for (String workload : trials.settings().workloadsOr(Workloads.FOR_MATCHING)) {
      Targets.Matching target = Targets.MATCHING.get(Workloads.label(workload));
      int most = target == null ? Targets.USUAL_FILTERS : target.filters();
      int filters = Workloads.available(workload, trials.settings().scaled(most));
      // Where bitmaps are the yardstick, the others would take minutes to load and to match.
      List<Contender> contenders =
          target != null && target.baseline() == Baseline.BITMAPS
              ? List.of(CANOPY, BITMAPS)
              : List.of(CANOPY, RULER, SCAN, ARTEMIS);
      MatchingSection section = new MatchingSection(trials, workload, filters, contenders);
      section.plot();
      section.tabulate();
      if (target != null) {
        section.judgeMatching(target);
        section.judgeChanges();
      }
      if (target == null || Workloads.isOwn(workload)) {
        IndexSections.judgeAgainstScan(trials, workload, filters);
      }
    }
  }

  private Outcome outcome(Contender contender) {
    return contenders.contains(contender)
        ? trials.run(Trial.engine(contender, workload, filters))
        : Outcome.LEFT_OUT;
  }

  private Quantity micros(Contender contender) {
    return outcome(contender).micros();
  }

  private Quantity parsing() {
    return trials.run(Trial.parsing(workload, filters)).micros();
  }

  private void plot() {
    Figure matches =
        report.figure(
            "matching", "From JSON text to the matching keys", "workload", "microseconds an event");
    Figure heaps = report.figure("heap", "Retained heap", "workload", "bytes a filter");
    Figure adds = report.figure("add", "Parse and add", "workload", "microseconds a filter");
    Figure removals = report.figure("remove", "Remove", "workload", "microseconds a filter");
    matches.add(PARSING, label, parsing());
    for (Contender contender : contenders) {
      Outcome outcome = outcome(contender);
      matches.add(contender.title(), label, outcome.micros());
      heaps.add(contender.title(), label, outcome.get(Gauge.HEAP));
      adds.add(contender.title(), label, outcome.get(Gauge.ADD));
      removals.add(contender.title(), label, outcome.get(Gauge.REMOVE));
    }
  }

  /**
   * Leads with the parsing and the other indexes, since any index beats a loop over all filters.
   */
  private void tabulate() {
    report
        .headline(
            "Microseconds from JSON text to the matching keys",
            "Workload",
            "Filters",
            CANOPY.title(),
            PARSING,
            "Canopy over parsing",
            RULER.title(),
            "Event Ruler over Canopy",
            BITMAPS.title())
        .add(
            label,
            Digits.print(filters),
            micros(CANOPY).cell(),
            parsing().cell(),
            micros(CANOPY).over(parsing()).cell(),
            micros(RULER).cell(),
            micros(RULER).over(micros(CANOPY)).cell(),
            micros(BITMAPS).cell());
    if (contenders.contains(SCAN)) {
      report
          .table("Microseconds an event with no index", "Workload", SCAN.title(), ARTEMIS.title())
          .add(label, micros(SCAN).cell(), micros(ARTEMIS).cell());
    }
  }

  private void judgeMatching(Targets.Matching target) {
    switch (target.baseline()) {
      case PARSING -> judgeTime("over parsing alone", "parsing", parsing(), target.ratio());
      case BITMAPS -> judgeTime("over plain bitmaps", "bitmaps", micros(BITMAPS), target.ratio());
      case FASTER_PEER -> {
        Contender peer = micros(ARTEMIS).isBelow(micros(RULER)) ? ARTEMIS : RULER;
        judgeLead(
            "Match from text, against the faster peer",
            peer,
            micros(CANOPY),
            micros(peer),
            target.ratio());
      }
    }
    Quantity ruler = outcome(RULER).get(Gauge.HEAP);
    report.target(
        "Heap for each filter",
        label,
        outcome(CANOPY).get(Gauge.HEAP),
        Limit.atMost(target.heap(), "B"),
        ruler.isMeasured() ? RULER.title() + " " + ruler.in("B") : "");
  }

  private void judgeTime(String what, String yardstick, Quantity micros, Limit limit) {
    report.target(
        "Match from text, " + what,
        label,
        micros(CANOPY).over(micros),
        limit,
        Outcome.pair(CANOPY.title(), micros(CANOPY), yardstick, micros));
  }

  private void judgeChanges() {
    Limit addLimit = Targets.ADD_OVER_RULER.get(workload);
    if (addLimit != null) {
      judgeChange("Parse and add", Gauge.ADD, addLimit);
      judgeChange("Remove", Gauge.REMOVE, Targets.REMOVE_OVER_RULER);
    }
  }

  private void judgeChange(String what, Gauge gauge, Limit limit) {
    judgeLead(
        what + ", against Event Ruler",
        RULER,
        outcome(CANOPY).get(gauge),
        outcome(RULER).get(gauge),
        limit);
  }

  private void judgeLead(String what, Contender peer, Quantity ours, Quantity theirs, Limit limit) {
    report.target(
        what,
        label,
        theirs.over(ours),
        limit,
        Outcome.pair(CANOPY.title(), ours, peer.title(), theirs));
  }
}
