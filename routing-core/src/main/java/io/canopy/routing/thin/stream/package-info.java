/**
 * A thinning group made safe for many threads, which the event bus and the STOMP router share. Not
 * part of the API.
 */
package io.canopy.routing.thin.stream;
