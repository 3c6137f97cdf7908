package io.canopy.nats.node;

import static java.util.Objects.requireNonNull;

import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Interest.Matching;
import io.canopy.nats.wire.Interest.Thinned;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.bus.dispatch.BusEvent;
import io.canopy.routing.bus.dispatch.Exchange;
import io.canopy.routing.bus.dispatch.Transport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The interests of all other nodes, as a raiser applies them. Used under the node's lock, but for
 * {@link #match} and {@link #changes}.
 */
final class Routes {
  /** One message to a large group saves the most messages to single nodes. */
  private static final Comparator<Route> LARGEST_GROUP_FIRST =
      Comparator.comparingInt(route -> route.interest.isMulticast() ? -route.members.size() : 0);

  private final Subjects subjects;
  private final Exchange bus;
  private final Map<Matching, Route> routes = new HashMap<>();
  private final Map<String, FilterIndex<Route>> indexes = new ConcurrentHashMap<>();
  private final AtomicLong changes = new AtomicLong();

  /** A filter, held once for all the nodes that have announced it. */
  static final class Route {
    private final Matching interest;
    private final Set<Peer> members = new HashSet<>(2);

    /** The subjects for an event that matches only this route, cached until the members change. */
    private @Nullable List<Destination> destinations;

    private Route(Matching interest) {
      this.interest = interest;
    }
  }

  Routes(Subjects subjects, Exchange bus) {
    this.subjects = subjects;
    this.bus = bus;
  }

  /** Additions go first, so that a match beside the change misses nothing that stays wanted. */
  void change(Peer peer, Collection<Interest> added, Collection<Interest> removed) {
    added.forEach(interest -> add(peer, interest));
    removed.forEach(interest -> remove(peer, interest));
    changes.incrementAndGet();
  }

  void replace(Peer peer, Collection<Interest> interests) {
    Set<Interest> stale = new HashSet<>(peer.interests);
    interests.forEach(stale::remove);
    change(peer, interests, stale);
  }

  private void add(Peer peer, Interest interest) {
    if (interest instanceof Matching matching) {
      Route route = routes.computeIfAbsent(matching, this::open);
      route.members.add(peer);
      route.destinations = null;
      peer.interests.add(route.interest);
    } else if (interest instanceof Thinned thinned && peer.interests.add(thinned)) {
      bus.thinFor(thinned.type(), recipient(peer, thinned), thinned.specification());
    }
  }

  private Route open(Matching interest) {
    Route route = new Route(interest);
    indexes
        .computeIfAbsent(interest.type(), unused -> FilterIndex.create())
        .put(route, interest.filter());
    return route;
  }

  private void remove(Peer peer, Interest interest) {
    if (!peer.interests.remove(interest)) {
      return;
    }
    if (interest instanceof Thinned thinned) {
      bus.stopThinningFor(thinned.type(), recipient(peer, thinned));
      return;
    }
    Route route = requireNonNull(routes.get(interest));
    route.members.remove(peer);
    route.destinations = null;
    if (route.members.isEmpty()) {
      routes.remove(interest);
      FilterIndex<Route> index = requireNonNull(indexes.get(interest.type()));
      index.remove(route);
      if (index.size() == 0) {
        indexes.remove(interest.type());
      }
    }
  }

  private static Transport.Remote recipient(Peer peer, Thinned interest) {
    return new Transport.Remote(peer.id, interest.subscription());
  }

  /** Returns how many changes are complete. A match holds for as long as this stays the same. */
  long changes() {
    return changes.get();
  }

  List<Route> match(BusEvent event) {
    FilterIndex<Route> index = indexes.get(event.type());
    return index == null ? List.of() : index.match(event.notification());
  }

  /**
   * Returns subjects that together reach every member of the routes. Each reaches some node that
   * the earlier ones do not.
   */
  List<Destination> destinations(List<Route> matches) {
    if (matches.size() != 1) {
      return chooseDestinations(matches);
    }
    Route only = matches.get(0);
    if (only.destinations == null) {
      only.destinations = chooseDestinations(matches);
    }
    return only.destinations;
  }

  private List<Destination> chooseDestinations(List<Route> matches) {
    List<Destination> destinations = new ArrayList<>();
    Set<Peer> reached = new HashSet<>();
    for (Route route : matches.stream().sorted(LARGEST_GROUP_FIRST).toList()) {
      if (!route.interest.isMulticast()) {
        for (Peer member : route.members) {
          if (reached.add(member)) {
            destinations.add(
                new Destination(subjects.events(member.id, route.interest.type()), Set.of(member)));
          }
        }
      } else if (reached.addAll(route.members)) {
        destinations.add(new Destination(subjects.group(route.interest), route.members));
      }
    }
    return destinations;
  }

  int size() {
    return routes.size();
  }
}
