package io.canopy.routing.table;

import com.google.common.base.Joiner;
import io.canopy.filter.Schema;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.CoveringStructure;
import java.util.function.Supplier;

/**
 * What a table was built with.
 *
 * @param structure makes an empty covering structure
 * @param usualBudget that of a neighbour which has none of its own
 * @param advertises whether subscriptions go only to neighbours that advertised something that they
 *     overlap
 * @param indexesClients whether a match finds clients. If not, the caller puts each of their
 *     subscriptions in the {@link RouteIndex} under a key of its own.
 */
public record TableSettings(
    Supplier<CoveringStructure> structure,
    MergePlan merging,
    Schema schema,
    BudgetMeter usualBudget,
    boolean advertises,
    boolean indexesClients) {
  /** Returns a text that is the same wherever the mergers of one table suit another. */
  String plan() {
    return Joiner.on(' ')
        .join(
            merging.site(),
            merging.rule().isPerfect(),
            merging.rate(),
            merging.lazyRate().isPresent(),
            usualBudget.mostFilters(),
            usualBudget.mostCharacters(),
            advertises,
            schema);
  }
}
