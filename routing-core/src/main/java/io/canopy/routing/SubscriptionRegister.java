package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.routing.index.Tree;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.table.RouteIndex;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The subscriptions of a table by client and id, and the limits on them. For one thread. */
final class SubscriptionRegister<I, P> {
  /** So many subscriptions, whose filters have so much {@link Filter#size} together. */
  record Amount(long subscriptions, long size) {
    static final Amount NONE = new Amount(0, 0);
    static final Amount ANY = new Amount(Long.MAX_VALUE, Long.MAX_VALUE);

    Amount plus(Amount other) {
      return new Amount(subscriptions + other.subscriptions, size + other.size);
    }
  }

  private static final class Client<I, P> {
    final NavigableMap<String, ClientSubscription<I, P>> byId = new TreeMap<>();
    long size;
  }

  private final Amount mostOfAClient;
  private final Amount most;
  private final Map<I, Client<I, P>> clients = new Object2ObjectOpenHashMap<>();
  private Amount total = Amount.NONE;

  /** Those that no event can match, and so are not in the index. */
  private final Set<ClientSubscription<I, P>> unsatisfiable = new HashSet<>(0);

  SubscriptionRegister(Amount mostOfAClient, Amount most) {
    this.mostOfAClient = mostOfAClient;
    this.most = most;
  }

  int count() {
    return (int) total.subscriptions;
  }

  Set<I> clients() {
    return clients.keySet();
  }

  NavigableMap<String, ClientSubscription<I, P>> of(I name) {
    Client<I, P> client = clients.get(requireNonNull(name, "client"));
    return client == null ? Collections.emptyNavigableMap() : client.byId;
  }

  /**
   * Returns what lists the present subscriptions, on any thread and at any time. Those that lie
   * together in the index come together, so that loading them keeps to a little memory at a time.
   */
  @SuppressWarnings("unchecked") // A key is one of these subscriptions, or a neighbour's name.
  Supplier<Collection<ClientSubscription<I, P>>> all(RouteIndex routes) {
    Tree.Version version = routes.version();
    List<ClientSubscription<I, P>> all = new ArrayList<>(unsatisfiable);
    return () -> {
      BitSet listed = new BitSet();
      for (Entry entry : version.root().entries()) {
        if (entry.key() instanceof ClientSubscription && !listed.get(entry.group())) {
          listed.set(entry.group());
          all.add((ClientSubscription<I, P>) entry.key());
        }
      }
      return all;
    };
  }

  /** Throws if a change makes more of what it leaves past a limit. */
  void check(Collection<ClientSubscription<I, P>> gone, Collection<ClientSubscription<I, P>> come) {
    Map<I, Amount> growths = new HashMap<>();
    come.forEach(each -> growths.merge(each.client(), amountOf(each, 1), Amount::plus));
    gone.forEach(each -> growths.merge(each.client(), amountOf(each, -1), Amount::plus));
    growths.forEach(
        (name, growth) -> {
          Client<I, P> client = clients.get(name);
          Amount held = client == null ? Amount.NONE : new Amount(client.byId.size(), client.size);
          check(held, growth, mostOfAClient, name, "PerClient");
        });
    check(
        total, growths.values().stream().reduce(Amount.NONE, Amount::plus), most, "the table", "");
  }

  private static void check(Amount held, Amount growth, Amount limit, Object whose, String suffix) {
    Amount next = held.plus(growth);
    if (growth.subscriptions > 0 && next.subscriptions > limit.subscriptions) {
      throw new SubscriptionLimitException(
          "%s would have %d subscriptions, which is past the limit of %d (maxSubscriptions%s)"
              .formatted(whose, next.subscriptions, limit.subscriptions, suffix));
    } else if (growth.size > 0 && next.size > limit.size) {
      throw new SubscriptionLimitException(
          "%s would have filters of size %d, which is past the limit of %d (maxSize%s)"
              .formatted(whose, next.size, limit.size, suffix));
    }
  }

  private static Amount amountOf(ClientSubscription<?, ?> subscription, int sign) {
    return new Amount(sign, sign * subscription.filter().size());
  }

  /** Records a change, here and in the routes. */
  void change(
      Collection<ClientSubscription<I, P>> gone,
      Collection<ClientSubscription<I, P>> come,
      RouteIndex routes) {
    for (ClientSubscription<I, P> old : gone) {
      routes.remove(old, old.filter(), old.group);
      Client<I, P> client = account(old, -1);
      client.byId.remove(old.id());
      unsatisfiable.remove(old);
      if (client.byId.isEmpty()) {
        clients.remove(old.client());
      }
    }
    for (ClientSubscription<I, P> next : come) {
      next.group = routes.add(next, next.filter());
      account(next, 1).byId.put(next.id(), next);
      if (next.filter().conjunctions().isEmpty()) {
        unsatisfiable.add(next);
      }
    }
  }

  private Client<I, P> account(ClientSubscription<I, P> subscription, int sign) {
    Client<I, P> client = clients.computeIfAbsent(subscription.client(), unused -> new Client<>());
    Amount amount = amountOf(subscription, sign);
    client.size += amount.size;
    total = total.plus(amount);
    return client;
  }
}
