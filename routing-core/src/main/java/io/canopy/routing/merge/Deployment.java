package io.canopy.routing.merge;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Coarsening;
import io.canopy.filter.set.Interval;
import io.canopy.routing.index.Tree;
import io.canopy.routing.merge.exact.ExactMerging;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.MinimalCover;
import io.canopy.routing.traffic.Traffic;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The filters that an upstream holds from an earlier compaction, set against what is wanted now.
 */
final class Deployment {
  private final List<Filter> filters;
  private final List<Conjunction> wanted;

  /** For each deployed conjunction that is still of use, the wanted ones that it covers. */
  private final Map<Conjunction, List<Conjunction>> serves = new LinkedHashMap<>();

  Deployment(List<Filter> deployed, List<Conjunction> wanted, BudgetMeter budget) {
    this.filters = deployed.stream().filter(budget::fits).toList();
    this.wanted = wanted;
    Tree<Conjunction> index = Tree.of(filters.isEmpty() ? List.of() : wanted);
    for (Filter filter : filters) {
      for (Conjunction conjunction : filter.conjunctions()) {
        List<Conjunction> covered = index.coveredBy(conjunction);
        if (!covered.isEmpty() && budget.fits(conjunction)) {
          serves.put(conjunction, covered);
        }
      }
    }
  }

  List<Filter> filters() {
    return filters;
  }

  boolean isEmpty() {
    return serves.isEmpty();
  }

  /** Returns the deployed conjunctions that match nothing unwanted. */
  List<Conjunction> exact(Rule rule) {
    return select(
        (deployed, covered) ->
            ExactMerging.unbounded(rule).apply(Delta.adding(covered)).added().stream()
                .anyMatch(merger -> merger.covers(deployed)));
  }

  /**
   * Returns the deployed conjunctions that pass at most so many times what a hull of their filters
   * would.
   */
  List<Conjunction> stillTight(Traffic traffic, double slack) {
    return select(
        (deployed, covered) ->
            traffic.share(deployed) <= slack * traffic.share(hull(covered, deployed)));
  }

  /** Returns the hull, with a plain range or prefix for each attribute on which a model has one. */
  private static Conjunction hull(List<Conjunction> covered, Conjunction model) {
    Conjunction hull = Parts.around(covered);
    for (int i = Parts.of(hull).count() - 1; i >= 0; i--) {
      if (i < Parts.of(hull).count()
          && Parts.of(hull).part(i) instanceof Constraint constraint
          && constraint.values().intervalCount() > 1) {
        Interval term = Coarsening.term(constraint.values().hull());
        Conjunction wider =
            Parts.replace(hull, i, Coarsening.adding(constraint.values(), List.of(term)));
        hull = (wider != null && model.covers(wider)) ? wider : hull;
      }
    }
    return hull;
  }

  private List<Conjunction> select(BiPredicate<Conjunction, List<Conjunction>> test) {
    return MinimalCover.of(
        Maps.filterEntries(serves, entry -> test.test(entry.getKey(), entry.getValue())).keySet());
  }

  /** Returns the wanted conjunctions that none of these deployed ones covers. */
  List<Conjunction> notCoveredBy(List<Conjunction> kept) {
    Set<Conjunction> served = new HashSet<>();
    kept.forEach(conjunction -> served.addAll(requireNonNull(serves.get(conjunction))));
    return wanted.stream().filter(conjunction -> !served.contains(conjunction)).toList();
  }
}
