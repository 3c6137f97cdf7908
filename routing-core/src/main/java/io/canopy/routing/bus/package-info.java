/**
 * The {@link io.canopy.routing.EventBus} in one process. Its working parts, which the bus on NATS
 * uses too, are in the subpackage {@code dispatch}, which is not part of the API.
 */
@NullMarked
package io.canopy.routing.bus;

import org.jspecify.annotations.NullMarked;
