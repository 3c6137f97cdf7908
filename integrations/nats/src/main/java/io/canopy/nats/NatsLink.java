package io.canopy.nats;

import static com.google.common.base.Preconditions.checkState;
import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.canopy.nats.node.BusNode;
import io.canopy.nats.node.Link;
import io.canopy.nats.node.NodeSettings;
import io.nats.client.AuthenticationException;
import io.nats.client.Connection;
import io.nats.client.ConnectionListener.Events;
import io.nats.client.Dispatcher;
import io.nats.client.Message;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link BusNode} on a connection of jnats, with a thread for handlers and one for timers.
 * The client closes a connection for good when a server has refused its credentials twice, so
 * another is then opened.
 */
final class NatsLink implements Link {
  private static final System.Logger LOG = System.getLogger("io.canopy.nats");

  /** The client bounds its queue only by the number of messages. */
  private static final int MOST_BYTES_QUEUED = 1 << 20;

  private static final Duration LOOK_AT_QUEUE = Duration.ofNanos(100_000);
  private static final Duration ASK_AGAIN = Duration.ofSeconds(1);

  /** One dispatcher serves all subjects, so that their messages stay in order. */
  private record Session(Connection connection, Dispatcher dispatcher) {}

  final BusNode node;
  private final Connector connector;
  private final NodeSettings settings;
  private final Duration timeout;
  private volatile Session session;

  /** What is listened to. Its lock covers the replacing of the session. */
  private final Set<String> subjects = new HashSet<>();

  private final AtomicLong droppedOnEarlierSessions = new AtomicLong();
  private volatile boolean isRefused;

  /** Whether the queue has stayed full for the timeout, after which no message waits for it. */
  private boolean isClogged;

