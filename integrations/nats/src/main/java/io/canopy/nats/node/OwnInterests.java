package io.canopy.nats.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.canopy.filter.Filter;
import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Interest.Matching;
import io.canopy.nats.wire.Message;
import io.canopy.routing.Role;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Update;
import io.canopy.routing.bus.dispatch.BusEvent;
import io.canopy.routing.bus.dispatch.Subscriber;
import io.canopy.routing.thin.Specification;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The covered and merged form of a node's subscriptions: it announces each change, and listens to
 * the groups. Used under the node's lock, but for {@link #observe}.
 */
final class OwnInterests {
  /** The two interfaces of a type's table. */
  private enum Side {
    HANDLERS,
    RAISERS
  }

  /** A group that raisers may send to until they have acknowledged a later beat. */
  private record Leaving(String subject, long afterBeat) {}

  private final NodeSettings settings;
  private final Link link;
  private final NodeOutbox outbox;
  private final Peers peers;
  private final Encoders encoders;
  private final Map<String, RoutingTable<Side>> tables = new ConcurrentHashMap<>();
  private final Multiset<String> subscriptionsByType = HashMultiset.create();
  private final Set<Interest> announced = new LinkedHashSet<>();
  private final Multiset<String> groups = HashMultiset.create();
  private final Queue<Leaving> leaving = new ArrayDeque<>();

  OwnInterests(NodeSettings settings, Link link, NodeOutbox outbox, Peers peers) {
    this.settings = settings;
    this.link = link;
    this.outbox = outbox;
    this.peers = peers;
    this.encoders = new Encoders(settings.multicast());
  }

  /** Returns all that is announced, in a form that the node which asks can read. */
  Message.Whole whole(boolean readsEncoded) {
    return encoders.whole(announced, readsEncoded);
  }

  void add(Subscriber subscriber) {
    String type = subscriber.type();
    Specification thinning = subscriber.thinning();
    if (thinning != null) {
      outbox.announce(
          note(List.of(new Interest.Thinned(type, thinning, subscriber.id())), List.of()));
      return;
    }
    RoutingTable<Side> table = tables.computeIfAbsent(type, unused -> newTable());
    announce(type, table.subscribe(Side.HANDLERS, subscriber.constraint()));
    subscriptionsByType.add(type);
  }

  void remove(Subscriber subscriber) {
    String type = subscriber.type();
    Specification thinning = subscriber.thinning();
    if (thinning != null) {
      outbox.announce(
          note(List.of(), List.of(new Interest.Thinned(type, thinning, subscriber.id()))));
      return;
    }
    RoutingTable<Side> table = requireNonNull(tables.get(type));
    if (subscriptionsByType.remove(type, 1) > 1) {
      announce(type, table.unsubscribe(Side.HANDLERS, subscriber.constraint()));
    } else {
      tables.remove(type);
      announce(type, Set.of(), table.forwarded(Side.RAISERS));
    }
  }

  private RoutingTable<Side> newTable() {
    RoutingTable<Side> table = RoutingTable.<Side>builder().merging(settings.merging()).build();
    table.connect(Side.RAISERS, Role.PARENT);
    return table;
  }

  /** Shows the table a received event, so that lazy merging can count false positives. */
  void observe(BusEvent event) {
    RoutingTable<Side> table = tables.get(event.type());
    if (table != null) {
      table.route(event.notification(), Side.RAISERS);
    }
  }

  void redoOverdueMergers() {
    tables.forEach(
        (type, table) -> {
          if (table.hasOverdueMergers()) {
            announce(type, table.batch().commit());
          }
        });
  }

  private void announce(String type, Update<Side> update) {
    announce(type, update.added(Side.RAISERS), update.removed(Side.RAISERS));
  }

  private void announce(String type, Set<Filter> added, Set<Filter> removed) {
    if (!added.isEmpty() || !removed.isEmpty()) {
      Message.Change change =
          note(encoders.interests(type, added), encoders.interests(type, removed));
      outbox.announce(encoders.write(type, change, peers.allReadEncoded()));
    }
  }

  /** Records a change that is about to be announced, and joins the groups that it needs. */
  private Message.Change note(List<Interest> added, List<Interest> removed) {
    for (String subject : groupsOf(added)) {
      if (groups.add(subject, 1) == 0) {
        link.listen(subject);
      }
    }
    groupsOf(removed).forEach(subject -> leaving.add(new Leaving(subject, outbox.lastBeat())));
    announced.addAll(added);
    removed.forEach(announced::remove);
    return new Message.Change(added, removed);
  }

  private List<String> groupsOf(List<Interest> interests) {
    return interests.stream()
        .filter(interest -> interest instanceof Matching matching && matching.isMulticast())
        .map(interest -> settings.subjects().group((Matching) interest))
        .toList();
  }

  boolean isLeavingGroups() {
    return !leaving.isEmpty();
  }

  /** Leaves the groups that were withdrawn before a beat which all raisers have acknowledged. */
  void leaveGroups(long acknowledged) {
    while (!leaving.isEmpty() && leaving.element().afterBeat() < acknowledged) {
      String subject = leaving.remove().subject();
      if (groups.remove(subject, 1) == 1) {
        link.ignore(subject);
      }
    }
  }
}
