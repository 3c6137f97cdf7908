package io.canopy.nats.node;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.internal.Printed;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.canopy.routing.EventBus;
import io.canopy.routing.bus.dispatch.BusEvent;
import io.canopy.routing.bus.dispatch.Exchange;
import io.canopy.routing.bus.dispatch.Subscriber;
import io.canopy.routing.bus.dispatch.Transport;
import io.canopy.routing.thin.Specification;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/*
 * The design, after Haahr, Meier, Nixon, Cahill and Jul, "Filtering and Scalability in the ECO
 * Distributed Event Model".
 *
 * State. A node owns its interests and numbers their versions. It broadcasts each change, and every
 * other message bears its version too. A node that sees from a version that it has missed a change asks the sender for all its interests, which are called the whole. Joining, a lost message, a lease that ran out wrongly and a new
 * connection all heal in that one way, so no announcement is ever resent or stored for later.
 *
 * Form. Changes of filters are encoded while every node that this one knows says that it reads them,
 * and are text otherwise. To a node of release 1.0 that is not known yet, an encoded change is one
 * more lost message, and it is sent the whole as text.
 *
 * Order. One lock covers every send and every change of the routes. So event numbers rise on the
 * wire, and a raiser sends nothing by an old route after it has acknowledged the new one. That lets
 * a subscriber leave a group safely, as acknowledgements and events arrive through one queue. An
 * event that nobody wants takes no lock. No handler runs under it.
 *
 * Time. A node's lease is how long it may stay silent before it counts as dead. Leases run down only when this node's own latest heartbeat comes back to it. A node that is
 * cut off, paused or behind with its reading therefore does not take the others for dead.
 *
 * Rejected: acknowledging every change, which costs a message from each node when nobody waits; and
 * a register of nodes, as the paper's unicast has, which is a single point of failure.
 */

/** One process on a bus. */
public final class BusNode implements Transport {
  private static final System.Logger LOG = System.getLogger("io.canopy.nats");

  private final long id;
  private final NodeSettings settings;
  private final Subjects subjects;
  private final Link link;
  private final Counts counts = new Counts();
  private final Exchange bus;
  private final NodeOutbox outbox;
  private final Inbox inbox;
  private final OwnInterests own;
  private final Routes routes;
  private final Peers peers;
  private long lastHeartbeat;
  private int waiting;
  private boolean hasLeft;

  /** Makes a node under an id that no other has, or has had. */
  public BusNode(long id, NodeSettings settings, Link link) {
    this.id = id;
    this.settings = settings;
    this.subjects = settings.subjects();
    this.link = link;
    bus = new Exchange(this, settings.onFailure(), settings.thinning());
    outbox = new NodeOutbox(id, settings, link, counts);
    routes = new Routes(subjects, bus);
    peers = new Peers(routes, outbox, counts);
    own = new OwnInterests(settings, link, outbox, peers);
    inbox = new Inbox(bus, own, link, counts);
  }

  public EventBus bus() {
    return bus;
  }

  /** Starts to listen, and asks all nodes for their interests. */
  public synchronized void join() {
    link.listen(subjects.everyone());
    link.listen(subjects.allOf(id));
    outbox.broadcast(new Message.Resync());
  }

  /** Returns a request for the list of nodes, which the caller sends to {@link Subjects#anyone}. */
  public synchronized byte[] rollCall() {
    counts.controlSent.increment();
    return outbox.wrap(new Message.RollCall());
  }

  /** Waits for the interests of the nodes that the reply to a roll call names, or returns false. */
  public boolean awaitRoster(byte[] reply, Duration timeout) throws InterruptedException {
    Envelope envelope = decode(reply);
    return envelope != null
        && envelope.message() instanceof Message.Roster roster
        && await(
            () -> roster.nodes().stream().allMatch(node -> node == id || peers.hasAnswered(node)),
            timeout);
  }

  /** Sends a heartbeat. */
  public synchronized void tick() {
    if (!hasLeft) {
      own.redoOverdueMergers();
      own.leaveGroups(peers.acknowledged());
      lastHeartbeat = outbox.beat(waiting > 0 || own.isLeavingGroups() || outbox.keepsAny());
    }
  }

  /** Keeps the events for each node until it has been heard again. */
  public synchronized void disconnected() {
    peers.doubtAll();
  }

  /** Counts the last messages that the link took as dropped, since it has closed on them. */
  public synchronized void discarded(long messages) {
    outbox.discarded(messages);
  }

  /** Waits for the nodes that events are kept for, if there is a server to hear them through. */
  public void awaitKeptEvents(Duration timeout) throws InterruptedException {
    boolean unused = await(() -> !outbox.keepsAny() || !link.isConnected(), timeout);
  }

  /** Compares versions with everyone at once, and not only over the next heartbeat. */
  public synchronized void reconnected() {
    outbox.beat(true);
  }

  /** Tells the others to forget this node, and hears no more. */
  public synchronized void leave() {
    if (!hasLeft) {
      hasLeft = true;
      outbox.giveUpKept();
      outbox.broadcast(new Message.Bye());
      notifyAll();
    }
  }

