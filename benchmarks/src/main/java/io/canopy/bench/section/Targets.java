package io.canopy.bench.section;

import io.canopy.bench.report.Limit;
import java.util.Map;

/** What Canopy is required to reach. */
final class Targets {
  static final int USUAL_FILTERS = 100_000;

  static final Limit REMOVE_OVER_RULER = Limit.atLeast(10, "x");
  static final Limit OVER_SCAN = Limit.atLeast(1, "x");
  static final Limit TWO_THREADS = Limit.atLeast(1.7, "x");
  static final Limit TAIL = Limit.atMost(1000, "us");
  static final Limit TEN_TIMES_THE_FILTERS = Limit.atMost(3, "x");
  static final Limit MILLION_LOAD = Limit.atMost(60, "s");
  static final Limit ORDERED_OVER_GEO = Limit.atMost(5, "x");
  static final Limit MERGING = Limit.atMost(5, "x");

  static final Limit ROUTE_OVER_MATCH = Limit.atMost(1.5, "x");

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

  static final Map<String, Matching> MATCHING =
      Map.of(
          "alerts", new Matching(USUAL_FILTERS, 5000, 500),
          "geo", new Matching(10_000, 12, 900),
          "targeting", new Matching(USUAL_FILTERS, 600, 1200),
          "logs", new Matching(USUAL_FILTERS, 60, 600),
          "cloud", new Matching(USUAL_FILTERS, 2, 600));

  /** With so many filters: how many times faster than the faster peer, and the bytes for each. */
  record Matching(int filters, double speedup, double heap) {}

  private Targets() {}
}
