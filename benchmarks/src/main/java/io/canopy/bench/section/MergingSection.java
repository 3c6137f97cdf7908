package io.canopy.bench.section;

import io.canopy.bench.churn.ChurnCost;
import io.canopy.bench.churn.ChurnLoad;
import io.canopy.bench.churn.ChurnRun;
import io.canopy.bench.churn.RouterChain;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.report.Table;
import io.canopy.bench.workload.Workloads;
import io.canopy.routing.Budget;
import io.canopy.routing.Compaction;
import io.canopy.routing.Merging;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Each kind of merging in a table under churn, beside no merging. It runs in this JVM. */
final class MergingSection {
  private static final int SUBSCRIPTIONS = 10_000;
  private static final int FEWEST_EVENTS = 4000;
  private static final int NEIGHBOURS = 50;
  private static final int EVENTS_TO_LEARN_FROM = 5;

  /** Added to the slowest change with no merging, which alone is too short to divide by. */
  private static final int GRACE_MILLIS = 20;

  private final Trials trials;
  private final Table table;
  private final String workload;
  private final ChurnLoad load;

  /** One table's run, which has no cost if it was left out. */
  private record Run(Optional<ChurnCost> cost) {
    Quantity get(ToDoubleFunction<ChurnCost> part) {
      return cost.map(known -> Quantity.of(part.applyAsDouble(known))).orElse(Quantity.UNMEASURED);
    }

    Quantity percent(ToDoubleFunction<ChurnCost> share) {
      return get(share).times(100);
    }
  }

  private MergingSection(Trials trials, Table table, String workload, ChurnLoad load) {
    this.trials = trials;
    this.table = table;
    this.workload = workload;
    this.load = load;
  }

  static void run(Trials trials) {
    int size = trials.settings().scaled(SUBSCRIPTIONS);
    Table table =
        trials
            .report()
            .table(
                "Merging under churn",
                "Workload",
                "Merging",
                "Filters held",
                "Passed, %",
                "Wanted, %",
                "Time over none",
                "Slowest change, ms",
                "Largest update",
                "Encoded over text of none",
                "Traffic over Compaction's");
    for (String name : trials.settings().workloadsOr(Workloads.FOR_MERGING)) {
      String label = Workloads.label(name);
      ChurnLoad load =
          ChurnLoad.of(Workloads.named(name, 2 * size, Math.max(FEWEST_EVENTS, 4 * size)));
      if (load.size() == 0 || load.sample().isEmpty()) {
        trials.report().leftOut("merging, " + label, "needs two filters and two events");
      } else {
        new MergingSection(trials, table, label, load).kinds();
      }
    }
    chain(trials, size);
  }

  private void kinds() {
    measure("perfect, to warm up", Merging.perfect(), 1, 0);
    measure("none, to warm up", Merging.none(), 1, 0);
    Run none = measure("none", Merging.none(), 1, 0);
    row("none", none, none, Quantity.UNMEASURED);
    perfect(none);
    rate(none);
    // The budgets shrink with the table, or they would not bind in a small one.
    int many = Math.max(1, load.size() / 10);
    int few = Math.max(1, load.size() * 3 / 100);
    budget(Digits.print(many) + " filters", Budget.ofFilters(many), none);
    budget(Digits.print(few) + " filters of 2,048 characters", Budget.of(few, 2048), none);
  }

  private void perfect(Run none) {
    String kind = "perfect";
    Run run = measure(kind, Merging.perfect(), 1, 0);
    row(kind, run, none, Quantity.UNMEASURED);
    judgeTime(kind, run, none, Targets.PERFECT_TIME);
    Quantity encoded = run.get(ChurnCost::encoded);
    Quantity text = none.get(ChurnCost::text);
    judge(
        kind,
        "encoded bytes over the text of none",
        encoded.over(text),
        Targets.PERFECT_BYTES,
        pair(encoded, "none", text, "B a change"));
    String crowd = ", " + NEIGHBOURS + " neighbours";
    judgeTime(
        kind + crowd,
        measure(kind + crowd, Merging.perfect(), NEIGHBOURS, 0),
        measure("none" + crowd, Merging.none(), NEIGHBOURS, 0),
        Targets.PERFECT_TIME_AMONG_MANY);
  }

  private void rate(Run none) {
    String kind = "a rate of 0.1";
    Run run = measure(kind, Merging.imperfect(0.1).withSample(load.sample()), 1, 0);
    row(kind, run, none, Quantity.UNMEASURED);
    judgeTime(kind, run, none, Targets.IMPERFECT_TIME);
    judge(
        kind,
        "unwanted share of the events passed",
        run.percent(ChurnCost::unwanted),
        Targets.UNWANTED,
        pair(run.percent(ChurnCost::passed), "wanted", run.percent(ChurnCost::wanted), "%"));
  }

