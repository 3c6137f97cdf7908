package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.routing.merge.Origins;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.structure.CoveringStructure;
import io.canopy.routing.structure.Node;
import io.canopy.routing.table.FilterChange;
import io.canopy.routing.table.Inspection;
import io.canopy.routing.table.Standing;
import io.canopy.routing.table.TableSettings;
import io.canopy.routing.table.TableWorks;
import java.util.List;
import java.util.Set;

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
 * order, which a {@link SubscriptionTable} does for them.
 *
 * @param <I> the caller's names for interfaces, compared with {@code equals}
 */
public final class RoutingTable<I> {
  final Merging merging;
  final TableWorks<I> works;

  private RoutingTable(Builder<I> builder, boolean indexesClients) {
    merging = builder.merging;
    works =
        new TableWorks<>(
            new TableSettings(
                builder.structure::create,
                merging.plan(builder.schema),
                builder.schema,
                merging.budget().meter(), // Throws if nothing fits the budget.
                builder.advertises,
                indexesClients));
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
    return connect(neighbour, role, merging.budget());
  }

  /**
   * Makes an interface a neighbour with a budget of its own. Connecting a neighbour again in the
   * same role changes nothing: after a lost link, send it {@link #forwarded}.
   *
   * @throws IllegalArgumentException for a peer under root merging, or a budget that nothing fits
   * @throws IllegalStateException if the interface has another role, or has filters as a client
   */
  public synchronized Update<I> connect(I neighbour, Role role, Budget budget) {
    checkStanding(neighbour, role.standing());
    return new Update<>(works.connect(neighbour, role.standing(), budget.meter()));
  }

  void checkStanding(I neighbour, Standing standing) {
    checkArgument(
        standing != Standing.PEER || !merging.isAt(Merging.Placement.ROOT),
        "%s cannot be a peer under root merging; connect it as a parent or a child, or merge in aggregate",
        neighbour);
  }

  /** Removes a neighbour or a client, with all that it had. An unknown one changes nothing. */
  public synchronized Update<I> disconnect(I name) {
    return new Update<>(works.disconnect(name, routes -> {}));
  }

  /**
   * Adds a subscription. A client's are counted, so one made twice must be cancelled twice. A
   * neighbour's are a set.
   *
   * @throws IllegalArgumentException for a parent, since subscriptions only go up a hierarchy
   */
  public Update<I> subscribe(I subscriber, Filter filter) {
    return commit(List.of(new FilterChange<>(subscriber, filter, false, true)));
  }

  /** Cancels a subscription to an equal filter. If there is none, nothing changes. */
  public Update<I> unsubscribe(I subscriber, Filter filter) {
    return commit(List.of(new FilterChange<>(subscriber, filter, false, false)));
  }

  /**
   * Adds an advertisement: a promise that <i>every</i> flat tuple of what the interface publishes
   * matches one of its advertisements. {@code tag = 'a'} does not announce {@code {"tag": ["a",
   * "b"]}}.
   *
   * @throws IllegalStateException unless the table was built with advertisements
   */
  public Update<I> advertise(I publisher, Filter filter) {
    return commit(List.of(new FilterChange<>(publisher, filter, true, true)));
  }

  /** Withdraws an advertisement, and with it the subscriptions that only it had drawn. */
  public Update<I> unadvertise(I publisher, Filter filter) {
    return commit(List.of(new FilterChange<>(publisher, filter, true, false)));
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
    works.checkNeighbour(neighbour);
    Batch<I> batch = batch();
    changes.removed().forEach(filter -> batch.unsubscribe(neighbour, filter));
    changes.added().forEach(filter -> batch.subscribe(neighbour, filter));
    changes.withdrawn().forEach(filter -> batch.unadvertise(neighbour, filter));
    changes.advertised().forEach(filter -> batch.advertise(neighbour, filter));
    return batch.commit();
  }

  /**
   * Replaces all that a neighbour has asked for and advertised by the additions of a message, as
   * after it has restarted with nothing. There is no gap, and only the difference is sent on.
   *
   * @throws IllegalArgumentException if the interface is no neighbour, or the changes remove any
   */
  public synchronized Update<I> replace(I neighbour, Changes whole) {
    checkArgument(
        whole.removed().isEmpty() && whole.withdrawn().isEmpty(),
        "the changes remove filters, so they are not all that %s has; apply them",
        neighbour);
    return commit(works.stepsTo(neighbour, whole.added(), whole.advertised()));
  }

