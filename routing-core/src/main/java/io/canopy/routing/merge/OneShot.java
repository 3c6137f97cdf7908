package io.canopy.routing.merge;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.cluster.Effort;
import io.canopy.routing.merge.cluster.ImperfectMerging;
import io.canopy.routing.merge.cluster.Steering;
import io.canopy.routing.merge.exact.ExactMerging;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.pack.Packing;
import io.canopy.routing.merge.pack.Splitting;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.MinimalCover;
import io.canopy.routing.traffic.Traffic;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compacts a whole set of filters, by giving a table's stages all of them in one change. Unlike a
 * table, it lets an exact merger grow to any size, and searches longer for imperfect ones.
 */
public final class OneShot {
  /**
   * A deployed conjunction stays while it passes no more than this many times the events that a new
   * one would.
   */
  private static final double STALENESS_BORNE = 1.25;

  private final Collection<Conjunction> wanted;
  private final Settings settings;
  private final Rule rule;
  private final BudgetMeter budget;
  private final List<Conjunction> cover;
  private final Deployment deployment;

  /**
   * How to compact.
   *
   * @param rate the share of what a merger passes that may be unwanted, where no budget forces more
   * @param sample typical events, for the estimate of the traffic
   */
  public record Settings(
      Rule rule,
      double rate,
      BudgetMeter budget,
      Hints hints,
      List<Notification> sample,
      Effort effort) {}

  /**
   * The outcome of a compaction.
   *
   * @param widened whether merging made the filters match more than those given
   * @param brokenHints the {@code never-widen} attributes that are wider
   */
  public record Outcome(List<Filter> filters, boolean widened, List<String> brokenHints) {}

  /**
   * Prepares to compact filters.
   *
   * @param deployed the outcome of an earlier run, of which as much as is reasonable stays
   */
  public OneShot(Collection<Conjunction> filters, Settings settings, List<Filter> deployed) {
    this.wanted = filters;
    this.settings = settings;
    this.rule = settings.rule();
    this.budget = settings.budget();
    this.cover = MinimalCover.of(filters);
    this.deployment = new Deployment(deployed, cover, budget);
  }

  /** Returns the minimal cover, unless the budget demands merging. */
  public Outcome cover() {
    return areWithinBudget(cover) ? new Outcome(List.copyOf(cover), false, List.of()) : merge();
  }

  /** Merges exactly, and then imperfectly as far as the rate allows or the budget demands. */
  public Outcome merge() {
    List<Conjunction> exact = exactlyBeside(deployment.exact(rule));
    List<Filter> packed = packed(exact);
    if (packed == null && !deployment.isEmpty()) {
      exact = exactlyBeside(List.of());
      packed = packed(exact);
    }
    boolean widenedByRule = !rule.isPerfect() && !Set.copyOf(cover).containsAll(exact);
    if (packed != null && settings.rate() == 0) {
      return outcome(packed, widenedByRule);
    }
    Steering steering = steering();
    List<Conjunction> tight = deployment.stillTight(steering.traffic(), STALENESS_BORNE);
    ImperfectMerging imperfect = new ImperfectMerging(steering);
    imperfect.startFrom(deployment.filters());
    Delta<Filter> merged =
        imperfect.apply(Delta.adding(tight.isEmpty() ? exact : exactlyBeside(tight)));
    if (steering.effort().reviewsSet()) {
      merged.include(imperfect.refresh());
    }
    List<Filter> filters = List.copyOf(merged.added());
    Set<Conjunction> given = Set.copyOf(exact);
    boolean widened =
        filters.stream()
            .flatMap(filter -> imperfect.originsOf(filter).stream())
            .anyMatch(origin -> !given.contains(origin.filter()));
    return outcome(filters, widened || widenedByRule);
  }

  /** Builds the estimate of the traffic, which only imperfect merging needs. */
  private Steering steering() {
    Traffic traffic = new Traffic(settings.sample(), null);
    traffic.subscribed(0, Delta.adding(wanted));
    return new Steering(settings.rate(), budget, settings.hints(), traffic, settings.effort());
  }

  /** Returns deployed conjunctions as they are, and the exact mergers of what they do not cover. */
  private List<Conjunction> exactlyBeside(List<Conjunction> kept) {
    // Even if the budget limits no length, a merger must be short enough to be parsed again.
    BudgetMeter readable = new BudgetMeter(BudgetMeter.ANY, Limits.DEFAULT.maxFilterLength(), null);
    Set<Conjunction> pieces = new LinkedHashSet<>(kept);
    for (Conjunction merger :
        ExactMerging.unbounded(rule).apply(Delta.adding(deployment.notCoveredBy(kept))).added()) {
      boolean measured = budget.limitsLength() || Parts.extraTerms(merger) > 0;
      pieces.addAll(
          measured
              ? Splitting.piecesOf(merger, budget.limitsLength() ? budget : readable)
              : List.of(merger));
    }
    return List.copyOf(pieces);
  }

  /**
   * Returns conjunctions as filters within the budget, or null if they are too many or too long.
   */
  private @Nullable List<Filter> packed(List<Conjunction> conjunctions) {
    if (deployment.isEmpty() && areWithinBudget(conjunctions)) {
      return List.copyOf(conjunctions);
    } else if (!areShortEnough(conjunctions)) {
      return null;
    }
    Packing packing = new Packing(budget, true);
    for (Conjunction conjunction : conjunctions) {
      packing.add(conjunction, budget.limitsLength() ? budget.lengthOf(conjunction) : 0);
    }
    packing.keep(Lists.transform(deployment.filters(), Filter::conjunctions));
    return packing.settle() ? List.copyOf(packing.take().added()) : null;
  }

  /** Tells whether the budget takes the conjunctions as they are, each as a filter of its own. */
  private boolean areWithinBudget(List<Conjunction> conjunctions) {
    return conjunctions.size() <= budget.mostFilters() && areShortEnough(conjunctions);
  }

  private boolean areShortEnough(List<Conjunction> conjunctions) {
    return conjunctions.stream().allMatch(budget::fits);
  }

  private Outcome outcome(List<Filter> filters, boolean widened) {
    return new Outcome(
        filters,
        widened,
        widened && settings.hints().forbidsWidening()
            ? settings.hints().widenedBy(Origins.withPieces(cover, filters))
            : List.of());
  }
}
