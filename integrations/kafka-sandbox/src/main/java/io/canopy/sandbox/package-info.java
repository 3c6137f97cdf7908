/** A throwaway Kafka broker on loopback. It has no API. */
@NullMarked
package io.canopy.sandbox;

import org.jspecify.annotations.NullMarked;
