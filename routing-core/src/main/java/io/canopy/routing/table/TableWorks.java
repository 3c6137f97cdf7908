package io.canopy.routing.table;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Watches;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.traffic.Learner;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes of a routing table, each wholly or not at all, and routes its events.
 *
 * <p>A change first goes through the {@link Propagation}, which works out what the neighbours must
 * be told. Only if that succeeds does it reach the index in {@link Interfaces}, which routes read.
 *
 * <p>Any thread may call {@code route}, {@link #hasOverdueMergers}, {@link #attributes} and {@link
 * #neighbours} at any time. For all other methods the caller holds one lock.
 *
 * @param <I> the caller's names for interfaces
 */
public final class TableWorks<I> {
  private final Interfaces<I> interfaces = new Interfaces<>();
  private final TableSettings settings;
  private final @Nullable Learner learner;

  /** Null after a change has failed, until it is needed again. */
  private volatile @Nullable Propagation<I> propagation;

  public TableWorks(TableSettings settings) {
    this.settings = settings;
    learner = settings.merging().learns() ? new Learner(interfaces.attributes()) : null;
    propagation = new Propagation<>(interfaces, settings, learner);
  }

  /** Returns the propagation, which is built again if a failed change dropped it. */
  Propagation<I> propagation() {
    Propagation<I> current = propagation;
    if (current == null) {
      current = new Propagation<>(interfaces, settings, learner);
      propagation = current;
    }
    return current;
  }

  /**
   * Works out the news of a change. If that fails, as it can for lack of memory, the half changed
   * propagation is dropped, and {@code undo} puts back what the interfaces held.
   */
  private News<I> propagate(Consumer<Propagation<I>> change, boolean refreshes, Runnable undo) {
    Propagation<I> current = propagation();
    boolean done = false;
    try {
      change.accept(current);
      News<I> news = current.finish(refreshes);
      done = true;
      return news;
    } finally {
      if (!done) {
        propagation = null;
        if (learner != null) {
          learner.rest();
        }
        undo.run();
      }
    }
  }

  /** Adds a neighbour. One that is already there with this standing stays as it is. */
  public News<I> connect(I name, Standing standing, BudgetMeter budget) {
    TableInterface<I> known = interfaces.find(name);
    if (known != null) {
      checkState(
          known.standing == standing,
          "%s is already a %s; disconnect it first",
          name,
          known.describe());
      return commit(List.of());
    }
    return propagate(
        current -> current.connect(interfaces.connect(name, standing, budget)),
        false,
        () -> Optional.ofNullable(interfaces.find(name)).ifPresent(interfaces::close));
  }

  /** Removes a neighbour or a client, with all its filters. */
  public News<I> disconnect(I name) {
    TableInterface<I> leaving = interfaces.find(name);
    if (leaving == null) {
      return commit(List.of());
    }
    Delta<Conjunction> lost = Delta.removing(leaving.subscriptions.conjunctions().added());
    News<I> news =
        propagate(
            current -> {
              if (leaving.isNeighbour()) {
                current.disconnect(leaving);
              }
              current.subscriptionsChanged(leaving, lost);
              if (settings.advertises()) {
                current.advertisementsChanged(
                    leaving, Delta.removing(leaving.advertisements().conjunctions().added()));
              }
            },
            false,
            () -> {});
    interfaces.index(leaving, lost);
    interfaces.publish();
    interfaces.close(leaving);
    return news;
  }

  /** Takes all the steps in order or, if one is refused, none. */
  public News<I> commit(List<FilterChange<I>> steps) {
    steps.forEach(this::check);
    Transaction<I> transaction = new Transaction<>(interfaces);
    News<I> news =
        propagate(
            current -> {
              steps.forEach(transaction::take);
              transaction.tell(current);
            },
            false,
            transaction::undo);
    transaction.publish();
    return news;
  }

  private void check(FilterChange<I> step) {
    checkState(
        settings.advertises() || !step.isAdvertisement(),
        "this table was built without advertisements");
    TableInterface<I> neighbour = interfaces.neighbour(step.name());
    boolean isParent = neighbour != null && neighbour.standing == Standing.PARENT;
    checkArgument(
        !isParent || step.isAdvertisement() || !step.adds(),
        "%s is a parent, which gets every event and cannot subscribe",
        step.name());
  }

  /** Throws {@link IllegalArgumentException} unless an interface is a neighbour. */
  public void checkNeighbour(I name) {
    interfaces.requireNeighbour(name);
  }

  /** Redoes all that merging has put off. */
  public News<I> refresh() {
    return propagate(current -> {}, true, () -> {});
  }

  /** Tells whether the routed events have given merging some work for the next change. */
  public boolean hasOverdueMergers() {
    Watches watches = watches();
    return (watches != null && watches.hasDue()) || (learner != null && learner.isOverdue());
  }

  private @Nullable Watches watches() {
    Propagation<I> current = propagation;
    return current == null ? null : current.watches;
  }

  /** Returns where an event that starts at this router goes next. */
  public Set<I> route(Notification event) {
    return routeFrom(event, null);
  }

  /** Returns where an event from an interface goes next, which is never back to a neighbour. */
  public Set<I> route(Notification event, I from) {
    return routeFrom(event, interfaces.neighbour(from));
  }

  private Set<I> routeFrom(Notification event, @Nullable TableInterface<I> neighbour) {
    settings.schema().check(event);
    List<I> hops = interfaces.match(event, neighbour);
    Watches watches = watches();
    // A child sends every event up unasked, so an unwanted one is no merger's fault.
    if (watches != null && neighbour != null && neighbour.standing != Standing.CHILD) {
      watches.observe(event, neighbour, !hops.isEmpty());
    }
    if (learner != null) {
      learner.observe(event);
    }
    interfaces.addParents(hops, neighbour);
    return new Hops<>(hops);
  }

  /** Returns a live view of the names that subscriptions read. */
  public Set<String> attributes() {
    return interfaces.attributes();
  }

  /** Returns the neighbours, in the order of their connection. */
  public Set<I> neighbours() {
    return interfaces.neighbourNames();
  }

  /** Returns a view of what is inside, for use under the caller's lock. */
  public Inspection<I> inspect() {
    return new Inspection<>(this, interfaces);
  }
}
