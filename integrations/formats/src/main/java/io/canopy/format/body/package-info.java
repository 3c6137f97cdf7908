/** Reads the body of a message by its content type, for the router and for Kafka. */
package io.canopy.format.body;
