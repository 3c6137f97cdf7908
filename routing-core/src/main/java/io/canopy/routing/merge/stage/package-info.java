/**
 * What all merging is built from. A {@link io.canopy.routing.merge.stage.Stage} turns the changes
 * of one set of conjunctions into the changes of a smaller set that matches no less. It sees
 * nothing else of a table, so the same stages serve every placement. Not part of the API.
 */
package io.canopy.routing.merge.stage;
