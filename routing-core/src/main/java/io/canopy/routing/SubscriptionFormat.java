package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.routing.snapshot.ImageFormat;
import io.canopy.routing.snapshot.SnapshotInput;
import io.canopy.routing.snapshot.SnapshotOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The first part of a snapshot, which the image of the table follows: a list of the clients' names,
 * and one of subscriptions. A subscription is the index of its client, its id, filter, payload,
 * priority (as 32 bits with no sign) and count of matches, and a flag for a predicate.
 */
record SubscriptionFormat<I, P>(SnapshotCodec<I> names, SnapshotCodec<P> payloads) {
  void write(Collection<ClientSubscription<I, P>> subscriptions, SnapshotOutput out)
      throws IOException {
    Map<I, Integer> clients = new LinkedHashMap<>();
    subscriptions.forEach(each -> clients.putIfAbsent(each.client(), clients.size()));
    out.list(clients.keySet(), client -> out.bytes(names.toBytes.apply(client)));
    out.list(subscriptions, each -> write(each, requireNonNull(clients.get(each.client())), out));
  }

  private void write(ClientSubscription<I, P> subscription, int client, SnapshotOutput out)
      throws IOException {
    out.number(client);
    out.text(subscription.id());
    out.filter(subscription.filter());
    out.bytes(payloads.toBytes.apply(subscription.payload()));
    out.number(Integer.toUnsignedLong(subscription.priority()));
    out.number(subscription.matchCount());
    out.flag(subscription.predicate != null);
  }

  /**
   * Reads the subscriptions of all clients.
   *
   * @param predicates gives the predicate of a subscription that had one
   */
  List<ClientSubscription<I, P>> read(
      SnapshotInput in,
      Function<ClientSubscription<I, P>, Predicate<? super Notification>> predicates)
      throws IOException {
    List<I> clients = in.list(() -> names.fromBytes.apply(in.bytes()));
    return in.list(
        () -> {
          ClientSubscription<I, P> bare =
              ClientSubscription.of(
                      in.oneOf(clients),
                      in.text(),
                      in.filter(),
                      payloads.fromBytes.apply(in.bytes()))
                  .withPriority((int) in.number());
          long matches = in.number();
          ClientSubscription<I, P> whole = in.flag() ? bare.where(predicates.apply(bare)) : bare;
          whole.count(matches);
          return whole;
        });
  }

  ImageFormat<I> ofImage(Merging merging) {
    return new ImageFormat<>(names.toBytes, names.fromBytes, merging.budget().meter());
  }
}
