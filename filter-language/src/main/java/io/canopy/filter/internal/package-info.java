/**
 * What Canopy's other modules see of a filter beyond the API. It changes with any release.
 *
 * <p>{@link io.canopy.filter.internal.Internals} is the only way in. It leads to immutable data,
 * which the index, the mergers and the writers read: the packages {@code formula}, {@code set},
 * {@code value}, {@code event} and {@code schema}. Readers and writers of other notations also
 * share {@code notation}. How a selector is parsed and printed, and how a formula is multiplied
 * out, evaluated and compared, stays in this module.
 */
package io.canopy.filter.internal;
