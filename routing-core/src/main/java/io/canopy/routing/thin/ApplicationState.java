package io.canopy.routing.thin;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a group keeps for one application. It passes each tuple that the application selects to the
 * {@link Series} of the tuple's key.
 */
final class ApplicationState {
  final CandidateSets sets;

  /** Goes into the seed of its random samples, so that they differ from other applications'. */
  final long serial;

  private final Specification specification;
  private final @Nullable Filter selector;
  private final @Nullable Reading key;
  private final Supplier<Series> newSeries;
  private final Series unkeyed;

  /** With the key that was seen longest ago first. */
  private final Map<String, Series> byKey = new LinkedHashMap<>(16, 0.75f, true);

  private final int maxKeys;
  private long skipped;
  private boolean hasFailed;

  ApplicationState(Specification specification, long serial, Strategy strategy, int maxKeys) {
    this.specification = specification;
    this.serial = serial;
    this.maxKeys = maxKeys;
    this.sets = new CandidateSets(specification.need() instanceof Need.Sample);
    this.selector = specification.selector().equals(Filter.all()) ? null : specification.selector();
    this.key = specification.key().map(Reading::new).orElse(null);
    this.newSeries = seriesOf(specification, sets, strategy != Strategy.SELF_INTERESTED);
    this.unkeyed = newSeries.get();
  }

  private static Supplier<Series> seriesOf(
      Specification specification, CandidateSets sets, boolean findsRuns) {
    Reading[] attributes =
        specification.attributes().stream().map(Reading::new).toArray(Reading[]::new);
    Reading time = specification.time().map(Reading::new).orElse(null);
    Need need = specification.need();
    List<double[]> points = new ArrayList<>();
    return switch (need.kind()) {
      case DC1, DC2, DC3 ->
          () -> new NumberSeries(sets, (Need.Change) need, findsRuns, attributes, time);
      case EUCLIDEAN, DISTANCE ->
          () -> new PointSeries(sets, (Need.Change) need, findsRuns, attributes, points);
      case SS -> () -> new StratumSeries(sets, (Need.Sample) need, attributes[0], time);
      case MEMBERSHIP -> () -> new MemberSeries(sets, (Need.Membership) need);
    };
  }

  void offer(Notification tuple, int position) {
    try {
      if (selector == null || selector.matches(tuple)) {
        Series series = key == null ? unkeyed : seriesOf(key.text(tuple));
        if (series == null || !series.offer(tuple, position)) {
          skipped++;
        }
      }
    } catch (RuntimeException failure) {
      // One application's function must not cost the others their tuple.
      skipped++;
      logFirst(failure);
    }
  }

  private @Nullable Series seriesOf(@Nullable String name) {
    Series series = byKey.get(name);
    if (series == null && name != null) {
      if (byKey.size() == maxKeys) {
        byKey.remove(byKey.keySet().iterator().next());
      }
      series = newSeries.get();
      byKey.put(name, series);
    }
    return series;
  }

  private void logFirst(RuntimeException failure) {
    if (!hasFailed) {
      hasFailed = true;
      System.getLogger("io.canopy.routing")
          .log(System.Logger.Level.WARNING, "Skipping a tuple for " + specification, failure);
    }
  }

  /**
   * Tells whether each candidate set needs one tuple, and holds every tuple of the batch from its
   * first to its last.
   */
  boolean hasOnlyIntervals() {
    return sets.count() == 0 || (key == null && !sets.areStrata() && sets.missesNoTuple());
  }

  long skipped() {
    return skipped;
  }
}
