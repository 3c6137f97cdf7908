/**
 * The nodes of the index, the partitions that divide their entries, and the choice of those. Not
 * part of the API.
 */
package io.canopy.routing.index.node;