  private void budget(String kind, Budget budget, Run none) {
    Merging sampled = Merging.imperfect(budget).withSample(load.sample());
    Run run = measure(kind, sampled, 1, 0);
    judgeTime(kind, run, none, Targets.IMPERFECT_TIME);
    judgePeaks(kind, run, none);
    row(kind, run, none, judgeTraffic(kind, run, sampled, Targets.TRAFFIC));

    String learning = kind + ", learning";
    Run learnt = measure(learning, Merging.imperfect(budget).learning(), 1, EVENTS_TO_LEARN_FROM);
    row(learning, learnt, none, judgeTraffic(learning, learnt, sampled, Targets.LEARNT_TRAFFIC));
  }

  private void judgePeaks(String kind, Run run, Run none) {
    Quantity slowest = run.get(ChurnCost::slowestMillis);
    Quantity slowestOfNone = none.get(ChurnCost::slowestMillis);
    judge(
        kind,
        "slowest change over " + GRACE_MILLIS + " ms plus that of none",
        slowest.over(slowestOfNone.plus(GRACE_MILLIS)),
        Targets.SLOWEST_CHANGE,
        pair(slowest, "none", slowestOfNone, "ms"));
    Quantity largest = run.get(ChurnCost::largestUpdate);
    Quantity largestOfNone = none.get(ChurnCost::largestUpdate);
    judge(
        kind,
        "largest update beyond that of none",
        largest.minus(largestOfNone),
        Targets.LARGEST_UPDATE,
        pair(largest, "none", largestOfNone, "filters"));
  }

  private Run measure(String kind, Merging merging, int neighbours, int eventsPerChange) {
    String trial = "merging, " + workload + ", " + kind;
    trials.tell(trial);
    Report report = trials.report();
    Optional<ChurnCost> measured = ChurnRun.measure(load, merging, neighbours, eventsPerChange);
    measured.ifPresentOrElse(
        each -> {
          report.measurement(trial, "mean", each.micros(), "us/op");
          report.measurement(trial, "text", each.text(), "B/op");
          report.measurement(trial, "encoded", each.encoded(), "B/op");
        },
        () ->
            report.leftOut(
                trial, "loading takes over " + ChurnRun.LONGEST_LOAD.toSeconds() + " s"));
    return new Run(measured);
  }

  private void row(String kind, Run run, Run none, Quantity traffic) {
    table.add(
        workload,
        kind,
        run.get(ChurnCost::held).cell(),
        run.percent(ChurnCost::passed).cell(),
        run.percent(ChurnCost::wanted).cell(),
        run.get(ChurnCost::micros).over(none.get(ChurnCost::micros)).cell(),
        run.get(ChurnCost::slowestMillis).cell(),
        run.get(ChurnCost::largestUpdate).cell(),
        run.get(ChurnCost::encoded).over(none.get(ChurnCost::text)).cell(),
        traffic.cell());
  }

  private void judgeTime(String kind, Run run, Run none, Limit limit) {
    Quantity merged = run.get(ChurnCost::micros);
    Quantity plain = none.get(ChurnCost::micros);
    judge(
        kind,
        "time of a change over none",
        merged.over(plain),
        limit,
        pair(merged, "none", plain, "us"));
  }

  /** Judges and returns the traffic over that of the same subscriptions, compacted in one go. */
  private Quantity judgeTraffic(String kind, Run run, Merging sampled, Limit limit) {
    Quantity passed = run.percent(ChurnCost::passed);
    Quantity compacted =
        run.percent(
            cost ->
                load.sharePassedBy(Compaction.with(sampled).compact(cost.subscribed()).filters()));
    // Two that both pass nothing are as good as each other.
    Quantity ratio =
        passed.isMeasured() && passed.equals(compacted) ? Quantity.of(1) : passed.over(compacted);
    judge(
        kind,
        "traffic over Compaction's",
        ratio,
        limit,
        pair(passed, "Compaction", compacted, "%"));
    return ratio;
  }

  private void judge(String kind, String what, Quantity value, Limit limit, String from) {
    trials.report().target("Merging, " + kind + ": " + what, workload, value, limit, from);
  }

  private static void chain(Trials trials, int size) {
    Table table =
        trials
            .report()
            .table(
                "Perfect merging over five routers, " + Digits.print(size) + " subscriptions",
                "Subscribers",
                "Encoded, B",
                "Text of none, B",
                "Encoded over text of none");
    for (int homes : new int[] {1, RouterChain.ROUTERS}) {
      String where = homes == 1 ? "at one end" : "spread over all five";
      trials.tell("merging, five routers, " + where);
      double text = RouterChain.measure(Merging.none(), size, homes).text();
      double encoded = RouterChain.measure(Merging.perfect(), size, homes).encoded();
      table.add(where, Digits.print(encoded), Digits.print(text), Digits.print(encoded / text));
    }
  }

  private static String pair(Quantity value, String other, Quantity otherValue, String unit) {
    return value.in(unit) + ", " + other + " " + otherValue.in(unit);
  }
}
