package io.canopy.routing.wire;

import io.canopy.filter.Filter;
import java.util.Set;

/** What a message does to the subscriptions, or to the advertisements. Removals count first. */
public record Difference(Set<Filter> removed, Set<Filter> added) {}
