package io.canopy.bench.section;

import io.canopy.bench.jmh.Gauge;
import io.canopy.bench.jmh.RestartBenchmark;
import io.canopy.bench.jmh.SubscriptionsBenchmark;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.Workloads;
import io.canopy.routing.Structure;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The sections that measure the routing table. */
final class TableSections {
  private static final List<String> USUAL = List.of("alerts", "geo", "chain", "sorted");
  private static final List<String> ORDERED = List.of("chain", "sorted");
  private static final List<String> ONLY_GEO = List.of("geo");

  private final Trials trials;
  private final Report report;
  private final Settings settings;

  TableSections(Trials trials) {
    this.trials = trials;
    report = trials.report();
    settings = trials.settings();
  }

  void changes() {
    int filters = settings.scaled(Targets.USUAL_FILTERS);
    for (String workload : settings.workloadsOr(USUAL)) {
      String label = Workloads.label(workload);
      Quantity plain = churn(workload, filters).micros();
      if (ORDERED.contains(workload)) {
        Quantity geo = churn("geo", filters).micros();
        report.target(
            "Table change, against geo",
            label,
            plain.over(geo),
            Targets.ORDERED_OVER_GEO,
            Outcome.pair(label, plain, "geo", geo));
        continue;
      }
      judgeGrowth(workload, settings.scaled(Targets.USUAL_FILTERS / 10), filters);
      Quantity merged =
          trials
              .run(Trial.table("churn", workload, filters, Trial.DEFAULT_STRUCTURE, true))
              .micros();
      report.target(
          "Table change with perfect merging, against none",
          label,
          merged.over(plain),
          Targets.PERFECT_TIME,
          Outcome.pair("with", merged, "without", plain));
      Quantity route =
          trials
              .run(Trial.table("route", workload, filters, Trial.DEFAULT_STRUCTURE, false))
              .micros();
      Quantity match = trials.run(Trial.index("match", workload, filters)).micros();
      report.target(
          "Route, against the index's match",
          label,
          route.over(match),
          Targets.ROUTE_OVER_MATCH,
          Outcome.pair("route", route, "match", match));
    }
  }

  void million() {
    int filters = settings.scaled(Targets.MILLION);
    for (String workload : settings.workloadsOr(ONLY_GEO)) {
      Outcome outcome = churn(workload, filters);
      report.target(
          "Parse and subscribe " + Digits.print(filters) + " filters",
          Workloads.label(workload),
          outcome.get(Gauge.LOAD),
          Targets.MILLION_LOAD,
          outcome.isLeftOut() ? "given up" : outcome.get(Gauge.HEAP).in("B a filter"));
      judgeGrowth(workload, settings.scaled(Targets.USUAL_FILTERS), filters);
    }
  }

  void embedding() {
    for (String workload : settings.workloadsOr(List.of("alerts", "geo"))) {
      String label = Workloads.label(workload);
      Outcome beside =
          trials.run(
              new Trial(
                  SubscriptionsBenchmark.class,
                  "inTurns",
                  workload,
                  settings.scaled(Targets.SUBSCRIPTIONS),
                  Map.of()));
      report.target(
          "Match of subscriptions, against the bare route",
          label,
          beside.get(Gauge.OVER_BARE),
          Targets.MATCH_OVER_ROUTE,
          "in turns");
      report.target(
          "Heap of a subscription, beyond the bare table's",
          label,
          beside.get(Gauge.HEAP),
          Targets.SUBSCRIPTION_HEAP,
          "ten for a client");
      Outcome restart =
          trials.run(
              new Trial(
                  RestartBenchmark.class,
                  "match",
                  workload,
                  settings.scaled(Targets.MILLION),
                  Map.of()));
      report.target(
          "Parsing and subscribing, against loading a snapshot",
          label,
          restart.get(Gauge.LOAD).over(restart.get(Gauge.RELOAD)),
          Targets.SUBSCRIBING_OVER_LOADING,
          "subscribing %s, loading %s, the first change %s"
              .formatted(
                  restart.get(Gauge.LOAD).in("s"),
                  restart.get(Gauge.RELOAD).in("s"),
                  restart.get(Gauge.CATCH_UP).in("s")));
    }
  }

  void structures() {
    int filters = settings.scaled(10_000);
    for (String workload : settings.workloadsOr(ONLY_GEO)) {
      String label = Workloads.label(workload);
      Figure figure =
          report.figure(
              "structures-" + label,
              "Table: subscribe or unsubscribe, "
                  + label
                  + ", "
                  + Digits.print(filters)
                  + " filters",
              "structure",
              "microseconds a change");
      for (Structure structure : Structure.values()) {
        for (boolean merging : List.of(false, true)) {
          figure.add(
              merging ? "Perfect merging" : "No merging",
              structure.name().toLowerCase(Locale.ROOT).replace('_', ' '),
              trials.run(Trial.table("churn", workload, filters, structure, merging)).micros());
        }
      }
    }
  }

  private void judgeGrowth(String workload, int few, int many) {
    Tenfold.judge(report, "Table change", workload, few, many, filters -> churn(workload, filters));
  }

  private Outcome churn(String workload, int filters) {
    return trials.run(Trial.churn(workload, filters));
  }
}
