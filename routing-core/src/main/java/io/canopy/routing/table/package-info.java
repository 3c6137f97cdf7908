/**
 * The works of a routing table. {@link io.canopy.routing.table.TableWorks} is the way in. It keeps
 * what each interface has asked for, routes events by that, and has {@code Propagation} work out
 * what the neighbours must be told.
 *
 * <p>Not part of the API. The API depends on this package, so nothing here may name the API's
 * types: settings come in and results go out as small values of this package.
 */
package io.canopy.routing.table;
