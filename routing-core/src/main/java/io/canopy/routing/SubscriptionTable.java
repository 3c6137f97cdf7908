package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.SubscriptionRegister.Amount;
import io.canopy.routing.snapshot.SnapshotInput;
import io.canopy.routing.snapshot.SnapshotOutput;
import io.canopy.routing.table.FilterChange;
import io.canopy.routing.table.TableImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a router keeps: its clients' {@link ClientSubscription}s, and a {@link RoutingTable} for
 * its neighbours. It does no I/O. What the neighbours must be told goes to a {@linkplain
 * Builder#listener listener}, and the whole can be {@linkplain #save saved} and loaded again. A
 * change that is refused leaves the table as it was.
 *
 * <pre>{@code
 * SubscriptionTable<String, Socket> table = SubscriptionTable.<String, Socket>builder().build();
 * table.subscribe("alice", "dear", Filter.parse("price > 100"), socket);
 * table.match(event).subscriptions().forEach(found -> send(found.payload(), event));
 * }</pre>
 *
 * <p><b>Threads.</b> Any number of threads may use a table, with no lock of their own. A match
 * never waits, and sees each change wholly or not at all. All other methods take turns.
 *
 * @param <I> the caller's names for clients and neighbours, compared with {@code equals}
 * @param <P> what the caller keeps with each subscription
 */
public final class SubscriptionTable<I, P> {
  /** Also the lock. */
  private final RoutingTable<I> table;

  private final SubscriptionRegister<I, P> register;
  private final SubscriptionMatcher<I, P> matcher;
  private final Consumer<? super Update<I>> listener;

  /** The calls that are due, in order. The first is being made, or has thrown. */
  private final Queue<Runnable> calls = new ArrayDeque<>(1);

  private boolean isCalling;

  private SubscriptionTable(Builder<I, P> builder) {
    table = builder.routing.build(/* indexesClients= */ false);
    register = new SubscriptionRegister<>(builder.mostOfAClient, builder.most);
    matcher = new SubscriptionMatcher<>(table.works);
    listener = builder.listener;
  }

  /** Returns a builder of tables that have no limits, no listener and the default routing. */
  public static <I, P> Builder<I, P> builder() {
    return new Builder<>();
  }

  /** As {@link #subscribe(ClientSubscription)}, with priority 0 and no predicate. */
  public void subscribe(I client, String id, Filter filter, P payload) {
    subscribe(ClientSubscription.of(client, id, filter, payload));
  }

  /**
   * Adds a subscription, in place of any that the client has under that id. Each match finds one of
   * the two in force, so there is no gap.
   *
   * @throws SubscriptionLimitException if it would pass a limit
   * @throws IllegalArgumentException if the client's name is a neighbour's
   */
  public void subscribe(ClientSubscription<I, P> subscription) {
    subscribeAll(List.of(subscription));
  }

  /**
   * Adds all of some subscriptions as one change, or none. Of two with one id, the later counts.
   */
  public void subscribeAll(Collection<ClientSubscription<I, P>> subscriptions) {
    Map<Map.Entry<I, String>, ClientSubscription<I, P>> come = new LinkedHashMap<>();
    subscriptions.forEach(each -> come.put(Map.entry(each.client(), each.id()), each.copy()));
    change(
        () -> {
          List<ClientSubscription<I, P>> gone = new ArrayList<>();
          for (ClientSubscription<I, P> next : come.values()) {
            checkIsNoNeighbour(next.client());
            Optional.ofNullable(register.of(next.client()).get(next.id())).ifPresent(gone::add);
          }
          register.check(gone, come.values());
          return exchange(gone, come.values());
        });
  }

  private void checkIsNoNeighbour(I client) {
    checkArgument(!neighbours().contains(client), "%s is a neighbour, and no client", client);
  }

  /** Cancels a subscription. Returns false, and changes nothing, if there is none. */
  public boolean unsubscribe(I client, String id) {
    synchronized (table) {
      Optional<ClientSubscription<I, P>> gone = subscription(client, id);
      gone.ifPresent(old -> change(() -> exchange(List.of(old), List.of())));
      return gone.isPresent();
    }
  }

  private Update<I> exchange(
      Collection<ClientSubscription<I, P>> gone, Collection<ClientSubscription<I, P>> come) {
    List<FilterChange<I>> steps = new ArrayList<>(stepsOf(come, true));
    steps.addAll(stepsOf(gone, false));
    return new Update<>(table.works.commit(steps, routes -> register.change(gone, come, routes)));
  }

  private Collection<FilterChange<I>> stepsOf(
      Collection<ClientSubscription<I, P>> subscriptions, boolean adds) {
    return Collections2.transform(
        subscriptions, each -> new FilterChange<>(each.client(), each.filter(), false, adds));
  }

  /** Removes a client or a neighbour, with all that it had. An unknown one changes nothing. */
  public void disconnect(I name) {
    change(
        () -> {
          List<ClientSubscription<I, P>> gone = subscriptions(name);
          return new Update<>(
              table.works.disconnect(name, routes -> register.change(gone, List.of(), routes)));
        });
  }

  /**
   * Returns who gets an event that starts at this router.
   *
   * @throws IllegalArgumentException if the table has a schema that the event breaks
   */
  public Matches<I, P> match(Notification event) {
    return matcher.match(event, null);
  }

  /** Returns who gets an event from a neighbour, which is never that neighbour. */
  public Matches<I, P> match(Notification event, I from) {
    return matcher.match(event, requireNonNull(from));
  }

  /**
   * Matches both images of a row against one version of the table.
   *
   * @param before null for a row that is new
   * @param after null for a row that is deleted
   */
  public Transitions<I, P> matchChange(
      @Nullable Notification before, @Nullable Notification after) {
    return matcher.matchChange(before, after, null);
  }

  /** Matches both images of a row that came from a neighbour. */
  public Transitions<I, P> matchChange(
      @Nullable Notification before, @Nullable Notification after, I from) {
    return matcher.matchChange(before, after, requireNonNull(from));
  }

  /** Returns a client's subscription with an id, if it has one. */
  public Optional<ClientSubscription<I, P>> subscription(I client, String id) {
    synchronized (table) {
      return Optional.ofNullable(register.of(client).get(requireNonNull(id, "id")));
    }
  }

  /** Returns a client's subscriptions, in the order of their ids. */
  public List<ClientSubscription<I, P>> subscriptions(I client) {
    return subscriptions(client, null, Integer.MAX_VALUE);
  }

  /**
   * Returns a page of a client's subscriptions. Paging meets each one that stays just once,
   * whatever others come and go.
   *
   * @param afterId the last id of the page before, or null for the first page
   */
  public List<ClientSubscription<I, P>> subscriptions(
      I client, @Nullable String afterId, int most) {
    checkArgument(most >= 0, "a page cannot have %s subscriptions", most);
    synchronized (table) {
      NavigableMap<String, ClientSubscription<I, P>> own = register.of(client);
      return ImmutableList.copyOf(
          Iterables.limit((afterId == null ? own : own.tailMap(afterId, false)).values(), most));
    }
  }

  /** Returns the clients that have subscriptions. */
  public Set<I> clients() {
    synchronized (table) {
      return ImmutableSet.copyOf(register.clients());
    }
  }

  /** Returns the number of subscriptions. */
  public int size() {
    synchronized (table) {
      return register.count();
    }
  }

  /** As {@link RoutingTable#attributes}. A lean event still gives a predicate any other name. */
  public Set<String> attributes() {
    return table.attributes();
  }

  /** As {@link RoutingTable#connect(Object)}. */
  public void connect(I neighbour) {
    connect(neighbour, Role.PEER);
  }

  /** As {@link RoutingTable#connect(Object, Role)}. */
  public void connect(I neighbour, Role role) {
    change(() -> table.connect(neighbour, role));
  }

  /** As {@link RoutingTable#connect(Object, Role, Budget)}. */
  public void connect(I neighbour, Role role, Budget budget) {
    change(() -> table.connect(neighbour, role, budget));
  }

  /** As {@link RoutingTable#apply}. */
  public void apply(I neighbour, Changes changes) {
    change(() -> table.apply(neighbour, changes));
  }

  /** As {@link RoutingTable#replace}. */
  public void replace(I neighbour, Changes whole) {
    change(() -> table.replace(neighbour, whole));
  }

  /**
   * Hands over all that a neighbour should hold, as additions, for one that has lost it or is to
   * {@link #replace} it. The receiver is called as the listener is, in its turn among the updates.
   */
  public void restate(I neighbour, Consumer<? super Changes> receiver) {
    synchronized (table) {
      table.works.checkNeighbour(neighbour);
      Changes whole =
          new Changes(table.forwarded(neighbour), Set.of(), table.advertised(neighbour), Set.of());
      calls.add(() -> receiver.accept(whole));
      makeCalls();
    }
  }

  /** As {@link RoutingTable#advertise}. */
  public void advertise(I publisher, Filter filter) {
    change(() -> table.advertise(publisher, filter));
  }

  /** As {@link RoutingTable#unadvertise}. */
  public void unadvertise(I publisher, Filter filter) {
    change(() -> table.unadvertise(publisher, filter));
  }

  /** As {@link RoutingTable#refresh}. */
  public void refresh() {
    change(table::refresh);
  }

  /**
   * Does the work that waits for the next change, if there is any. That is a little of what is
   * {@linkplain RoutingTable#hasOverdueMergers overdue} in a lazy or learning table, and all that
   * {@link Builder#load} has left. Matching goes on meanwhile.
   */
  public void catchUp() {
    if (table.hasOverdueMergers()) {
      change(() -> table.batch().commit());
    }
  }

  /** As {@link RoutingTable#neighbours}. */
  public Set<I> neighbours() {
    return table.neighbours();
  }

  /** As {@link RoutingTable#mergers}. */
  public List<Merger> mergers(I neighbour) {
    return table.mergers(neighbour);
  }

  private void change(Supplier<Update<I>> change) {
    synchronized (table) {
      Update<I> update = change.get();
      if (!update.isEmpty()) {
        calls.add(() -> listener.accept(update));
      }
      makeCalls();
    }
  }

  /** A listener that changes the table hears of that when it has returned. */
  private void makeCalls() {
    if (!isCalling) {
      isCalling = true;
      try {
        for (; !calls.isEmpty(); calls.remove()) {
          calls.element().run();
        }
      } finally {
        isCalling = false;
      }
    }
  }

  /**
   * Writes the table as it is now, for {@link Builder#load}. Matching goes on. Changes wait while
   * references to the filters are copied, but not for the stream, which is flushed and left open.
   */
  public void save(OutputStream stream, SnapshotCodec<I> names, SnapshotCodec<P> payloads)
      throws IOException {
    Supplier<Collection<ClientSubscription<I, P>>> subscriptions;
    TableImage<I> image;
    synchronized (table) {
      makeCalls(); // The image takes every update to have been sent.
      subscriptions = register.all(table.works.routes());
      image = table.works.image();
    }
    SubscriptionFormat<I, P> format = new SubscriptionFormat<>(names, payloads);
    SnapshotOutput out = new SnapshotOutput(stream);
    format.write(subscriptions.get(), out);
    format.ofImage(table.merging).write(image, out);
    out.end();
  }

  private void load(SnapshotInput in, SubscriptionFormat<I, P> format, Builder<I, P> builder)
      throws IOException {
    List<ClientSubscription<I, P>> come = format.read(in, builder.predicates);
    TableImage<I> image =
        format.ofImage(table.merging).read(in, builder.budgets.andThen(Budget::meter));
    in.end();
    for (TableImage.Holder<I> holder : image.holders()) {
      if (holder.link() != null) {
        table.checkStanding(holder.name(), holder.link().standing());
      }
    }
    change(
        () ->
            new Update<>(
                table.works.resume(
                    image,
                    stepsOf(come, true),
                    routes -> register.change(List.of(), come, routes))));
  }

  /**
   * The settings of a table. One builder can make many tables.
   *
   * @param <I> the caller's names for clients and neighbours
   * @param <P> what the caller keeps with each subscription
   */
  public static final class Builder<I, P> {
    private RoutingTable.Builder<I> routing = RoutingTable.builder();
    private Consumer<? super Update<I>> listener = update -> {};
    private Amount mostOfAClient = Amount.ANY;
    private Amount most = Amount.ANY;
    private Function<ClientSubscription<I, P>, Predicate<? super Notification>> predicates =
        saved -> {
          throw new IllegalStateException(
              "%s/%s was saved with a predicate; give it again with restoringPredicates"
                  .formatted(saved.client(), saved.id()));
        };
    private Function<I, Budget> budgets =
        name -> {
          throw new IllegalStateException(
              name
                  + " was saved with a budget that a function measures; give it again with restoringBudgets");
        };

    private Builder() {}

    /** Sets the merging, the schema and all else that concerns the neighbours. */
    public Builder<I, P> routing(RoutingTable.Builder<I> routing) {
      this.routing = requireNonNull(routing);
      return this;
    }

    /**
     * Sets who is given each update that is not empty, one at a time and in the order in which they
     * were made. It is called by the thread that made the change, while other changes wait, so it
     * should only encode and queue. If it throws, so does that call. The change stands, and the
     * listener is given the same update again before any other.
     */
    public Builder<I, P> listener(Consumer<? super Update<I>> listener) {
      this.listener = requireNonNull(listener);
      return this;
    }

    /** Limits the number of all subscriptions. */
    public Builder<I, P> maxSubscriptions(int limit) {
      most = new Amount(checked(limit), most.size());
      return this;
    }

    /** Limits the number of each client's subscriptions. */
    public Builder<I, P> maxSubscriptionsPerClient(int limit) {
      mostOfAClient = new Amount(checked(limit), mostOfAClient.size());
      return this;
    }

    /** Limits the sum of {@link Filter#size} over all subscriptions. */
    public Builder<I, P> maxSize(long limit) {
      most = new Amount(most.subscriptions(), checked(limit));
      return this;
    }

    /** Limits the sum of {@link Filter#size} over each client's subscriptions. */
    public Builder<I, P> maxSizePerClient(long limit) {
      mostOfAClient = new Amount(mostOfAClient.subscriptions(), checked(limit));
      return this;
    }

    private static long checked(long limit) {
      checkArgument(limit >= 0, "a limit is at least 0, and not %s", limit);
      return limit;
    }

    /** Sets what gives {@link #load} the predicate of each subscription that was saved with one. */
    public Builder<I, P> restoringPredicates(
        Function<ClientSubscription<I, P>, Predicate<? super Notification>> predicates) {
      this.predicates = requireNonNull(predicates);
      return this;
    }

    /**
     * Sets what gives {@link #load} the budget of each neighbour that had one of its own,
     * {@linkplain Budget#measuredBy measured by} a function. Other budgets need no help.
     */
    public Builder<I, P> restoringBudgets(Function<I, Budget> budgets) {
      this.budgets = requireNonNull(budgets);
      return this;
    }

    /** Returns a new, empty table. */
    public SubscriptionTable<I, P> build() {
      return new SubscriptionTable<>(this);
    }

    /**
     * Returns a table with the subscriptions, neighbours and mergers that were {@linkplain #save
     * saved}, even past the limits. The listener hears nothing, unless the settings differ from
     * those of the saved table. It is then given the difference. The stream is left open, just
     * after the snapshot.
     *
     * <p>This returns as soon as the table can match. The first change takes about half as long
     * again, unless {@link #catchUp} has been called before it.
     *
     * @throws IOException also if the snapshot is cut short, damaged or from a newer release
     * @throws IllegalStateException if a predicate or a budget must be given again, and is not
     */
    public SubscriptionTable<I, P> load(
        InputStream stream, SnapshotCodec<I> names, SnapshotCodec<P> payloads) throws IOException {
      SubscriptionTable<I, P> loaded = build();
      loaded.load(new SnapshotInput(stream), new SubscriptionFormat<>(names, payloads), this);
      return loaded;
    }
  }
}
