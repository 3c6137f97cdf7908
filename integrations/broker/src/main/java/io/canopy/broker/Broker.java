package io.canopy.broker;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import io.canopy.broker.server.Access;
import io.canopy.broker.server.BrokerSettings;
import io.canopy.broker.server.Destinations;
import io.canopy.broker.server.Server;
import io.canopy.broker.stomp.StompException;
import io.canopy.broker.stomp.Tls;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.format.EventFiles;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running router, which speaks STOMP 1.0 to 1.2 over TCP and WebSocket on one port.
 *
 * <pre>{@code
 * try (Broker broker = Broker.builder().port(61613).link("core", 61613).start()) { ... }
 * }</pre>
 *
 * <p><b>Delivery is at most once,</b> in each publisher's order, and nothing is kept on disk. While
 * the links stay up, a subscriber that keeps reading loses nothing: publishers are slowed instead.
 *
 * <p><b>Threads.</b> It runs on threads of its own, which keep the JVM alive until {@link #close}.
 * Its methods are for any thread.
 */
public final class Broker implements AutoCloseable {
  private final Server server;

  private Broker(Server server) {
    this.server = server;
  }

  /** Returns a builder of routers that listen on port 61613 of loopback, with no login. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns where it listens. */
  public InetSocketAddress address() {
    return server.address();
  }

  /** Returns a copy of its counters and gauges, by their names in a status message. */
  public Map<String, Long> metrics() {
    return server.metrics();
  }

  /**
   * Stops taking events, gives the peers five seconds to read what is queued for them, and returns
   * when all is closed. Calling it again does nothing.
   */
  @Override
  public void close() {
    server.stop();
  }

  /**
   * The settings of a router, for one thread. One builder can start many. A value that cannot be
   * used is an {@code IllegalArgumentException}.
   */
  public static final class Builder {
    private static final int HIGHEST_PORT = 65_535;
    private static final int LARGEST_FRAME = 1 << 28;
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** A connection has up to a small frame coming in, and a round of writing going out. */
    private static final int CONNECTION = 128 << 10;

    private static final CharMatcher ENDS_HEADER = CharMatcher.anyOf("\r\n\0");

    private InetAddress bind = InetAddress.getLoopbackAddress();
    private int port = 61_613;
    private final List<InetSocketAddress> links = new ArrayList<>();
    private final List<BrokerSettings.Source> sources = new ArrayList<>();
    private Merging merging = Merging.perfect();
    private ThinningGroup.Builder thinning = ThinnedStream.usualBatches();
    private Filter filter = Filter.all();
    private final Map<String, String> passcodes = new HashMap<>();
    private final Set<String> admins = new HashSet<>();
    private @Nullable String linkLogin;
    private final Set<String> origins = new HashSet<>();
    private @Nullable Path certificates;
    private @Nullable Path key;
    private @Nullable Path trusted;
    private int maxFrameSize = Limits.DEFAULT.maxEventSize();
    private int maxSubscriptions = 10_000;
    private long queueSize = 8 << 20;
    private long totalQueueSize = Math.min(64 << 20, HEAP / 4);
    private long subscriptionMemory = HEAP / 8 * 3;
    private long frameMemory = HEAP / 8;
    private int maxConnections = Ints.saturatedCast(HEAP / CONNECTION);
    private boolean readsTextAsJson;
    private EventFiles.XmlLists xmlLists = EventFiles.XmlLists.FLAT;
    private @Nullable Consumer<? super OutOfMemoryError> onOutOfMemory;
    private Duration stallTimeout = Duration.ofSeconds(2);
    private boolean disconnectsStalled;
    private Duration loginTimeout = Duration.ofSeconds(10);
    private Consumer<String> notices =
        line -> System.getLogger("io.canopy.broker").log(Level.INFO, () -> line);

    private Builder() {}

    /** Sets the port. With 0 it takes a free one, which {@link Broker#address} tells. */
    public Builder port(int port) {
      checkArgument(port >= 0 && port <= HIGHEST_PORT, "%s is no port", port);
      this.port = port;
      return this;
    }

    /** Sets the address to listen on. Beyond loopback, it warns unless it has logins and TLS. */
    public Builder bind(InetAddress address) {
      this.bind = requireNonNull(address);
      return this;
    }

    /**
     * Adds a link to another router, which carries events both ways and is kept up with back-off.
     * One that would close a cycle stands by until it is needed.
     */
    public Builder link(String host, int port) {
      links.add(InetSocketAddress.createUnresolved(host, port));
      return this;
    }

    /** Sets how the filters that go over links are merged. The default is perfect merging. */
    public Builder merging(Merging merging) {
      // Neighbours are peers, which not every merging can serve.
      RoutingTable.builder().merging(merging).build().connect("a link");
      this.merging = merging;
      return this;
    }

    /**
     * Sets the batches in which the events that enter here are thinned, by default 100 events or
     * 100 ms. A batch also ends once it holds a mebibyte.
     */
    public Builder thinning(ThinningGroup.Builder groups) {
      this.thinning = requireNonNull(groups);
      return this;
    }

    /**
     * Adds an upstream that sends a raw stream of XML to whoever connects.
     *
     * @param destination where its events are published, as {@code /topic/NAME}
     * @param records the name of the elements that are events, or null for the root's children
     */
    public Builder source(String host, int port, String destination, @Nullable String records) {
      try {
        Destinations.checkOrdinary(destination);
      } catch (StompException refused) {
        throw new IllegalArgumentException(refused.getMessage(), refused);
      }
      InetSocketAddress address = InetSocketAddress.createUnresolved(host, port);
      sources.add(new BrokerSettings.Source(address, destination, records));
      return this;
    }

    /** Sets the router-wide filter to start with. Events that it does not match go no further. */
    public Builder filter(Filter filter) {
      this.filter = requireNonNull(filter);
      return this;
    }

    /** Adds a login. Once there is one, clients, links and readers of the metrics need one. */
    public Builder login(String name, String passcode) {
      checkArgument(
          !name.isEmpty() && !passcode.isEmpty() && ENDS_HEADER.matchesNoneOf(name + passcode),
          "a login and its passcode must be one line each, and not empty");
      passcodes.put(name, passcode);
      return this;
    }

    /** Lets one of the logins change the router-wide filter. With no logins, anybody may. */
    public Builder admin(String login) {
      admins.add(requireNonNull(login));
      return this;
    }

    /** Sets which of the logins this router gives to the routers that it links to. */
    public Builder linkLogin(String login) {
      this.linkLogin = requireNonNull(login);
      return this;
    }

    /**
     * Lets the pages of an origin, such as {@code https://example.com}, open a WebSocket; {@code *}
     * stands for all. By default no page may.
     */
    public Builder allowOrigin(String origin) {
      checkArgument(
          origin.matches("\\*|null|[\\w+.-]+://[^/\\s]+/?"),
          "'%s' is no origin; write one as https://example.com or http://localhost:8080",
          origin);
      origins.add(CharMatcher.is('/').trimTrailingFrom(Ascii.toLowerCase(origin)));
      return this;
    }

    /**
     * Makes the port, and the links that this router makes, use TLS.
     *
     * @param certificates the chain, in PEM
     * @param key its private key, as unencrypted PKCS #8 in PEM
     */
    public Builder tls(Path certificates, Path key) {
      this.certificates = requireNonNull(certificates);
      this.key = requireNonNull(key);
      return this;
    }

    /** Makes links use TLS, and trust the certificates in a PEM file in place of the JVM's. */
    public Builder trust(Path certificates) {
      this.trusted = requireNonNull(certificates);
      return this;
    }

    /** Sets the most bytes in a client's frame, up to 256 MiB. The default is 16 MiB. */
    public Builder maxFrameSize(int bytes) {
      checkArgument(
          bytes > 0 && bytes <= LARGEST_FRAME,
          "the size of a frame must be from 1 byte to 256 MiB");
      this.maxFrameSize = bytes;
      return this;
    }

    /** Sets the most subscriptions of one connection. The default is 10,000. */
    public Builder maxSubscriptions(int count) {
      checkArgument(count > 0, "the number of subscriptions must be positive");
      this.maxSubscriptions = count;
      return this;
    }

    /** Sets the most bytes queued for one connection. The default is 8 MiB. */
    public Builder queueSize(long bytes) {
      checkArgument(bytes > 0, "the size of a queue must be positive");
      this.queueSize = bytes;
      return this;
    }

    /**
     * Sets the most bytes in all queues together. The default is 64 MiB, or a quarter of the heap
     * if that is less.
     */
    public Builder totalQueueSize(long bytes) {
      checkArgument(bytes > 0, "the total size of the queues must be positive");
      this.totalQueueSize = bytes;
      return this;
    }

    /**
     * Sets the most bytes that topics, subscriptions and the filters of links are taken to need.
     * Past it a subscription is refused. The default is three eighths of the heap.
     */
    public Builder subscriptionMemory(long bytes) {
      checkArgument(bytes > 0, "the memory for subscriptions must be positive");
      this.subscriptionMemory = bytes;
      return this;
    }

    /**
     * Sets the most bytes in frames of over 64 KiB that are still arriving, or wait for a queue.
     * Past it their publishers take turns. The default is an eighth of the heap.
     */
    public Builder frameMemory(long bytes) {
      checkArgument(bytes > 0, "the memory for frames must be positive");
      this.frameMemory = bytes;
      return this;
    }

    /** Sets the most clients at a time. The default is one for each 128 KiB of the heap. */
    public Builder maxConnections(int count) {
      checkArgument(count > 0, "the number of connections must be positive");
      this.maxConnections = count;
      return this;
    }

    /**
     * Sets whether a body that starts as a JSON object does is read as one, although its type is
     * {@code text/plain} or it has none.
     */
    public Builder textAsJson(boolean on) {
      this.readsTextAsJson = on;
      return this;
    }

    /**
     * Sets whether repeated XML elements are lists of objects, as in JSON, so that the conditions
     * on them must be met by one element. Linked routers should all have the same.
     */
    public Builder nestedXmlLists(boolean on) {
      this.xmlLists = on ? EventFiles.XmlLists.NESTED : EventFiles.XmlLists.FLAT;
      return this;
    }

    /**
     * Sets what is done first if the memory runs out, such as ending the process. It should
     * allocate nothing. The router then gives a notice, and stops.
     */
    public Builder onOutOfMemory(Consumer<? super OutOfMemoryError> action) {
      this.onOutOfMemory = requireNonNull(action);
      return this;
    }

    /**
     * Sets how long a subscriber may take nothing and still slow publishers. The default is 2 s.
     */
    public Builder stallTimeout(Duration timeout) {
      this.stallTimeout = checkTimeout(timeout);
      return this;
    }

    /** Sets whether a stalled subscriber with a full queue is disconnected, or loses its oldest. */
    public Builder disconnectStalled(boolean on) {
      this.disconnectsStalled = on;
      return this;
    }

    /** Sets how long a new connection has to log in. The default is 10 s. */
    public Builder loginTimeout(Duration timeout) {
      this.loginTimeout = checkTimeout(timeout);
      return this;
    }

    private static Duration checkTimeout(Duration timeout) {
      checkArgument(timeout.toMillis() > 0, "a timeout must be at least a millisecond");
      return timeout;
    }

    /**
     * Sets who is told, in a line, of links that come and go, stalled subscribers and the like. It
     * is called on the router's threads, and must neither block nor throw. The default logs them.
     */
    public Builder onNotice(Consumer<String> listener) {
      this.notices = requireNonNull(listener);
      return this;
    }

    /**
     * Returns a router that is listening. Its links and sources come up in the background.
     *
     * @throws IOException if the port is taken, or a certificate or key cannot be read
     */
    public Broker start() throws IOException {
      BrokerSettings.Bounds bounds =
          new BrokerSettings.Bounds(
              maxFrameSize,
              maxSubscriptions,
              maxConnections,
              subscriptionMemory,
              frameMemory,
              queueSize,
              totalQueueSize,
              stallTimeout,
              disconnectsStalled,
              loginTimeout);
      return new Broker(
          new Server(
              new BrokerSettings(
                  new InetSocketAddress(bind, port),
                  List.copyOf(links),
                  List.copyOf(sources),
                  merging,
                  thinning,
                  filter,
                  access(),
                  bounds,
                  readsTextAsJson,
                  xmlLists,
                  notices,
                  onOutOfMemory)));
    }

    private Access access() throws IOException {
      admins.forEach(this::checkKnown);
      if (linkLogin != null) {
        checkKnown(linkLogin);
      }
      return new Access(
          Map.copyOf(passcodes),
          Set.copyOf(admins),
          linkLogin,
          Set.copyOf(origins),
          certificates == null || key == null ? null : Tls.server(certificates, key),
          certificates == null && trusted == null ? null : Tls.client(trusted));
    }

    private void checkKnown(String login) {
      checkArgument(passcodes.containsKey(login), "'%s' is not among the logins", login);
    }
  }
}
