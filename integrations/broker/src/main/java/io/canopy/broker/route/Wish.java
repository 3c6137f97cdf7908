package io.canopy.broker.route;

import io.canopy.filter.Filter;

/** A recipient's filter. */
public record Wish(Recipient recipient, Filter filter) {}
