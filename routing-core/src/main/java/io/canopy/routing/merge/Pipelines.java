package io.canopy.routing.merge;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.cluster.Effort;
import io.canopy.routing.merge.cluster.ImperfectMerging;
import io.canopy.routing.merge.cluster.Steering;
import io.canopy.routing.merge.exact.ExactMerging;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.share.Sharing;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.merge.stage.Laziness;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.Watches;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Interface;
import io.canopy.routing.traffic.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the stages of one table, which share its rule, its hints and its estimate of the traffic.
 */
public final class Pipelines {
  private final Rule rule;
  private final Hints hints;
  private final Supplier<Traffic> estimate;
  private final @Nullable Watches watches;
  private final List<Sharing> sharings = new ArrayList<>();
  private @Nullable Traffic traffic;

  /**
   * Starts with no stage.
   *
   * @param estimate makes the estimate, if a stage comes to need one
   * @param watches null unless deletion is lazy
   */
  public Pipelines(Rule rule, Hints hints, Supplier<Traffic> estimate, @Nullable Watches watches) {
    this.rule = rule;
    this.hints = hints;
    this.estimate = estimate;
    this.watches = watches;
  }

  public Hints hints() {
    return hints;
  }

  /** Returns the estimate. It is made when first asked for, which must be between two changes. */
  public Traffic estimate() {
    if (traffic == null) {
      traffic = estimate.get();
    }
    return traffic;
  }

  /** Is told of each change of what an interface subscribes to. */
  public void subscribed(int holder, Delta<Conjunction> change) {
    if (traffic != null) {
      traffic.subscribed(holder, change);
    }
  }

  /** Renews the estimate a little, or wholly, and tells whether routed events call for any work. */
  public boolean renew(boolean wholly) {
    return traffic != null && traffic.renew(wholly);
  }

  /**
   * Returns a stage that merges within a rate and a budget.
   *
   * @param owner whose stage it is, for {@link Watches#takeDue}
   * @param hears tests whether a neighbour's events are drawn by the outputs
   */
  public Stage<? extends Filter> stage(
      double rate, BudgetMeter budget, Object owner, Predicate<Interface> hears) {
    Stage<Conjunction> exact = ExactMerging.bounded(rule, budget);
    if (rate == 0 && !budget.isLimited()) {
      return lazy(exact, owner, hears);
    }
    return lazy(
        Stage.chain(
            exact,
            new ImperfectMerging(
                new Steering(
                    rate,
                    budget,
                    hints,
                    estimate(),
                    estimate().learns() ? Effort.LEARNING : Effort.LIVE))),
        owner,
        hears);
  }

  private <O extends Filter> Stage<O> lazy(
      Stage<O> stage, Object owner, Predicate<Interface> hears) {
    return watches == null ? stage : new Laziness<>(stage, watches, owner, hears);
  }

  /**
   * Returns the sharing of the neighbours that have a budget. The rate is the same at every call.
   */
  public Sharing sharing(double rate, BudgetMeter budget) {
    for (Sharing sharing : sharings) {
      if (!sharing.isEmpty() && sharing.budget().isSameAs(budget)) {
        return sharing;
      }
    }
    Sharing sharing = new Sharing(budget, hears -> stage(rate, budget, this, hears));
    sharings.add(sharing);
    return sharing;
  }

  /** Merges what the neighbours have come to be owed. */
  public void settle(boolean refreshes) {
    sharings.removeIf(Sharing::isEmpty);
    sharings.forEach(sharing -> sharing.settle(refreshes));
  }
}
