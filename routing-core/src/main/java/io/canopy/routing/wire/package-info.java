/**
 * The format in which changes cross a link. Not part of the API, but its bytes are promised: what
 * version 1 means never changes.
 *
 * <p>There are three layers. A filter is written out as its <i>spelling</i>, which follows its
 * structure and not its text ({@code Grammar}). A spelling travels as an <i>edit</i> of the
 * spellings that the same message removes ({@code Step}). A <i>message</i> is a header ({@code
 * Position}), its counts ({@code FilterCounts}) and an edit or a number for each filter.
 *
 * <p>The header has four bytes: {@code 0xC0} plus the version; the count of earlier messages modulo
 * 255, or 255 in a snapshot; and half of a CRC-32C that runs over all messages so far. That misses
 * one mix-up in 65,536, and is no defence against forgery. The counts are of the filters removed,
 * added, withdrawn and advertised, which follow in that order. A message's edits may copy the size
 * of the filters that it removes, and 64 bytes for each of its own.
 *
 * <p>The receiver keeps each spelling as it arrived and never writes one itself. So the ends agree
 * on what an edit copies even if they would order or print a filter differently.
 */
package io.canopy.routing.wire;
