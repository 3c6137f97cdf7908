package io.canopy.routing.merge.cluster;

import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.traffic.Traffic;

/**
 * What steers imperfect merging.
 *
 * @param rate the share of a merger's traffic that may be unwanted, where no budget forces more
 */
public record Steering(
    double rate, BudgetMeter budget, Hints hints, Traffic traffic, Effort effort) {}