  /** Takes the next message from the link. */
  public void receive(byte[] payload, @Nullable String replyTo) {
    Envelope envelope = decode(payload);
    if (envelope == null) {
      return;
    }
    if (envelope.sender() == id) {
      hearEcho(envelope.message());
    } else if (envelope.message() instanceof Message.Piece piece) {
      byte[] bytes = assemble(envelope, piece);
      Envelope whole = bytes == null ? null : decode(bytes);
      if (whole != null) {
        hear(whole, null);
      }
    } else {
      hear(envelope, replyTo);
      if (envelope.message() instanceof Message.Raised raised) {
        inbox.accept(envelope.sender(), raised, payload);
      }
    }
  }

  private @Nullable Envelope decode(byte[] payload) {
    try {
      return Envelope.decode(payload);
    } catch (IllegalArgumentException fault) {
      counts.dropMalformed(fault);
      return null;
    }
  }

  private synchronized void hearEcho(Message message) {
    if (message instanceof Message.Beat beat && beat.number() == lastHeartbeat) {
      peers.age(settings.heartbeat().toMillis());
      outbox.sendKept();
      notifyAll();
    }
  }

  private synchronized byte @Nullable [] assemble(Envelope envelope, Message.Piece piece) {
    return peers.renew(envelope).assemble(piece);
  }

  private synchronized void hear(Envelope envelope, @Nullable String replyTo) {
    if (hasLeft) {
      return;
    }
    peers.renew(envelope).isBack = link.isConnected();
    peers.hear(envelope);
    outbox.sendKept();
    if (envelope.message() instanceof Message.Resync) {
      outbox.tell(envelope.sender(), own.whole(envelope.readsEncoded()));
      if (waiting > 0) { // A new node has missed the beat that awaitInForce waits on.
        outbox.tell(envelope.sender(), new Message.Beat(outbox.lastBeat(), true));
      }
    } else if (envelope.message() instanceof Message.RollCall && replyTo != null) {
      Stream<Long> known = Stream.concat(Stream.of(id), peers.ids().stream());
      int room = (link.maxPayload() - Envelope.OVERHEAD) / Long.BYTES;
      outbox.send(replyTo, new Message.Roster(known.limit(room).toList()));
    }
    notifyAll();
  }

  @Override
  public void check(Subscriber subscriber) {
    Specification thinning = subscriber.thinning();
    // Raisers of release 1.0 would refuse a deeper filter, and with it this node's other interests.
    Printed.checkDepth(subscriber.constraint(), Limits.DEFAULT.maxDepth());
    checkArgument(
        thinning == null || hasText(thinning),
        "a thinning specification with functions of your own cannot be sent to other nodes");
  }

  private static boolean hasText(Specification thinning) {
    try {
      return Specification.parse(thinning.toString(), Printed.LIMITS).equals(thinning);
    } catch (FilterException unreadable) {
      return false;
    }
  }

  @Override
  public synchronized void subscribe(Subscriber subscriber) {
    own.add(subscriber);
  }

  @Override
  public synchronized void unsubscribe(Subscriber subscriber) {
    own.remove(subscriber);
  }

  @Override
  public synchronized boolean awaitInForce(Duration timeout) throws InterruptedException {
    long beat = outbox.beat(true);
    waiting++;
    try {
      return await(() -> peers.acknowledged() >= beat, timeout);
    } finally {
      waiting--;
    }
  }

  private synchronized boolean await(BooleanSupplier condition, Duration timeout)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      long left = NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
      if (left <= 0 || hasLeft) {
        return false;
      }
      NANOSECONDS.timedWait(this, left);
    }
    return true;
  }

  @Override
  public void raise(BusEvent event) {
    event.checkListed();
    long changes = routes.changes();
    List<Routes.Route> matches = routes.match(event);
    if (!matches.isEmpty()) {
      synchronized (this) {
        List<Routes.Route> current = changes == routes.changes() ? matches : routes.match(event);
        outbox.send(routes.destinations(current), event, List.of());
      }
    }
  }

  @Override
  public synchronized void send(BusEvent event, List<Remote> recipients) {
    try {
      recipients.stream()
          .collect(groupingBy(Remote::node, mapping(Remote::subscription, toList())))
          .forEach(
              (node, subscriptions) ->
                  outbox.send(
                      List.of(
                          new Destination(subjects.events(node, event.type()), peers.withId(node))),
                      event,
                      subscriptions));
    } catch (IllegalArgumentException refusal) { // The raise has returned, so it cannot throw.
      counts.dropped.increment();
      LOG.log(WARNING, "Dropped a thinned event: " + refusal.getMessage());
    }
  }

  @Override
  public void schedule(Runnable task, Duration delay) {
    link.schedule(task, delay);
  }

  public Counts counts() {
    return counts;
  }

  /** Returns how many other nodes it knows. */
  public synchronized int nodes() {
    return peers.ids().size();
  }

  /** Returns how many different filters those have announced. */
  public synchronized int filters() {
    return routes.size();
  }
}
