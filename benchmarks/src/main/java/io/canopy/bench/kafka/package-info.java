/**
 * Routing on Kafka Streams, against a broker on loopback: its speed, and the loss of an instance.
 */
@NullMarked
package io.canopy.bench.kafka;

import org.jspecify.annotations.NullMarked;
