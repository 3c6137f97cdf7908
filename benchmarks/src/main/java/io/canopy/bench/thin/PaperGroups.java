package io.canopy.bench.thin;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.Strategy;
import io.canopy.routing.thin.ThinningGroup;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The paper's groups of filters, fitted to a trace. The paper derives its numbers from the average
 * state change (ASC) of what a filter measures, so each is scaled by this trace's ASC over the
 * buoy's.
 */
final class PaperGroups {
  static final int IN_TABLE = 10;

  private static final List<String> AVERAGED = List.of("thermo2", "thermo4", "thermo6");

  /** The paper gives none for thermo5, so that is its one filter's delta. */
  private static final Map<String, Double> BUOY_ASC =
      Map.of(
          "fluoro", 3.012, "thermo2", 0.023, "thermo4", 0.031, "thermo5", 0.03, "thermo6", 0.025);

  private static final double BUOY_ASC_OF_AVERAGE = 0.03;
  private static final double BUOY_ASC_OF_TREND = 5.79;

  /** The paper's interval of 1,000 ms, at its 10 ms for a tuple. */
  private static final int STRATUM = 100;

  /** A change below this share of the largest value is an error of rounding. */
  private static final double ROUNDING = 1e-9;

  private final Trace trace;
  private final int factor;

  /** The factor is on every delta, slack and threshold, and is 1 for the paper's. */
  PaperGroups(Trace trace, int factor) {
    this.trace = trace;
    this.factor = factor;
  }

  static ThinningGroup<Integer, Notification> start(
      List<Specification> specifications, Strategy strategy, int batch) {
    ThinningGroup<Integer, Notification> group =
        ThinningGroup.builder().strategy(strategy).batch(batch).build();
    specifications.forEach(each -> group.join(group.applications().size(), each));
    return group;
  }

  /** Returns a row of the paper's Table 2, from 1. */
  List<Specification> inTable(int number) {
    return switch (number) {
      case 1 ->
          List.of(dc1("fluoro", 3.012, 1.506), dc1("fluoro", 7.024, 3.012), dc1("fluoro", 5, 2.5));
      case 2 ->
          List.of(
              dc1("thermo2", 0.023, 0.0115),
              dc1("thermo2", 0.0464, 0.023),
              dc1("thermo2", 0.0315, 0.0107));
      case 3 ->
          List.of(
              dc1("thermo4", 0.031, 0.0155),
              dc1("thermo4", 0.062, 0.031),
              dc1("thermo4", 0.048, 0.024));
      case 4 ->
          List.of(
              dc1("thermo6", 0.025, 0.0125),
              dc1("thermo6", 0.05, 0.025),
              dc1("thermo6", 0.0345, 0.0172));
      case 5 -> List.of(dc3(0.03, 0.015), dc3(0.06, 0.03), dc3(0.0452, 0.0226));
      case 6 -> List.of(dc2(11.59, 5.79), dc2(5.79, 2.89), dc2(7.5, 3.75));
      case 7 -> List.of(ss(0.15, 50, 20), ss(0.3, 50, 20), ss(0.23, 50, 20));
      case 8 -> mixedWith(dc1("thermo5", 0.03, 0.015));
      case 9 -> mixedWith(dc2(3, 1.5));
      case 10 -> mixedWith(ss(0.1, 90, 50));
      default -> throw new IllegalArgumentException("the paper has no group " + number);
    };
  }

  /** Returns group 3 with each slack a share of its delta. */
  List<Specification> withSlack(double share) {
    return List.of(
        dc1("thermo4", 0.031, 0.031 * share),
        dc1("thermo4", 0.062, 0.062 * share),
        dc1("thermo4", 0.048, 0.048 * share));
  }

  /** Returns filters with deltas of 2, 3 and so many ASC, and a slack of half an ASC. */
  List<Specification> withDelta(double timesAsc) {
    return List.of(
        dc1("thermo4", 0.062, 0.0155),
        dc1("thermo4", 0.093, 0.0155),
        dc1("thermo4", 0.031 * timesAsc, 0.0155));
  }

  /** Returns filters with random deltas of 1 to 6 ASC. */
  List<Specification> ofSize(int size, long seed) {
    return new Random(seed)
        .doubles(size, 0.031, 0.186)
        .mapToObj(delta -> dc1("thermo4", delta, 0.015))
        .toList();
  }

  private List<Specification> mixedWith(Specification third) {
    return List.of(dc1("thermo4", 0.03, 0.015), dc3(0.03, 0.015), third);
  }

  private Specification dc1(String attribute, double delta, double slack) {
    double scale = scaleOf(attribute);
    return Specification.dc1(attribute, delta * scale, slack * scale);
  }

  private Specification dc2(double delta, double slack) {
    double scale = scale(trace.series("fluoro").changes(), BUOY_ASC_OF_TREND);
    return Specification.dc2("fluoro", delta * scale, slack * scale);
  }

  private Specification dc3(double delta, double slack) {
    Readings averages = Readings.meanOf(AVERAGED.stream().map(trace::series).toList());
    double scale = scale(averages, BUOY_ASC_OF_AVERAGE);
    return Specification.dc3(AVERAGED, delta * scale, slack * scale);
  }

  private Specification ss(double threshold, double high, double low) {
    return Specification.stratified("thermo4", STRATUM, threshold * scaleOf("thermo4"), high, low);
  }

  private double scaleOf(String attribute) {
    return scale(trace.series(attribute), requireNonNull(BUOY_ASC.get(attribute)));
  }

  /**
   * Returns the factor that fits the paper's deltas to a series. Repeated readings are left out of
   * its average change, or a slow sensor would get deltas below its resolution. A series that never
   * changes keeps the paper's deltas.
   */
  private double scale(Readings states, double buoyAsc) {
    double rounding = ROUNDING * states.known().map(Math::abs).max().orElse(0);
    double asc =
        states
            .changes()
            .known()
            .map(Math::abs)
            .filter(change -> change > rounding)
            .average()
            .orElse(buoyAsc);
    return factor * asc / buoyAsc;
  }
}
