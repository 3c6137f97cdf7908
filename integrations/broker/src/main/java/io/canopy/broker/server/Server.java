package io.canopy.broker.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.canopy.broker.metric.Metrics;
import io.canopy.broker.queue.FrameSpace;
import io.canopy.broker.queue.QueueSpace;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Overlay;
import io.canopy.broker.route.Router;
import io.canopy.broker.route.SubscriptionSpace;
import io.canopy.broker.route.Topics;
import io.canopy.broker.stomp.Frame;
import io.canopy.format.body.BodyReader;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * A running router: its parts, and the threads that they run on.
 *
 * <p>Each connection belongs to one <i>loop</i>, of which there is one for each processor. An event
 * is parsed, matched and queued on the loop that read it, which keeps each publisher's order. All
 * that changes a table runs on the one <i>control</i> thread, so that a large selector or a
 * neighbour's resynchronisation holds up no event but those behind it on its own connection.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Tasks report their own failures.
public final class Server {
  /**
   * The size of a socket's send buffer. The kernel would let it grow to megabytes, and a slow
   * reader would then seem stalled while it works through them.
   */
  private static final int SEND_BUFFER = 1 << 17;

  /** How long peers get to read their queues when the router stops. */
  private static final Duration STOP = Duration.ofSeconds(5);

  /** Beyond the clients, so many sockets may be links, readers of the metrics, or logging in. */
  private static final int FURTHER_SOCKETS = 256;

  private static final String STOPPING = "the router is stopping";

