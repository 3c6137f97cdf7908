/**
 * Imperfect merging: which conjunctions to widen into one. {@link
 * io.canopy.routing.merge.cluster.ImperfectMerging} explains it. Not part of the API.
 */
package io.canopy.routing.merge.cluster;
