package io.canopy.bench.section;

import static java.util.Map.entry;

import io.canopy.bench.report.Limit;
import io.canopy.bench.workload.Workloads;
import java.util.Map;

/** What Canopy is required to reach. */
final class Targets {
  static final int USUAL_FILTERS = 100_000;
  static final int MILLION = 1_000_000;

  static final Limit REMOVE_OVER_RULER = Limit.atLeast(10, "x");
  static final Limit OVER_SCAN = Limit.atLeast(1, "x");
  static final Limit TWO_THREADS = Limit.atLeast(1.7, "x");
  static final Limit TAIL = Limit.atMost(1000, "us");
  static final Limit TEN_TIMES_THE_FILTERS = Limit.atMost(3, "x");
  static final Limit TEN_TIMES_THE_LIST = Limit.atMost(15, "x");
  static final Limit SIX_GROUPS_HEAP = Limit.atMost(5000, "B");
  static final Limit MILLION_LOAD = Limit.atMost(60, "s");
  static final Limit ORDERED_OVER_GEO = Limit.atMost(5, "x");
  static final Limit ROUTE_OVER_MATCH = Limit.atMost(1.5, "x");

  static final int SUBSCRIPTIONS = 200_000;
  static final Limit MATCH_OVER_ROUTE = Limit.atMost(1.3, "x");
  static final Limit SUBSCRIPTION_HEAP = Limit.atMost(200, "B");
  static final Limit SUBSCRIBING_OVER_LOADING = Limit.atLeast(5, "x");

  // Merging in a table under churn. Times and bytes are over those with no merging.
  static final Limit PERFECT_TIME = Limit.atMost(4, "x");
  static final Limit PERFECT_TIME_AMONG_MANY = Limit.atMost(3, "x");
  static final Limit PERFECT_BYTES = Limit.atMost(1, "x");
  static final Limit IMPERFECT_TIME = Limit.atMost(10, "x");
  static final Limit UNWANTED = Limit.atMost(15, "%");
  static final Limit SLOWEST_CHANGE = Limit.atMost(3, "x");
  static final Limit LARGEST_UPDATE = Limit.atMost(40, "filters");
  static final Limit TRAFFIC = Limit.atMost(1.25, "x");
  static final Limit LEARNT_TRAFFIC = Limit.atMost(1.5, "x");

  /** How many times faster than Event Ruler a filter is parsed and added. */
  static final Map<String, Limit> ADD_OVER_RULER =
      Map.of(
          "cloud",
          Limit.atLeast(2, "x"),
          "logs",
          Limit.atLeast(15, "x"),
          "geo",
          Limit.atLeast(15, "x"));

  /**
   * By a workload's label. Files are used in full, up to a million filters, and held to the limits
   * that are set for the network rules of EasyList.
   */
  static final Map<String, Matching> MATCHING =
      Map.ofEntries(
          entry("alerts", besidePeers(USUAL_FILTERS, 12_000, 430)),
          entry("geo", besidePeers(10_000, 12, 600)),
          entry("targeting", besidePeers(USUAL_FILTERS, 2000, 900)),
          entry("logs", besidePeers(USUAL_FILTERS, 180, 480)),
          entry("cloud", besidePeers(USUAL_FILTERS, 3, 420)),
          entry("tenants", beside(Baseline.PARSING, USUAL_FILTERS, 5, 500)),
          entry("topics", beside(Baseline.PARSING, USUAL_FILTERS, 10, 600)),
          entry("dense", beside(Baseline.BITMAPS, MILLION, 1, 1200)),
          entry(Workloads.OWN, beside(Baseline.PARSING, MILLION, 8, 900)));

  /** What the time of a match is compared with. */
  enum Baseline {
    FASTER_PEER,
    PARSING,
    BITMAPS
  }

  /** With so many filters: the ratio to a baseline, and the most bytes for each. */
  record Matching(Baseline baseline, int filters, Limit ratio, double heap) {}

  private static Matching besidePeers(int filters, double timesFaster, double heap) {
    return new Matching(Baseline.FASTER_PEER, filters, Limit.atLeast(timesFaster, "x"), heap);
  }

  private static Matching beside(Baseline yardstick, int filters, double timesAsLong, double heap) {
    return new Matching(yardstick, filters, Limit.atMost(timesAsLong, "x"), heap);
  }

  private Targets() {}
}
