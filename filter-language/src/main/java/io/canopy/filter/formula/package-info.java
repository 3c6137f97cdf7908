/**
 * What a filter means: formulas without negation, in canonical order. Not part of the API.
 *
 * <p>Text and code first become a three-valued {@link io.canopy.filter.formula.Proposition}, which
 * yields the two-valued {@link io.canopy.filter.formula.Formula} of the tuples that make it TRUE.
 */
package io.canopy.filter.formula;
