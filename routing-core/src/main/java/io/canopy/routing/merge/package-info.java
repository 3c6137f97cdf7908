/**
 * Filter merging, put together for a table ({@link io.canopy.routing.merge.Pipelines}) and for a
 * whole set ({@link io.canopy.routing.merge.OneShot}). Both run the same stages: exact merging,
 * then clustering, and last the packing into a budget. Not part of the API.
 */
package io.canopy.routing.merge;
