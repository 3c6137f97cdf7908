package io.canopy.broker.route;

import com.google.common.collect.ForwardingSet;
import com.google.common.collect.Sets;
import io.canopy.broker.stomp.Names;
import io.canopy.format.JsonEvents;
import io.canopy.format.XmlEvents;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One destination's routing table, and readers that parse just what its filters need. */
final class Topic {
  final String destination;
  final RoutingTable<Recipient> table;
  final Applications thinned;

  /** A live view of the names that its filters, its applications and the router-wide one read. */
  final Set<String> attributes;

  final JsonEvents json;
  final XmlEvents xml;

  /** How many filters, applications and sources use it. At 0 it is dropped. */
  long uses;

  Topic(
      String destination, Merging merging, Applications thinned, Supplier<Set<String>> routerWide) {
    RoutingTable<Recipient> table = RoutingTable.<Recipient>builder().merging(merging).build();
    Set<String> own = table.attributes();
    this.destination = destination;
    this.table = table;
    this.thinned = thinned;
    this.attributes =
        new ForwardingSet<>() {
          @Override
          protected Set<String> delegate() {
            return union(own, others());
          }

          /** Readers call this for each event, so it must not walk all of the table's names. */
          @Override
          public int hashCode() {
            Set<String> others = others();
            return own.hashCode()
                + (others.isEmpty() ? 0 : Sets.difference(others, own).hashCode());
          }

          @Override
          public boolean equals(@Nullable Object other) {
            return standardEquals(other);
          }

          private Set<String> others() {
            return union(thinned.attributes(), routerWide.get());
          }
        };
    this.json = JsonEvents.selecting(attributes);
    this.xml = XmlEvents.selecting(attributes);
  }

  private static Set<String> union(Set<String> names, Set<String> more) {
    return more.isEmpty() ? names : Sets.union(names, more);
  }

  /** Tells whether it is one of the router's own, which neighbours know nothing of. */
  boolean isLocal() {
    return isLocal(destination);
  }

  static boolean isLocal(String destination) {
    return destination.startsWith(Names.OWN_TOPIC);
  }
}