  synchronized Update<I> commit(List<FilterChange<I>> steps) {
    return new Update<>(works.commit(steps));
  }

  /**
   * Redoes what merging has put off: lazy deletions, filters that it passed over while they seemed
   * not to merge, and its estimate of the traffic. Imperfect mergers are all reviewed, and those
   * that are still tight stay. This takes time in proportion to the table.
   */
  public synchronized Update<I> refresh() {
    return new Update<>(works.refresh());
  }

  /**
   * Tells whether a lazily kept merger has let through more unwanted events than its rate allows,
   * or a {@linkplain Merging#learning learning} table has events to learn from. The next change
   * does some of that work, and so does committing an empty batch.
   */
  public boolean hasOverdueMergers() {
    return works.hasOverdueMergers();
  }

  /** Returns where an event that starts at this router goes next. */
  public Set<I> route(Notification event) {
    return works.route(event, null);
  }

  /**
   * Returns where an event goes next: the interfaces whose own filters match it, and the parents.
   * It never goes back to the neighbour that it came from, but does to a client that subscribes to
   * it.
   *
   * @throws IllegalArgumentException if the table has a schema that the event breaks
   */
  public Set<I> route(Notification event, I from) {
    return works.route(event, requireNonNull(from, "interface"));
  }

  /**
   * Returns a live view of the names that subscriptions read, as {@link FilterIndex#attributes}
   * does.
   */
  public Set<String> attributes() {
    return works.attributes();
  }

  /** Returns the neighbours, in the order of their connection. */
  public Set<I> neighbours() {
    return works.neighbours();
  }

  /**
   * Returns the subscriptions that a neighbour holds once it has applied every update; none for a
   * client.
   */
  public synchronized Set<Filter> forwarded(I neighbour) {
    return works.inspect().forwarded(neighbour);
  }

  /** Returns the advertisements that a neighbour holds once it has applied every update. */
  public synchronized Set<Filter> advertised(I neighbour) {
    return works.inspect().advertised(neighbour);
  }

  /** Returns the filters that an interface subscribes to here, as it gave them. */
  public synchronized Set<Filter> subscriptions(I subscriber) {
    return works.inspect().subscriptions(subscriber);
  }

  /** Returns a copy of the structure's nodes, with their edges. */
  public synchronized List<RoutingNode<I>> nodes() {
    return works.inspect().structure().nodes().stream().map(this::copyOf).toList();
  }

  /** Returns a copy of the nodes that an interface holds. A balanced forest finds them fastest. */
  public synchronized List<RoutingNode<I>> nodes(I subscriber) {
    return works.inspect().nodesOf(subscriber).stream().map(this::copyOf).toList();
  }

  private RoutingNode<I> copyOf(Node node) {
    Inspection<I> inside = works.inspect();
    return new RoutingNode<>(
        node.filter(),
        inside.subscribersOf(node),
        inside.forwardsOf(node),
        node.predecessors().stream().map(Node::filter).toList(),
        node.successors().stream().map(Node::filter).toList());
  }

  /**
   * Returns the mergers among what a neighbour holds. Local mergers are not among them, but are
   * nodes.
   */
  public synchronized List<Merger> mergers(I neighbour) {
    return works.inspect().mergers(neighbour).stream().map(RoutingTable::mergerOf).toList();
  }

  private static Merger mergerOf(Origin origin) {
    return new Merger(
        origin.filter(), origin.components(), origin.covered(), !Origins.isImperfect(origin));
  }

  /** Returns the table's present size. */
  public synchronized Statistics statistics() {
    Inspection<I> inside = works.inspect();
    CoveringStructure structure = inside.structure();
    return new Statistics(
        inside.subscribedCount(),
        structure.nodes().size(),
        structure.rootCount(),
        inside.forwardedCount(),
        structure.operations());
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
      return build(/* indexesClients= */ true);
    }

    RoutingTable<I> build(boolean indexesClients) {
      return new RoutingTable<>(this, indexesClients);
    }
  }
}
