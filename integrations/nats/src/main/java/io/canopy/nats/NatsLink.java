package io.canopy.nats;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.canopy.nats.node.BusNode;
import io.canopy.nats.node.Link;
import io.canopy.nats.node.NodeSettings;
import io.nats.client.Connection;
import io.nats.client.ConnectionListener.Events;
import io.nats.client.Dispatcher;
import io.nats.client.Message;
import io.nats.client.Options;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link BusNode} on a connection of jnats, with a thread for handlers and one for timers.
 */
final class NatsLink implements Link {
  private static final System.Logger LOG = System.getLogger("io.canopy.nats");

  /**
   * The most messages kept while disconnected. It is below the size of the client's queue, since a
   * raise would block on a full one.
   */
  private static final int MOST_KEPT_FOR_RECONNECT =
      Options.DEFAULT_MAX_MESSAGES_IN_OUTGOING_QUEUE * 4 / 5;

  final BusNode node;
  private final Connection connection;
  private final NodeSettings settings;
  private final Duration timeout;

  /** One dispatcher serves all subjects, so that their messages stay in order. */
  private final Dispatcher dispatcher;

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

  NatsLink(Connection connection, NodeSettings settings, Duration timeout) {
    this.connection = connection;
    this.settings = settings;
    this.timeout = timeout;
    node = new BusNode(new SecureRandom().nextLong(), settings, this);
    dispatcher =
        connection.createDispatcher(
            message -> node.receive(message.getData(), message.getReplyTo()));
    connection.addConnectionListener((unused, event) -> hear(event));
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
    // The server says at once if nobody is there to answer.
    String anyone = settings.subjects().anyone();
    @Nullable Message roster = connection.request(anyone, node.rollCall(), timeout);
    if (roster != null && !node.awaitRoster(roster.getData(), timeout)) {
      LOG.log(INFO, "Joined without an answer from every node; some may be dead");
    }
    dispatcher.subscribe(anyone, "nodes");
    flush();
  }

  private void hear(Events event) {
    if (event == Events.RESUBSCRIBED) {
      LOG.log(INFO, "Reconnected to NATS");
      node.reconnected();
    }
  }

  @Override
  public boolean publish(String subject, byte[] payload) {
    return (isConnected() || connection.outgoingPendingMessageCount() < MOST_KEPT_FOR_RECONNECT)
        && attempt(() -> connection.publish(subject, payload));
  }

  @Override
  public void listen(String subject) {
    if (!attempt(() -> dispatcher.subscribe(subject))) {
      LOG.log(WARNING, "Could not subscribe to " + subject);
    }
  }

  @Override
  public void ignore(String subject) {
    boolean unused = attempt(() -> dispatcher.unsubscribe(subject));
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
    return connection.getStatus() == Connection.Status.CONNECTED;
  }

  @Override
  public int maxPayload() {
    return Ints.saturatedCast(connection.getMaxPayload());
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
    return dispatcher.getDroppedCount();
  }

  /** Waits until the server has all that was published, if there is a server. */
  private void flush() throws InterruptedException {
    try {
      if (isConnected()) {
        connection.flush(timeout);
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
    node.leave();
    timer.shutdownNow();
    handlers.shutdown();
    boolean interrupted = Thread.interrupted();
    try {
      try {
        flush();
      } finally {
        connection.close();
      }
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
