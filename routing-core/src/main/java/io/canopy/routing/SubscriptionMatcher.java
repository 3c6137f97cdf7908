package io.canopy.routing;

import com.google.common.collect.Sets;
import io.canopy.filter.Notification;
import io.canopy.routing.index.Tree;
import io.canopy.routing.table.Hops;
import io.canopy.routing.table.TableWorks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes subscriptions and neighbours of the keys that a table finds. Any thread may use it. */
final class SubscriptionMatcher<I, P> {
  private final TableWorks<I> works;
  private volatile boolean hasWarned;

  SubscriptionMatcher(TableWorks<I> works) {
    this.works = works;
  }

  Matches<I, P> match(Notification event, @Nullable I from) {
    Matches<I, P> found = find(works.routes().version(), event, from);
    count(found.subscriptions());
    return found;
  }

  Transitions<I, P> matchChange(
      @Nullable Notification before, @Nullable Notification after, @Nullable I from) {
    Tree.Version version = works.routes().version();
    Matches<I, P> old =
        before == null ? new Matches<>(List.of(), Set.of()) : find(version, before, from);
    Matches<I, P> next =
        after == null ? new Matches<>(List.of(), Set.of()) : find(version, after, from);
    Set<ClientSubscription<I, P>> gone = Sets.newIdentityHashSet();
    gone.addAll(old.subscriptions());
    List<ClientSubscription<I, P>> entered = new ArrayList<>();
    List<ClientSubscription<I, P>> stayed = new ArrayList<>();
    next.subscriptions().forEach(each -> (gone.remove(each) ? stayed : entered).add(each));
    List<ClientSubscription<I, P>> left =
        old.subscriptions().stream().filter(gone::contains).toList();
    count(next.subscriptions());
    count(left);
    return new Transitions<>(
        Collections.unmodifiableList(entered),
        Collections.unmodifiableList(stayed),
        left,
        Sets.union(old.neighbours(), next.neighbours()).immutableCopy());
  }

  /**
   * Counting waits for each subscription's memory, so it comes after they have all been fetched.
   */
  private void count(List<ClientSubscription<I, P>> subscriptions) {
    for (int i = 0; i < subscriptions.size(); i++) {
      subscriptions.get(i).count(1);
    }
  }

  @SuppressWarnings(
      "unchecked") // A key is one of the table's subscriptions, or a neighbour's name.
  private Matches<I, P> find(Tree.Version version, Notification event, @Nullable I from) {
    List<Object> keys = works.match(version, event, from);
    List<I> neighbours = null;
    int kept = 0;
    for (int i = 0; i < keys.size(); i++) {
      Object key = keys.get(i);
      if (!(key instanceof ClientSubscription<?, ?> subscription)) {
        neighbours = neighbours == null ? new ArrayList<>() : neighbours;
        neighbours.add((I) key);
      } else if (passes(subscription, event) && kept++ < i) {
        keys.set(kept - 1, key);
      }
    }
    List<?> subscriptions = kept == keys.size() ? keys : keys.subList(0, kept);
    return new Matches<>(
        Collections.unmodifiableList((List<ClientSubscription<I, P>>) subscriptions),
        neighbours == null ? Set.of() : new Hops<>(neighbours));
  }

  private boolean passes(ClientSubscription<?, ?> subscription, Notification event) {
    try {
      return subscription.predicate == null || subscription.predicate.test(event);
    } catch (RuntimeException failure) {
      System.getLogger("io.canopy.routing")
          .log(
              hasWarned ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING,
              () ->
                  "The predicate of %s/%s threw, and counts as false"
                      .formatted(subscription.client(), subscription.id()),
              failure);
      hasWarned = true;
      return false;
    }
  }
}
