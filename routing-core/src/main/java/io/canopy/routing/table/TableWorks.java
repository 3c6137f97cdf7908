package io.canopy.routing.table;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.index.Tree;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Watches;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.traffic.Learner;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes of a routing table, each wholly or not at all, and routes its events.
 *
 * <p>A change first goes through the {@link Propagation}, which works out what the neighbours must
 * be told. Only if that succeeds does it reach the {@link RouteIndex}.
 *
 * <p>Any thread may call {@link #route}, {@link #match}, {@link #hasOverdueMergers}, {@link
 * #attributes} and {@link #neighbours} at any time. For all other methods the caller holds one
 * lock.
 *
 * @param <I> the caller's names for interfaces
 */
public final class TableWorks<I> {
  private final Interfaces<I> interfaces;
  private final TableSettings settings;
  private final @Nullable Learner learner;

  /** Null after a change has failed or an image was loaded, until it is needed. */
  private volatile @Nullable Propagation<I> propagation;

  /** What was loaded and routes do not need, until a change does. */
  private volatile @Nullable Loaded<I> loaded;

  private record Loaded<I>(TableImage<I> image, Iterator<FilterChange<I>> steps) {}

  public TableWorks(TableSettings settings) {
    this.settings = settings;
    interfaces = new Interfaces<>(settings.indexesClients());
    learner =
        settings.merging().learns() ? new Learner(interfaces.routes.index.attributes()) : null;
    propagation = new Propagation<>(interfaces, settings, learner, null);
  }

  /** Returns the propagation, which is built if there is none. */
  Propagation<I> propagation() {
    Propagation<I> current = propagation;
    if (current == null) {
      Loaded<I> waiting = loaded;
      if (waiting != null) {
        waiting.steps.forEachRemaining(this::hold);
      }
      current =
          new Propagation<>(interfaces, settings, learner, waiting == null ? null : waiting.image);
      propagation = current;
      loaded = null;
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

  private @Nullable TableInterface<I> find(I name) {
    if (loaded != null) {
      propagation();
    }
    return interfaces.find(name);
  }

  /** Adds a neighbour. One that is already there with this standing stays as it is. */
  public News<I> connect(I name, Standing standing, BudgetMeter budget) {
    TableInterface<I> known = find(name);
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

  /**
   * Removes a neighbour or a client, with all its filters.
   *
   * @param keys changes the caller's own keys in the routes, once nothing else can fail
   */
  public News<I> disconnect(I name, Consumer<RouteIndex> keys) {
    TableInterface<I> leaving = find(name);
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
    keys.accept(interfaces.routes);
    interfaces.routes.publish();
    interfaces.close(leaving);
    return news;
  }

  /** Takes all the steps in order or, if one is refused, none. */
  public News<I> commit(List<FilterChange<I>> steps) {
    return commit(steps, routes -> {});
  }

  /** Also changes the caller's own keys in the routes, once nothing else can fail. */
  public News<I> commit(List<FilterChange<I>> steps, Consumer<RouteIndex> keys) {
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
    keys.accept(interfaces.routes);
    transaction.publish();
    return news;
  }

  /** Returns the steps that leave a neighbour with just these filters. */
  public List<FilterChange<I>> stepsTo(
      I name, Set<Filter> subscriptions, Set<Filter> advertisements) {
    TableInterface<I> neighbour = interfaces.requireNeighbour(name);
    List<FilterChange<I>> steps = new ArrayList<>();
    for (boolean advertises : List.of(false, true)) {
      Set<Filter> wanted = advertises ? advertisements : subscriptions;
      Set<Filter> held =
          (advertises ? neighbour.advertisements() : neighbour.subscriptions).filters();
      Sets.difference(held, wanted)
          .forEach(old -> steps.add(new FilterChange<>(name, old, advertises, false)));
      Sets.difference(wanted, held)
          .forEach(next -> steps.add(new FilterChange<>(name, next, advertises, true)));
    }
    return steps;
  }

  public TableImage<I> image() {
    return propagation().image(interfaces, settings);
  }

  /**
   * Fills a new table, which is of no use if this throws. If the image suits its settings there is
   * no news, and what only changes need is left for the first of them to build.
   *
   * @param steps the subscriptions of the clients
   */
  public News<I> resume(
      TableImage<I> image, Iterable<FilterChange<I>> steps, Consumer<RouteIndex> keys) {
    boolean suits = image.plan().equals(settings.plan());
    for (TableImage.Holder<I> holder : image.holders()) {
      TableImage.Link link = holder.link();
      if (link != null) {
        TableInterface<I> neighbour =
            interfaces.connect(holder.name(), link.standing(), link.budget());
        suits &= link.budget().countsPrint();
        neighbour.forwarded.addAll(link.forwarded());
        neighbour.advertised.addAll(link.advertised());
        link.subscriptions()
            .forEach(each -> hold(new FilterChange<>(holder.name(), each, false, true)));
      }
      holder
          .advertisements()
          .forEach(each -> hold(new FilterChange<>(holder.name(), each, true, true)));
    }
    keys.accept(interfaces.routes);
    interfaces.routes.publish();
    loaded = new Loaded<>(image, steps.iterator());
    propagation = null;
    return suits ? new News<>(Map.of(), Set.of(), Map.of()) : propagation().send();
  }

  private void hold(FilterChange<I> step) {
    check(step);
    TableInterface<I> holder = interfaces.open(step.name());
    Delta<Conjunction> gained = new Delta<>();
    if (step.isAdvertisement()) {
      holder.advertisements().change(true, step.filter(), gained);
    } else {
      holder.subscriptions.change(true, step.filter(), gained);
      interfaces.index(holder, gained);
    }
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

  /** Tells whether loading or the routed events have left some work for the next change. */
  public boolean hasOverdueMergers() {
    Watches watches = watches();
    return loaded != null
        || (watches != null && watches.hasDue())
        || (learner != null && learner.isOverdue());
  }

  private @Nullable Watches watches() {
    Propagation<I> current = propagation;
    return current == null ? null : current.watches;
  }

  /** Returns where an event goes next, which is never back to the neighbour that it came from. */
  @SuppressWarnings("unchecked") // A table that indexes clients has only names as keys.
  public Set<I> route(Notification event, @Nullable I from) {
    return new Hops<>((List<I>) match(routes().version(), event, from));
  }

  public RouteIndex routes() {
    return interfaces.routes;
  }

  /**
   * Returns a new list of the keys that want an event in a version of the routes, and the parents.
   */
  public List<Object> match(Tree.Version version, Notification event, @Nullable I from) {
    TableInterface<I> neighbour = from == null ? null : interfaces.neighbour(from);
    settings.schema().check(event);
    List<Object> hops =
        routes().index.matchExcept(version, event, neighbour == null ? -1 : neighbour.group);
    Watches watches = watches();
    // A child sends every event up unasked, so an unwanted one is no merger's fault.
    if (watches != null && neighbour != null && neighbour.standing != Standing.CHILD) {
      watches.observe(event, neighbour, !hops.isEmpty());
    }
    if (learner != null) {
      learner.observe(event);
    }
    interfaces.addParents(hops, neighbour);
    return hops;
  }

  /** Returns a live view of the names that subscriptions read. */
  public Set<String> attributes() {
    return routes().index.attributes();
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
