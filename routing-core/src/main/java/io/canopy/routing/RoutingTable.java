package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.routing.Batch.Step;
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
 * A router's table: who wants an event, and the least to ask of each neighbour. It does no I/O.
 * Every change returns an {@link Update}, which the caller takes to the neighbours.
 *
 * <p>An <i>interface</i> is a neighbour if it has been {@linkplain #connect connected}, and
 * otherwise a local client. <b>The contract,</b> after every change: each neighbour holds exactly
 * the minimal cover of the subscriptions of all other interfaces. With {@link Merging}, what it
 * holds matches the same events or more, never fewer. With advertisements, it holds only what
 * overlaps something that it advertised. A call that throws leaves the table as it was.
 *
 * <p><b>Cost.</b> {@code route} costs about as much as {@link FilterIndex#match}. A change costs a
 * few searches of an index, plus a step for each neighbour and for each filter that it covers or
 * uncovers.
 *
 * <p><b>Threads.</b> Any number of threads may route while others change the table. A route never
 * waits, and sees each change, batch or neighbour's update wholly or not at all. All other methods
 * take turns. Callers that change a table from several threads must themselves keep the updates in
 * order.
 *
 * @param <I> the caller's names for interfaces, compared with {@code equals}
 */
public final class RoutingTable<I> {
  private final Ports<I> ports = new Ports<>();
  private final TableSettings settings;
  private final @Nullable Learner learner;

  /** Null after a change has failed, until it is needed again. */
  private volatile @Nullable Propagation<I> propagation;

  private RoutingTable(TableSettings settings) {
    this.settings = settings;
    learner = settings.merging().learns() ? new Learner(ports.attributes()) : null;
    propagation = new Propagation<>(ports, settings, learner);
  }

  private Propagation<I> propagation() {
    Propagation<I> works = propagation;
    if (works == null) {
      works = new Propagation<>(ports, settings, learner);
      propagation = works;
    }
    return works;
  }

  /**
   * Works out the update for a change. If that fails, as it can for lack of memory, the half
   * changed propagation is dropped, and what the interfaces hold is put back.
   */
  private Update<I> propagate(Consumer<Propagation<I>> change, boolean refreshes, Runnable undo) {
    Propagation<I> works = propagation();
    boolean done = false;
    try {
      change.accept(works);
      Update<I> update = works.finish(refreshes);
      done = true;
      return update;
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

  /**
   * Returns a builder of tables that are forests, and have no merging, schema or advertisements.
   */
  public static <I> Builder<I> builder() {
    return new Builder<>();
  }

  /** Makes an interface a peer. The update tells it all that it must hold. */
  public Update<I> connect(I neighbour) {
    return connect(neighbour, Role.PEER);
  }

  /** Makes an interface a neighbour in a role. */
  public Update<I> connect(I neighbour, Role role) {
    return connect(neighbour, role, settings.merging().budget());
  }

  /**
   * Makes an interface a neighbour with a budget of its own. Connecting a neighbour again in the
   * same role changes nothing: after a lost link, send it {@link #forwarded}.
   *
   * @throws IllegalArgumentException for a peer under root merging, or a budget that nothing fits
   * @throws IllegalStateException if the interface has another role, or has filters as a client
   */
  public synchronized Update<I> connect(I neighbour, Role role, Budget budget) {
    checkArgument(
        requireNonNull(role) != Role.PEER || !settings.merging().isAt(Merging.Placement.ROOT),
        "%s cannot be a peer under root merging; connect it as a parent or a child, or merge in aggregate",
        neighbour);
    BudgetMeter meter = budget.meter();
    Port<I> known = ports.find(neighbour);
    if (known != null) {
      checkState(
          known.role == role,
          "%s is already a %s; disconnect it first",
          neighbour,
          known.describe());
      return commit(List.of());
    }
    return propagate(
        works -> works.connect(ports.connect(neighbour, role, meter)),
        false,
        () -> Optional.ofNullable(ports.find(neighbour)).ifPresent(ports::close));
  }

  /** Removes a neighbour or a client, with all that it had. An unknown one changes nothing. */
  public synchronized Update<I> disconnect(I name) {
    Port<I> port = ports.find(name);
    if (port == null) {
      return commit(List.of());
    }
    Delta<Conjunction> lost = Delta.removing(port.subscriptions.conjunctions().added());
    Update<I> update =
        propagate(
            works -> {
              if (port.isNeighbour()) {
                works.disconnect(port);
              }
              works.subscriptionsChanged(port, lost);
              if (settings.advertises()) {
                works.advertisementsChanged(
                    port, Delta.removing(port.advertisements().conjunctions().added()));
              }
            },
            false,
            () -> {});
    ports.index(port, lost);
    ports.publish();
    ports.close(port);
    return update;
  }

  /**
   * Adds a subscription. A client's are counted, so one made twice must be cancelled twice. A
   * neighbour's are a set.
   *
   * @throws IllegalArgumentException for a parent, since subscriptions only go up a hierarchy
   */
  public Update<I> subscribe(I subscriber, Filter filter) {
    return commit(List.of(new Step<>(subscriber, filter, false, true)));
  }

  /** Cancels a subscription to an equal filter. If there is none, nothing changes. */
  public Update<I> unsubscribe(I subscriber, Filter filter) {
    return commit(List.of(new Step<>(subscriber, filter, false, false)));
  }

  /**
   * Adds an advertisement: a promise that <i>every</i> flat tuple of what the interface publishes
   * matches one of its advertisements. {@code tag = 'a'} does not announce {@code {"tag": ["a",
   * "b"]}}.
   *
   * @throws IllegalStateException unless the table was built with advertisements
   */
  public Update<I> advertise(I publisher, Filter filter) {
    return commit(List.of(new Step<>(publisher, filter, true, true)));
  }

  /** Withdraws an advertisement, and with it the subscriptions that only it had drawn. */
  public Update<I> unadvertise(I publisher, Filter filter) {
    return commit(List.of(new Step<>(publisher, filter, true, false)));
  }

  /** Starts a batch of changes that take effect together. */
  public Batch<I> batch() {
    return new Batch<>(this);
  }

  /**
   * Applies, as a whole, what a neighbour's table had to tell this one.
   *
   * @throws IllegalArgumentException if the interface is no neighbour
   */
  public synchronized Update<I> apply(I neighbour, Changes changes) {
    neighbour(neighbour);
    Batch<I> batch = batch();
    changes.removed().forEach(filter -> batch.unsubscribe(neighbour, filter));
    changes.added().forEach(filter -> batch.subscribe(neighbour, filter));
    changes.withdrawn().forEach(filter -> batch.unadvertise(neighbour, filter));
    changes.advertised().forEach(filter -> batch.advertise(neighbour, filter));
    return batch.commit();
  }

  synchronized Update<I> commit(List<Step<I>> steps) {
    steps.forEach(this::check);
    Transaction<I> transaction = new Transaction<>(ports);
    Update<I> update =
        propagate(
            works -> {
              steps.forEach(transaction::take);
              transaction.tell(works);
            },
            false,
            transaction::undo);
    transaction.publish();
    return update;
  }

  private void check(Step<I> step) {
    checkState(
        settings.advertises() || !step.isAdvertisement(),
        "this table was built without advertisements");
    Port<I> port = ports.neighbour(step.name());
    checkArgument(
        port == null || port.role != Role.PARENT || step.isAdvertisement() || !step.adds(),
        "%s is a parent, which gets every event and cannot subscribe",
        step.name());
  }

  /**
   * Redoes what merging has put off: lazy deletions, filters that it passed over while they seemed
   * not to merge, and its estimate of the traffic. Imperfect mergers are all reviewed, and those
   * that are still tight stay. This takes time in proportion to the table.
   */
  public synchronized Update<I> refresh() {
    return propagate(works -> {}, true, () -> {});
  }

  /**
   * Tells whether a lazily kept merger has let through more unwanted events than its rate allows,
   * or a {@linkplain Merging#learning learning} table has events to learn from. The next change
   * does some of that work, and so does committing an empty batch.
   */
  public boolean hasOverdueMergers() {
    Watches watches = watches();
    return (watches != null && watches.hasDue()) || (learner != null && learner.isOverdue());
  }

  private @Nullable Watches watches() {
    Propagation<I> works = propagation;
    return works == null ? null : works.watches;
  }

  /** Returns where an event that starts at this router goes next. */
  public Set<I> route(Notification event) {
    return routeFrom(event, null);
  }

  /**
   * Returns where an event goes next: the interfaces whose own filters match it, and the parents.
   * It never goes back to the neighbour that it came from, but does to a client that subscribes to
   * it.
   *
   * @throws IllegalArgumentException if the table has a schema that the event breaks
   */
  public Set<I> route(Notification event, I from) {
    return routeFrom(event, ports.neighbour(from));
  }

  private Set<I> routeFrom(Notification event, @Nullable Port<I> neighbour) {
    settings.schema().check(event);
    List<I> hops = ports.match(event, neighbour);
    Watches watches = watches();
    // A child sends every event up unasked, so no merger drew it.
    if (watches != null && neighbour != null && neighbour.role != Role.CHILD) {
      watches.observe(event, neighbour, !hops.isEmpty());
    }
    if (learner != null) {
      learner.observe(event);
    }
    ports.addParents(hops, neighbour);
    return new Hops<>(hops);
  }

  /**
   * Returns a live view of the names that subscriptions read, as {@link FilterIndex#attributes}
   * does.
   */
  public Set<String> attributes() {
    return ports.attributes();
  }

  /** Returns the neighbours, in the order of their connection. */
  public Set<I> neighbours() {
    return ports.neighbourNames();
  }

  /**
   * Returns the subscriptions that a neighbour holds once it has applied every update; none for a
   * client.
   */
  public synchronized Set<Filter> forwarded(I neighbour) {
    Port<I> port = ports.neighbour(neighbour);
    return port == null ? Set.of() : ImmutableSet.copyOf(port.forwarded);
  }

  /** Returns the advertisements that a neighbour holds once it has applied every update. */
  public synchronized Set<Filter> advertised(I neighbour) {
    Port<I> port = ports.neighbour(neighbour);
    return port == null ? Set.of() : ImmutableSet.copyOf(port.advertised);
  }

  /** Returns the filters that an interface subscribes to here, as it gave them. */
  public synchronized Set<Filter> subscriptions(I subscriber) {
    Port<I> port = ports.find(subscriber);
    return port == null ? Set.of() : port.subscriptions.filters();
  }

  /** Returns a copy of the structure's nodes, with their edges. */
  public synchronized List<RoutingNode<I>> nodes() {
    return new Snapshots<>(ports, propagation()).nodes(propagation().structure().nodes());
  }

  /** Returns a copy of the nodes that an interface holds. A balanced forest finds them fastest. */
  public synchronized List<RoutingNode<I>> nodes(I subscriber) {
    Port<I> port = ports.find(subscriber);
    return port == null
        ? List.of()
        : new Snapshots<>(ports, propagation()).nodes(propagation().structure().heldBy(port));
  }

  /**
   * Returns the mergers among what a neighbour holds. Local mergers are not among them, but are
   * nodes.
   */
  public synchronized List<Merger> mergers(I neighbour) {
    return new Snapshots<>(ports, propagation()).mergers(neighbour(neighbour));
  }

  /** Returns the table's present size. */
  public synchronized Statistics statistics() {
    return new Snapshots<>(ports, propagation()).statistics();
  }

  private Port<I> neighbour(I name) {
    Port<I> port = ports.neighbour(name);
    checkArgument(port != null, "%s is not a neighbour; connect it first", name);
    return port;
  }

  /**
   * The settings of a table. One builder can make many tables.
   *
   * @param <I> the caller's names for interfaces
   */
  public static final class Builder<I> {
    private Structure structure = Structure.FOREST;
    private Merging merging = Merging.none();
    private Schema schema = Schema.NONE;
    private boolean advertises;

    private Builder() {}

    /** Sets the covering structure. */
    public Builder<I> structure(Structure structure) {
      this.structure = requireNonNull(structure);
      return this;
    }

    /** Sets whether and how filters are merged. */
    public Builder<I> merging(Merging merging) {
      this.merging = requireNonNull(merging);
      return this;
    }

    /**
     * Sets a schema. It makes more merges exact, and the table refuses to route an event that
     * breaks it.
     */
    public Builder<I> schema(Schema schema) {
      this.schema = requireNonNull(schema);
      return this;
    }

    /**
     * Sets whether subscriptions go only to neighbours that advertised something that they overlap.
     */
    public Builder<I> advertisements(boolean on) {
      this.advertises = on;
      return this;
    }

    /** Returns a new, empty table. */
    public RoutingTable<I> build() {
      merging.budget().meter();
      return new RoutingTable<>(new TableSettings(structure, merging, schema, advertises));
    }
  }
}
