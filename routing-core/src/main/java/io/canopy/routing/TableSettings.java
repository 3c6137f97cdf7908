package io.canopy.routing;

import io.canopy.filter.Schema;

/** What a {@link RoutingTable} was built with. */
record TableSettings(Structure structure, Merging merging, Schema schema, boolean advertises) {}
