/**
 * The part of an event bus that is inside one process: records as events, subscriptions, and the
 * calling of handlers. Not part of the API.
 */
package io.canopy.routing.bus.dispatch;