  final String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  final BrokerSettings settings;
  final Metrics metrics = new Metrics();
  final QueueSpace space;
  final FrameSpace frameSpace;
  final SubscriptionSpace subscriptionSpace;
  final Publishers publishers = new Publishers();
  final Topics topics;
  final Router router;
  final Overlay overlay;
  final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Runtime.getRuntime().availableProcessors(),
          new DefaultThreadFactory("canopy-loop"),
          NioIoHandler.newFactory());
  final ScheduledExecutorService control =
      new ScheduledThreadPoolExecutor(
          1, new DefaultThreadFactory("canopy-control"), new ThreadPoolExecutor.DiscardPolicy()) {
        @Override
        public void execute(Runnable task) {
          super.execute(watched(task));
        }
      };

  /** Whose frame the control thread is acting on. */
  Throttle changer = Throttle.NONE;

  private final AtomicBoolean isOutOfMemory = new AtomicBoolean();
  private final ExecutorService upstreams =
      Executors.newCachedThreadPool(new DefaultThreadFactory("canopy-upstream", true));
  private final Channel listener;
  private volatile boolean isStopping;

  /** Starts to listen, and then to connect to the links and sources. */
  public Server(BrokerSettings settings) throws IOException {
    this.settings = settings;
    BrokerSettings.Bounds bounds = settings.bounds();
    space = new QueueSpace(bounds.queueSize(), bounds.totalQueueSize(), metrics);
    frameSpace = new FrameSpace(bounds.frameMemory(), metrics);
    subscriptionSpace = new SubscriptionSpace(bounds.subscriptionMemory(), metrics);
    topics = new Topics(settings.merging(), settings.thinning(), subscriptionSpace);
    topics.setFilter(settings.filter());
    router =
        new Router(
            id,
            topics,
            new BodyReader(topics.attributes(), settings.readsTextAsJson(), settings.xmlLists()),
            metrics,
            loops);
    overlay = new Overlay(id, topics, subscriptionSpace, metrics, this::notice);
    List<Upstream> all = new ArrayList<>();
    settings.links().forEach(address -> all.add(new Dialler(this, address)));
    settings.sources().forEach(source -> all.add(new XmlSource(this, source)));
    listener = listen();
    warnIfExposed();
    all.forEach(upstreams::execute);
    Stream.<Runnable>of(
            new Status(this)::publish, topics::redoOverdueMergers, this::checkLargeFrames)
        .forEach(chore -> control.scheduleWithFixedDelay(watched(chore), 1, 1, SECONDS));
  }

  private void checkLargeFrames() {
    if (frameSpace.isWaitedFor()) {
      connections.forEach(peer -> peer.receiver.checkProgress(settings.bounds().loginTimeout()));
    }
  }

  private Runnable watched(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (OutOfMemoryError full) {
        runOutOfMemory(full);
      }
    };
  }

  /** Whatever failed may be half done, so the router does not go on. */
  void runOutOfMemory(OutOfMemoryError full) {
    if (isOutOfMemory.getAndSet(true)) {
      return;
    } else if (settings.onOutOfMemory() != null) {
      settings.onOutOfMemory().accept(full);
    }
    notice("the router has run out of memory, and stops: " + full.getMessage());
    new Thread(this::stop, "canopy-stop").start();
  }

  private Channel listen() throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel);
                  }
                })
            .bind(settings.address())
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      loops.shutdownGracefully(0, 0, SECONDS);
      String address = NetUtil.toSocketAddressString(settings.address());
      throw new IOException(
          "cannot listen on " + address + ": " + bound.cause().getMessage(), bound.cause());
    }
    return bound.channel();
  }

  private void warnIfExposed() {
    if (settings.address().getAddress().isLoopbackAddress()) {
      return;
    }
    if (settings.access().isOpen()) {
      notice("warning: open to the network without a login, so anyone may read and publish");
    } else if (settings.access().serverTls() == null) {
      notice("warning: open to the network without TLS, so passcodes travel in the clear");
    }
  }

  private void accept(SocketChannel channel) {
    if (connections.size() - FURTHER_SOCKETS >= settings.bounds().maxConnections()) {
      channel.close();
      return;
    }
    Connection connection = adopt(channel);
    channel.pipeline().addFirst(new PortSharing(connection));
    SslContext tls = settings.access().serverTls();
    if (tls != null) {
      channel.pipeline().addFirst(tls.newHandler(channel.alloc()));
    }
    Greeting.await(connection);
  }

  /** Makes a channel one of the router's connections, on the channel's thread. */
  Connection adopt(SocketChannel channel) {
    channel.config().setSendBufferSize(SEND_BUFFER).setKeepAlive(true).setAllowHalfClosure(true);
    Connection connection = new Connection(this, channel);
    channel.pipeline().addLast(connection.receiver);
    connections.add(connection);
    channel.closeFuture().addListener(closed -> connections.remove(connection));
    return connection;
  }

  void notice(String line) {
    if (!isStopping) {
      settings.notices().accept(line);
    }
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(
        settings.address().getAddress(), ((InetSocketAddress) listener.localAddress()).getPort());
  }

  public Map<String, Long> metrics() {
    return metrics.byLabel();
  }

  /** Stops taking events, gives the peers a while to read what is queued, and ends the threads. */
  public synchronized void stop() {
    if (isStopping) {
      return;
    }
    isStopping = true;
    long deadline = System.nanoTime() + STOP.toNanos();
    listener.close().awaitUninterruptibly();
    interrupt(upstreams);
    // No queue closes while an event that has been taken may still be on its way to it.
    List<Connection> open = List.copyOf(connections);
    open.stream()
        .map(peer -> peer.channel.eventLoop().submit(peer.receiver::discardFromNowOn))
        .toList()
        .forEach(deaf -> deaf.awaitUninterruptibly());
    router.flush();
    for (Connection peer : open) {
      peer.channel.eventLoop().execute(() -> peer.end(Frame.error(STOPPING), STOPPING));
    }
    for (Connection peer : open) {
      long left = Math.max(0, deadline - System.nanoTime());
      peer.channel.closeFuture().awaitUninterruptibly(Duration.ofNanos(left).toMillis());
    }
    interrupt(control);
    // Channels that close release one another, which needs their loops to be running still.
    connections.stream()
        .map(peer -> peer.channel.close())
        .toList()
        .forEach(ChannelFuture::awaitUninterruptibly);
    loops.shutdownGracefully(0, STOP.toSeconds(), SECONDS).awaitUninterruptibly();
  }

  /**
   * Stops threads, but waits only briefly: looking up a host or changing a table cannot be
   * interrupted.
   */
  private static void interrupt(ExecutorService threads) {
    threads.shutdownNow();
    boolean unused = Uninterruptibles.awaitTerminationUninterruptibly(threads, STOP.dividedBy(2));
  }
}
