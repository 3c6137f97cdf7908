package io.canopy.kafka;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's topics. */
record RoutingTopics(
    String subscriptions,
    String events,
    String matches,
    String receipts,
    @Nullable String rejects) {
  List<String> outputs() {
    return rejects == null ? List.of(matches, receipts) : List.of(matches, receipts, rejects);
  }

  List<String> all() {
    return Stream.concat(Stream.of(subscriptions, events), outputs().stream()).toList();
  }
}
