/**
 * Routing on Kafka Streams. {@link io.canopy.kafka.KafkaRouting} is the way in.
 *
 * <pre>
 * subscriptions -> Intake -> (by name) -> Registry -> receipts
 *                                          |    ^
 *                                   orders v    | confirmations
 * events -> EventDealer -> (by shard) ->  ShardMatcher -> matches
 * </pre>
 *
 * <p>Orders and events reach a shard through one partition, so all that is produced after an order
 * was confirmed finds it carried out. {@code Move} says how a filter changes shards.
 */
@NullMarked
package io.canopy.kafka;

import org.jspecify.annotations.NullMarked;
