package io.canopy.routing.table;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;

/**
 * One subscription or advertisement that comes or goes.
 *
 * @param name the interface whose filter it is
 */
public record FilterChange<I>(I name, Filter filter, boolean isAdvertisement, boolean adds) {
  public FilterChange {
    requireNonNull(name, "interface");
    requireNonNull(filter, "filter");
  }
}
