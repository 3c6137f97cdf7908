package io.canopy.nats;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.nats.node.Counts;
import io.canopy.nats.node.NodeSettings;
import io.canopy.nats.node.Subjects;
import io.canopy.routing.EventBus;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.bus.dispatch.Exchange;
import io.canopy.routing.bus.dispatch.TypeNames;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * One node of an {@link EventBus} that spans machines. It announces the covered and merged form of
 * its subscriptions, and sends an event only where an announcement asks for it.
 *
 * <p><b>Delivery is at most once,</b> as core NATS is. An event is lost to a node that is
 * disconnected or far behind, or whose subscription the raiser has not yet heard of. After any such
 * fault the bus heals by itself.
 *
 * <p><b>Cost.</b> An unwanted event costs a match, and no lock or message. A change to what a node
 * announces is one broadcast. Every node holds the announcements of all others, and hears all their
 * heartbeats.
 *
 * <p><b>Threads.</b> As for any bus. Events from other nodes are handled on one thread of this bus,
 * so a slow handler delays those after it. A raise waits while the connection's queue is full, for
 * up to the {@linkplain Builder#timeout timeout}. The threads keep the JVM alive until the bus is
 * closed.
 */
public final class NatsBus implements EventBus {
  private final NatsLink link;
  private final EventBus local;

  /** How events travel to a node. Each node chooses for itself, and raisers serve both kinds. */
  public enum Mapping {
    /** A raiser sends one message to each node that wants the event. */
    UNICAST,

    /**
     * Each announced filter names a subject by its hash, so a raiser sends one message for all the
     * nodes with that filter. A node in several such groups may get copies, and drops them.
     */
    MULTICAST
  }

  /** How a node stands with its servers. */
  public enum State {
    /** It has a server. */
    CONNECTED,

    /** It has lost its server, and is trying to reach one. */
    DISCONNECTED,

    /** A server refuses its credentials. It asks again each second. */
    REFUSED,

    /** It has been closed, or has used up the attempts that a client property allows it. */
    CLOSED
  }

  /**
   * A node's size now, and its totals so far.
   *
   * @param nodes the other nodes that it knows
   * @param filters the different filters that those have announced
   * @param eventsSent messages that carried an event. One that is kept until a server is back is in
   *     no count yet.
   * @param controlSent all other messages: announcements, heartbeats, requests and answers
   * @param eventsReceived messages that brought an event, copies included
   * @param resynchronisations how often it has asked a node again, for a missed announcement
   * @param malformed messages that it dropped as malformed or foreign
   * @param dropped messages that it could not send, or had no room to keep for its handlers. Those
   *     that were lost on the way are not known.
   */
  public record Statistics(
      int nodes,
      int filters,
      long eventsSent,
      long controlSent,
      long eventsReceived,
      long resynchronisations,
      long malformed,
      long dropped) {}

  private NatsBus(NatsLink link) {
    this.link = link;
    this.local = link.node.bus();
  }

  /** Joins a bus with the usual settings, as {@link Builder#connect} does. */
  public static NatsBus connect(String... servers) throws IOException, InterruptedException {
    return builder().connect(servers);
  }

  /** Returns a builder with the usual settings. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public <E extends Record> Subscription subscribe(
      Class<E> type, Filter constraint, Consumer<? super E> handler) {
    return local.subscribe(type, constraint, handler);
  }

  @Override
  public Subscription subscribe(
      String type, Filter constraint, Consumer<? super Notification> handler) {
    return local.subscribe(type, constraint, handler);
  }

  @Override
  public <E extends Record> Subscription subscribe(
      Class<E> type, Specification thinning, Consumer<? super E> handler) {
    return local.subscribe(type, thinning, handler);
  }

  @Override
  public Subscription subscribe(
      String type, Specification thinning, Consumer<? super Notification> handler) {
    return local.subscribe(type, thinning, handler);
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException also if another node wants the event and it is larger than the
   *     server allows. Then nobody gets it. If only thinning picks it, later, it is counted as
   *     dropped.
   */
  @Override
  public void raise(Record event) {
    local.raise(event);
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException also as {@link #raise(Record)} does, and for a notification
   *     that a {@linkplain Notification#backedBy function backs}, which cannot be sent
   */
  @Override
  public void raise(String type, Notification event) {
    local.raise(type, event);
  }

  @Override
  public void flush() {
    local.flush();
  }

  /** Returns how it stands with its servers now. */
  public State state() {
    return link.state();
  }

  /** Returns the present counts, also after the bus is closed. */
  public Statistics statistics() {
    Counts counts = link.node.counts();
    return new Statistics(
        link.node.nodes(),
        link.node.filters(),
        counts.eventsSent.sum(),
        counts.controlSent.sum(),
        counts.eventsReceived.sum(),
        counts.resynchronisations.sum(),
        counts.malformed.sum(),
        counts.dropped.sum() + link.dropped());
  }

  /** {@inheritDoc} It waits until the server has what was raised, and tells the other nodes. */
  @Override
  public void close() {
    local.close();
    link.close();
  }

  /** The settings of a node. One builder can connect many. */
  public static final class Builder {
    private Subjects subjects = new Subjects("canopy");
    private Mapping mapping = Mapping.UNICAST;
    private Merging merging = Merging.perfect();
    private Duration heartbeat = Duration.ofSeconds(1);
    private Duration timeout = Duration.ofSeconds(2);
    private Consumer<? super Failure> onFailure = Exchange::log;
    private ThinningGroup.Builder thinning = ThinnedStream.usualBatches();
    private final Properties client = new Properties();

    private Builder() {}

    /**
     * Sets how all the bus's subjects start, by default {@code canopy}. Nodes meet only within one
     * namespace.
     *
     * @throws IllegalArgumentException unless it would be a valid name of a type
     */
    public Builder namespace(String namespace) {
      this.subjects = new Subjects(TypeNames.check(namespace, "namespace"));
      return this;
    }

    /** Sets how events travel to this node, by default by unicast. */
    public Builder mapping(Mapping mapping) {
      this.mapping = requireNonNull(mapping);
      return this;
    }

    /**
     * Sets how the subscriptions of each type are merged for announcing, by default perfectly. A
     * budget bounds what this node costs every raiser. Handlers never see a false positive.
     *
     * @throws IllegalArgumentException for a budget that nothing fits
     */
    public Builder merging(Merging merging) {
      RoutingTable<?> unused = RoutingTable.builder().merging(merging).build();
      this.merging = merging;
      return this;
    }

    /**
     * Sets the time between heartbeats, from a millisecond to a day, by default a second. Others
     * notice a missed announcement within one, and take this node for dead after five.
     */
    public Builder heartbeat(Duration interval) {
      this.heartbeat = checkRange("heartbeat", interval);
      return this;
    }

    /**
     * Sets how long each step of connecting and closing may wait for an answer, and a raise for a
     * full queue, from a millisecond to a day, by default 2 seconds.
     */
    public Builder timeout(Duration timeout) {
      this.timeout = checkRange("timeout", timeout);
      return this;
    }

    private static Duration checkRange(String name, Duration time) {
      checkArgument(
          time.compareTo(Duration.ofMillis(1)) >= 0 && time.compareTo(Duration.ofDays(1)) <= 0,
          "the %s must be from a millisecond to a day, not %s",
          name,
          time);
      return time;
    }

    /** Sets who is told of a failure, on the handler's thread. By default it is logged. */
    public Builder onFailure(Consumer<? super Failure> listener) {
      this.onFailure = requireNonNull(listener);
      return this;
    }

    /**
     * Sets the batches in which this node thins what it raises, by default 100 events or 100 ms. A
     * batch also ends once it holds about a mebibyte. The thread for handlers ends a batch that is
     * late.
     */
    public Builder thinning(ThinningGroup.Builder groups) {
      this.thinning = requireNonNull(groups);
      return this;
    }

    /**
     * Sets a property of the NATS Java client, such as {@code io.nats.client.token}, for
     * credentials, TLS or reconnecting.
     */
    public Builder clientProperty(String name, String value) {
      client.setProperty(name, value);
      return this;
    }

    /**
     * Joins the bus, and returns once it has learned the standing subscriptions. It does not wait
     * beyond the {@linkplain #timeout timeout} for a node that fails to answer.
     *
     * @param servers addresses such as {@code nats://127.0.0.1:4222}, in one cluster. The others of
     *     the cluster are found from any one.
     * @throws IOException naming the servers, if none can be reached or lets this node in
     * @throws IllegalArgumentException if there is no address, or a malformed one
     */
    public NatsBus connect(String... servers) throws IOException, InterruptedException {
      NodeSettings settings =
          new NodeSettings(
              subjects, mapping == Mapping.MULTICAST, merging, heartbeat, onFailure, thinning);
      NatsLink link =
          new NatsLink(new Connector(List.of(servers), timeout, client), settings, timeout);
      try {
        link.start();
      } catch (InterruptedException | RuntimeException failure) {
        link.close();
        throw failure;
      }
      return new NatsBus(link);
    }
  }
}
