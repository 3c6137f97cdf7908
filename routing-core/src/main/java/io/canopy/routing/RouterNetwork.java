package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Table;
import com.google.common.graph.Traverser;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Routers in one process, each a {@link RoutingTable}, linked without cycles. Every change has
 * spread to all routers when its call returns. For trying out topologies and settings, and for
 * tests. A router exists once it is named. For one thread.
 *
 * <p>A call costs a table's call at each router that it reaches. Every client gets exactly the
 * events that its filters match, once; with advertisements, of those that were advertised.
 */
public final class RouterNetwork {
  private final RoutingTable.Builder<Endpoint> tables;
  private final Map<String, RoutingTable<Endpoint>> routers = new LinkedHashMap<>();
  private final Table<String, String, ChangesEncoder> encoders = HashBasedTable.create();
  private long messages;
  private long bytes;
  private long encodedBytes;
  private long hops;
  private long falsePositiveHops;

  /** An interface of a router: another router, or a client, which may have a router's name. */
  public record Endpoint(String name, boolean isRouter) {}

  /**
   * What became of an event.
   *
   * @param clients those that got it, sorted by name
   * @param hops the links that it crossed
   * @param falsePositiveHops those of the links beyond which nobody wanted it
   */
  public record Journey(List<String> clients, int hops, int falsePositiveHops) {}

  /**
   * What has crossed the links so far.
   *
   * @param controlMessages the updates, one for each neighbour told
   * @param controlBytes the filters in those, as selectors in UTF-8; compare {@link
   *     RouterNetwork#encodedBytes}
   */
  public record Totals(
      long controlMessages, long controlBytes, long hops, long falsePositiveHops) {}

  private record Message(String from, String to, Changes changes) {}

  private RouterNetwork(RoutingTable.Builder<Endpoint> tables) {
    this.tables = requireNonNull(tables);
  }

  /** Returns an empty network whose routers get their tables from a builder. */
  public static RouterNetwork of(RoutingTable.Builder<Endpoint> tables) {
    return new RouterNetwork(tables);
  }

  /** Links two routers as peers. */
  public void link(String a, String b) {
    link(a, b, Role.PEER);
  }

  /**
   * Links a router to another that has a role towards it.
   *
   * @throws IllegalArgumentException if a path joins them already, so that the link would close a
   *     cycle
   */
  public void link(String router, String neighbour, Role role) {
    checkArgument(!router.equals(neighbour), "%s cannot be linked to itself", router);
    checkArgument(
        !reaches(router, neighbour), "a link from %s to %s would close a cycle", router, neighbour);
    Deque<Message> queue = new ArrayDeque<>();
    post(router, table(router).connect(asRouter(neighbour), role), queue);
    post(neighbour, table(neighbour).connect(asRouter(router), role.opposite()), queue);
    deliver(queue);
  }

  private boolean reaches(String from, String to) {
    return routers.containsKey(from)
        && routers.containsKey(to)
        && Iterables.contains(
            Traverser.<Endpoint>forGraph(router -> table(router.name).neighbours())
                .breadthFirst(asRouter(from)),
            asRouter(to));
  }

  /** Takes away the link between two routers, if there is one. */
  public void unlink(String a, String b) {
    Deque<Message> queue = new ArrayDeque<>();
    post(a, table(a).disconnect(asRouter(b)), queue);
    post(b, table(b).disconnect(asRouter(a)), queue);
    encoders.remove(a, b);
    encoders.remove(b, a);
    deliver(queue);
  }

  /** Subscribes a client of a router. */
  public void subscribe(String router, String client, Filter filter) {
    spread(router, table(router).subscribe(asClient(client), filter));
  }

  /** Cancels a client's subscription. */
  public void unsubscribe(String router, String client, Filter filter) {
    spread(router, table(router).unsubscribe(asClient(client), filter));
  }

  /** Advertises for a client of a router. The tables must have advertisements on. */
  public void advertise(String router, String client, Filter filter) {
    spread(router, table(router).advertise(asClient(client), filter));
  }

  /** Withdraws a client's advertisement. */
  public void unadvertise(String router, String client, Filter filter) {
    spread(router, table(router).unadvertise(asClient(client), filter));
  }

  /** {@linkplain RoutingTable#refresh Refreshes} every router. */
  public void refresh() {
    routers.forEach((router, table) -> spread(router, table.refresh()));
  }

  /** Routes an event from a router to every client that wants it. */
  public Journey publish(String router, Notification event) {
    record Visit(Endpoint router, int from) {}
    List<Visit> visits = new ArrayList<>(List.of(new Visit(asRouter(router), -1)));
    List<String> clients = new ArrayList<>();
    BitSet useful = new BitSet();
    for (int i = 0; i < visits.size(); i++) {
      Visit visit = visits.get(i);
      RoutingTable<Endpoint> table = table(visit.router.name);
      for (Endpoint hop :
          i == 0 ? table.route(event) : table.route(event, visits.get(visit.from).router)) {
        if (hop.isRouter) {
          visits.add(new Visit(hop, i));
        } else {
          clients.add(hop.name);
          for (int way = i; way > 0 && !useful.get(way); way = visits.get(way).from) {
            useful.set(way);
          }
        }
      }
    }
    int crossed = visits.size() - 1;
    hops += crossed;
    falsePositiveHops += crossed - useful.cardinality();
    return new Journey(clients.stream().sorted().toList(), crossed, crossed - useful.cardinality());
  }

  /** Returns a live view of the routers' tables, by name. They are to be read, and not changed. */
  public Map<String, RoutingTable<Endpoint>> tables() {
    return Collections.unmodifiableMap(routers);
  }

  /** Returns what has crossed the links so far. */
  public Totals totals() {
    return new Totals(messages, bytes, hops, falsePositiveHops);
  }

  /**
   * Returns the bytes of all control messages so far, with a {@link ChangesEncoder} for each
   * direction of each link.
   */
  public long encodedBytes() {
    return encodedBytes;
  }

  private RoutingTable<Endpoint> table(String router) {
    return routers.computeIfAbsent(requireNonNull(router), unused -> tables.build());
  }

  private static Endpoint asRouter(String name) {
    return new Endpoint(name, true);
  }

  private static Endpoint asClient(String name) {
    return new Endpoint(requireNonNull(name), false);
  }

  private void spread(String from, Update<Endpoint> update) {
    Deque<Message> queue = new ArrayDeque<>();
    post(from, update, queue);
    deliver(queue);
  }

  private void post(String from, Update<Endpoint> update, Deque<Message> queue) {
    for (Endpoint neighbour : update.neighbours()) {
      Changes changes = update.to(neighbour);
      queue.add(new Message(from, neighbour.name, changes));
      messages++;
      ChangesEncoder encoder =
          encoders.row(from).computeIfAbsent(neighbour.name, unused -> new ChangesEncoder());
      encodedBytes += encoder.encode(changes).length;
      for (Filter filter :
          Iterables.concat(
              changes.added(), changes.removed(), changes.advertised(), changes.withdrawn())) {
        bytes += Utf8.encodedLength(filter.toString());
      }
    }
  }

  private void deliver(Deque<Message> queue) {
    for (Message message; (message = queue.poll()) != null; ) {
      post(message.to, table(message.to).apply(asRouter(message.from), message.changes), queue);
    }
  }
}
