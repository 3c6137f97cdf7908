package io.canopy.bench.churn;

import static com.google.common.base.Preconditions.checkState;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.JsonEvents;
import io.canopy.routing.Merging;
import io.canopy.routing.RouterNetwork;
import io.canopy.routing.RoutingTable;
import java.util.List;

/** Replaces subscriptions to {@code user = 'uN'}, oldest first, on five routers in a row. */
public final class RouterChain {
  /** The length of the chain. */
  public static final int ROUTERS = 5;

  /** What crossed all links after loading, in bytes: as selectors, and encoded. */
  public record Sent(long text, long encoded) {}

  private RouterChain() {}

  /**
   * Measures a new chain.
   *
   * @param homes how many routers, from one end, take the subscribers in turn
   * @throws IllegalStateException if an event from the other end does not reach just its subscriber
   */
  public static Sent measure(Merging merging, int size, int homes) {
    RouterNetwork network =
        RouterNetwork.of(RoutingTable.<RouterNetwork.Endpoint>builder().merging(merging));
    for (int i = 1; i < ROUTERS; i++) {
      network.link(router(i - 1), router(i));
    }
    for (int user = 0; user < size; user++) {
      network.subscribe(router(user % homes), name(user), filter(user));
    }
    Sent loading = new Sent(network.totals().controlBytes(), network.encodedBytes());
    for (int old = 0; old < size; old++) {
      int user = old + size;
      network.unsubscribe(router(old % homes), name(old), filter(old));
      network.subscribe(router(user % homes), name(user), filter(user));
    }
    for (int user = size; user < 2 * size; user++) {
      Notification event = JsonEvents.all().read("{\"user\": \"" + name(user) + "\"}");
      List<String> reached = network.publish(router(ROUTERS - 1), event).clients();
      checkState(reached.equals(List.of(name(user))), "%s reached %s", event, reached);
    }
    return new Sent(
        network.totals().controlBytes() - loading.text(),
        network.encodedBytes() - loading.encoded());
  }

  private static String router(int number) {
    return "r" + number;
  }

  private static String name(int user) {
    return "u" + user;
  }

  private static Filter filter(int user) {
    return Filter.parse("user = '" + name(user) + "'");
  }
}
