package io.canopy.bench.section;

import io.canopy.bench.churn.ChurnCost;
import io.canopy.bench.churn.ChurnLoad;
import io.canopy.bench.churn.ChurnRun;
import io.canopy.bench.churn.RouterChain;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Table;
import io.canopy.bench.workload.Workloads;
import io.canopy.routing.Budget;
import io.canopy.routing.Compaction;
import io.canopy.routing.Merging;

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
    ChurnCost none = measure("none", Merging.none(), 1, 0);
    row("none", none, none, "");
    perfect(none);
    rate(none);
    // The budgets shrink with the table, or they would not bind in a small one.
    int many = Math.max(1, load.size() / 10);
    int few = Math.max(1, load.size() * 3 / 100);
    budget(Digits.print(many) + " filters", Budget.ofFilters(many), none);
    budget(Digits.print(few) + " filters of 2,048 characters", Budget.of(few, 2048), none);
  }

  private void perfect(ChurnCost none) {
    String kind = "perfect";
    ChurnCost cost = measure(kind, Merging.perfect(), 1, 0);
    row(kind, cost, none, "");
    judgeTime(kind, cost, none, Targets.PERFECT_TIME);
    judge(
        kind,
        "encoded bytes over the text of none",
        cost.encoded() / none.text(),
        Targets.PERFECT_BYTES,
        pair(cost.encoded(), "none", none.text(), " B a change"));
    String crowd = ", " + NEIGHBOURS + " neighbours";
    judgeTime(
        kind + crowd,
        measure(kind + crowd, Merging.perfect(), NEIGHBOURS, 0),
        measure("none" + crowd, Merging.none(), NEIGHBOURS, 0),
        Targets.PERFECT_TIME_AMONG_MANY);
  }

  private void rate(ChurnCost none) {
    String kind = "a rate of 0.1";
    ChurnCost cost = measure(kind, Merging.imperfect(0.1).withSample(load.sample()), 1, 0);
    row(kind, cost, none, "");
    judgeTime(kind, cost, none, Targets.IMPERFECT_TIME);
    judge(
        kind,
        "unwanted share of the events passed",
        100 * cost.unwanted(),
        Targets.UNWANTED,
        pair(100 * cost.passed(), "wanted", 100 * cost.wanted(), " %"));
  }

  private void budget(String kind, Budget budget, ChurnCost none) {
    Merging sampled = Merging.imperfect(budget).withSample(load.sample());
    ChurnCost cost = measure(kind, sampled, 1, 0);
    judgeTime(kind, cost, none, Targets.IMPERFECT_TIME);
    judge(
        kind,
        "slowest change over " + GRACE_MILLIS + " ms plus that of none",
        cost.slowestMillis() / (GRACE_MILLIS + none.slowestMillis()),
        Targets.SLOWEST_CHANGE,
        pair(cost.slowestMillis(), "none", none.slowestMillis(), " ms"));
    judge(
        kind,
        "largest update beyond that of none",
        cost.largestUpdate() - none.largestUpdate(),
        Targets.LARGEST_UPDATE,
        pair(cost.largestUpdate(), "none", none.largestUpdate(), " filters"));
    row(kind, cost, none, print(judgeTraffic(kind, cost, sampled, Targets.TRAFFIC)));

    String learning = kind + ", learning";
    ChurnCost learnt =
        measure(learning, Merging.imperfect(budget).learning(), 1, EVENTS_TO_LEARN_FROM);
    row(
        learning,
        learnt,
        none,
        print(judgeTraffic(learning, learnt, sampled, Targets.LEARNT_TRAFFIC)));
  }

  private ChurnCost measure(String kind, Merging merging, int neighbours, int eventsPerChange) {
    String trial = "merging, " + workload + ", " + kind;
    trials.tell(trial);
    ChurnCost cost = ChurnRun.measure(load, merging, neighbours, eventsPerChange);
    if (cost.isLeftOut()) {
      trials
          .report()
          .leftOut(trial, "loading takes over " + ChurnRun.LONGEST_LOAD.toSeconds() + " s");
    } else {
      trials.report().measurement(trial, "mean", cost.micros(), "us/op");
      trials.report().measurement(trial, "text", cost.text(), "B/op");
      trials.report().measurement(trial, "encoded", cost.encoded(), "B/op");
    }
    return cost;
  }

  private void row(String kind, ChurnCost cost, ChurnCost none, String traffic) {
    table.add(
        workload,
        kind,
        print(cost.held()),
        print(100 * cost.passed()),
        print(100 * cost.wanted()),
        print(cost.micros() / none.micros()),
        print(cost.slowestMillis()),
        print(cost.largestUpdate()),
        print(cost.encoded() / none.text()),
        traffic);
  }

  private void judgeTime(String kind, ChurnCost cost, ChurnCost none, Limit limit) {
    judge(
        kind,
        "time of a change over none",
        cost.micros() / none.micros(),
        limit,
        pair(cost.micros(), "none", none.micros(), " us"));
  }

  /** Judges and returns the traffic over that of the same subscriptions, compacted in one go. */
  private double judgeTraffic(String kind, ChurnCost cost, Merging sampled, Limit limit) {
    double compacted =
        cost.isLeftOut()
            ? Double.NaN
            : load.sharePassedBy(Compaction.with(sampled).compact(cost.subscribed()).filters());
    double ratio = cost.passed() == 0 && compacted == 0 ? 1 : cost.passed() / compacted;
    judge(
        kind,
        "traffic over Compaction's",
        ratio,
        limit,
        pair(100 * cost.passed(), "Compaction", 100 * compacted, " %"));
    return ratio;
  }

  private void judge(String kind, String what, double value, Limit limit, String from) {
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
      table.add(where, print(encoded), print(text), print(encoded / text));
    }
  }

  private static String pair(double value, String other, double otherValue, String unit) {
    return Double.isNaN(value + otherValue)
        ? "left out"
        : print(value) + unit + ", " + other + " " + print(otherValue) + unit;
  }

  private static String print(double value) {
    return Double.isNaN(value) ? "" : Digits.print(value);
  }
}