  // Once they are shut down, they drop further tasks.
  private final ExecutorService handlers =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          NANOSECONDS,
          new LinkedBlockingQueue<>(),
          named("handlers"),
          new DiscardPolicy());
  private final ScheduledExecutorService timer =
      new ScheduledThreadPoolExecutor(1, named("timer"), new DiscardPolicy());

  NatsLink(Connector connector, NodeSettings settings, Duration timeout)
      throws IOException, InterruptedException {
    this.connector = connector;
    this.settings = settings;
    this.timeout = timeout;
    node = new BusNode(new SecureRandom().nextLong(), settings, this);
    session = open();
  }

  private Session open() throws IOException, InterruptedException {
    Connection connection = connector.connect();
    connection.addConnectionListener(this::hear);
    return new Session(
        connection,
        connection.createDispatcher(
            message -> node.receive(message.getData(), message.getReplyTo())));
  }

  private static ThreadFactory named(String job) {
    return new ThreadFactoryBuilder().setNameFormat("canopy-" + job).build();
  }

  /** Joins the bus, and waits for the standing subscriptions. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the executor is shut down.
  void start() throws InterruptedException {
    node.join();
    long period = settings.heartbeat().toNanos();
    timer.scheduleWithFixedDelay(node::tick, period, period, NANOSECONDS);
    timer.scheduleWithFixedDelay(
        this::reopenIfClosed, ASK_AGAIN.toNanos(), ASK_AGAIN.toNanos(), NANOSECONDS);
    // The server says at once if nobody is there to answer.
    String anyone = settings.subjects().anyone();
    @Nullable Message roster = session.connection.request(anyone, node.rollCall(), timeout);
    if (roster != null && !node.awaitRoster(roster.getData(), timeout)) {
      LOG.log(INFO, "Joined without an answer from every node; some may be dead");
    }
    answerRollCalls();
    flush();
  }

  private void answerRollCalls() {
    session.dispatcher.subscribe(settings.subjects().anyone(), "nodes");
  }

  private void hear(Connection connection, Events event) {
    if (event == Events.RESUBSCRIBED) {
      LOG.log(INFO, "Reconnected to NATS");
      node.reconnected();
    } else if (event == Events.DISCONNECTED) {
      node.disconnected();
    } else if (event == Events.CLOSED && !handlers.isShutdown() && connector.persists()) {
      LOG.log(WARNING, "The NATS server refuses this node, which will go on asking");
      isRefused = true;
    }
  }

  private void reopenIfClosed() {
    Session old = session;
    if (old.connection.getStatus() != Connection.Status.CLOSED || !connector.persists()) {
      return;
    }
    node.disconnected();
    try {
      Session next = open();
      node.discarded(old.connection.outgoingPendingMessageCount());
      if (adopt(next)) {
        hear(next.connection, Events.RESUBSCRIBED);
      } else {
        next.connection.close();
      }
    } catch (IOException | IllegalStateException failure) {
      isRefused = failure instanceof AuthenticationException;
      LOG.log(DEBUG, "Still no connection to NATS", failure);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Goes on with a new session, unless the bus has been closed meanwhile. */
  private boolean adopt(Session next) {
    synchronized (subjects) {
      if (handlers.isShutdown()) {
        return false;
      }
      subjects.forEach(next.dispatcher::subscribe);
      droppedOnEarlierSessions.addAndGet(session.dispatcher.getDroppedCount());
      session = next;
      isRefused = false;
      answerRollCalls();
      return true;
    }
  }

  NatsBus.State state() {
    Connection.Status status = session.connection.getStatus();
    if (handlers.isShutdown() || (status == Connection.Status.CLOSED && !connector.persists())) {
      return NatsBus.State.CLOSED;
    }
    return status == Connection.Status.CONNECTED
        ? NatsBus.State.CONNECTED
        : isRefused ? NatsBus.State.REFUSED : NatsBus.State.DISCONNECTED;
  }

  @Override
  public boolean publish(String subject, byte[] payload) {
    Connection connection = session.connection;
    return attempt(
        () -> {
          awaitRoom(connection);
          connection.publish(subject, payload);
        });
  }

  private void awaitRoom(Connection connection) {
    for (long waited = 0; connection.outgoingPendingBytes() > MOST_BYTES_QUEUED; ) {
      isClogged |= waited > timeout.toNanos();
      checkState(!isClogged && isConnected(), "the server takes nothing");
      long start = System.nanoTime();
      Uninterruptibles.sleepUninterruptibly(LOOK_AT_QUEUE);
      waited += System.nanoTime() - start;
    }
    isClogged = false;
  }

  @Override
  public void listen(String subject) {
    synchronized (subjects) {
      subjects.add(subject);
      if (!attempt(() -> session.dispatcher.subscribe(subject)) && isConnected()) {
        LOG.log(WARNING, "Could not subscribe to " + subject);
      }
    }
  }

  @Override
  public void ignore(String subject) {
    synchronized (subjects) {
      subjects.remove(subject);
      boolean unused = attempt(() -> session.dispatcher.unsubscribe(subject));
    }
  }

  /** The client would drop what an interrupted thread gives it, so the interrupt is put aside. */
  private static boolean attempt(Runnable call) {
    boolean interrupted = Thread.interrupted();
    try {
      call.run();
      return true;
    } catch (IllegalStateException | IllegalArgumentException refusal) {
      LOG.log(DEBUG, "The NATS client refused a message", refusal);
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public boolean isConnected() {
    return session.connection.getStatus() == Connection.Status.CONNECTED;
  }

  @Override
  public int maxPayload() {
    return Ints.saturatedCast(session.connection.getMaxPayload());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The bus reports what handlers throw.
  public void schedule(Runnable task, Duration delay) {
    if (delay.isZero()) {
      handlers.execute(task);
    } else {
      timer.schedule(() -> handlers.execute(task), delay.toNanos(), NANOSECONDS);
    }
  }

  long dropped() {
    return droppedOnEarlierSessions.get() + session.dispatcher.getDroppedCount();
  }

  /** Waits until the server has all that was published, if there is a server. */
  private void flush() throws InterruptedException {
    try {
      if (isConnected()) {
        session.connection.flush(timeout);
      }
    } catch (TimeoutException late) {
      LOG.log(WARNING, "The NATS server did not confirm the last messages within " + timeout);
    }
  }

  /** Leaves the bus, and ends all threads. A handler that is running is not interrupted. */
  synchronized void close() {
    if (handlers.isShutdown()) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      node.awaitKeptEvents(timeout);
    } catch (InterruptedException again) {
      interrupted = true;
    }
    node.leave();
    timer.shutdownNow();
    synchronized (subjects) {
      handlers.shutdown();
    }
    try {
      try {
        flush();
      } finally {
        node.discarded(session.connection.outgoingPendingMessageCount());
        session.connection.close();
      }
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
