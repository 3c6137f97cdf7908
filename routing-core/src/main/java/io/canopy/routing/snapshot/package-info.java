/**
 * The format in which a table is saved. Not part of the API, but its bytes are promised: what
 * version 1 means never changes.
 *
 * <p>There are three layers. {@code Blocks} cut the stream into pieces, each of which is checked
 * before anything in it is read. Their content is numbers, texts and filters ({@code
 * SnapshotOutput}), and a filter is spelt as on a link. {@code ImageFormat} says which of those
 * come in which order.
 */
package io.canopy.routing.snapshot;
