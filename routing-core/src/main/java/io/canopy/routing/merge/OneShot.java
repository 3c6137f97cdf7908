package io.canopy.routing.merge;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.cluster.ImperfectMerging;
import io.canopy.routing.merge.cluster.Steering;
import io.canopy.routing.merge.exact.ExactMerging;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.pack.Packing;
import io.canopy.routing.merge.pack.Splitting;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.MinimalCover;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compacts a whole set of filters, by giving a table's stages all of them in one change, with no
 * bound on an exact merger and with more effort.
 */
public final class OneShot {
  /**
   * A deployed conjunction stays while it passes no more than this many times what a new one would.
   */
  private static final double STALENESS_BORNE = 1.25;

  private final Rule rule;
  private final Steering steering;
  private final BudgetMeter budget;
  private final List<Conjunction> cover;
  private final Deployment deployment;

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
  public OneShot(
      Collection<Conjunction> filters, Rule rule, Steering steering, List<Filter> deployed) {
    this.rule = rule;
    this.steering = steering;
    this.budget = steering.budget();
    this.cover = MinimalCover.of(filters);
    this.deployment = new Deployment(deployed, cover, budget);
    steering.traffic().subscribed(0, Delta.adding(filters));
  }

  /** Returns the minimal cover, unless the budget demands merging. */
  public Outcome cover() {
    return cover.size() <= budget.mostFilters() && cover.stream().allMatch(budget::fits)
        ? new Outcome(List.copyOf(cover), false, List.of())
        : merge();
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
    if (packed != null && steering.rate() == 0) {
      return outcome(packed, widenedByRule);
    }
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

  /** Returns deployed conjunctions as they are, and the exact mergers of what they do not cover. */
  private List<Conjunction> exactlyBeside(List<Conjunction> kept) {
    // With no limit of its own, a filter must still be one that can be read back.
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
    if (!conjunctions.stream().allMatch(budget::fits)) {
      return null;
    } else if (conjunctions.size() <= budget.mostFilters() && deployment.isEmpty()) {
      return List.copyOf(conjunctions);
    }
    Packing packing = new Packing(budget, true);
    for (Conjunction conjunction : conjunctions) {
      packing.add(conjunction, budget.limitsLength() ? budget.lengthOf(conjunction) : 0);
    }
    packing.keep(deployment.filters());
    return packing.settle() ? List.copyOf(packing.take().added()) : null;
  }

  private Outcome outcome(List<Filter> filters, boolean widened) {
    return new Outcome(
        filters,
        widened,
        widened && steering.hints().forbidsWidening()
            ? steering.hints().widenedBy(Origins.withPieces(cover, filters))
            : List.of());
  }
}
