/**
 * What walks the index: an event to be matched, or a conjunction to be compared. Not part of the
 * API.
 */
package io.canopy.routing.index.visit;
