/**
 * The format in which changes cross a link. Not part of the API, but its bytes are promised: what
 * version 1 means never changes.
 *
 * <p>There are three layers. A filter is written out as its <i>spelling</i>, which follows its
 * structure and not its text ({@code Grammar}). A spelling travels as an <i>edit</i> of the
 * spellings that the same message removes ({@code Step}). A <i>message</i> is a header ({@code
 * Position}), its counts ({@code FilterCounts}) and an edit or a number for each filter.
 *
 * <p>The receiver keeps each spelling as it arrived and never writes one itself. So the ends agree
 * on what an edit copies even if they would order or print a filter differently.
 */
package io.canopy.routing.wire;
