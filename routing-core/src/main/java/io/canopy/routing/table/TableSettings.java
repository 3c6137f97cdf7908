package io.canopy.routing.table;

import io.canopy.filter.Schema;
import io.canopy.routing.structure.CoveringStructure;
import java.util.function.Supplier;

/**
 * What a table was built with.
 *
 * @param structure makes an empty covering structure
 * @param advertises whether subscriptions go only to neighbours that advertised something that they
 *     overlap
 */
public record TableSettings(
    Supplier<CoveringStructure> structure, MergePlan merging, Schema schema, boolean advertises) {}
