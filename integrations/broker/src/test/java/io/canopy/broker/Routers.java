package io.canopy.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The routers and clients of one test, all on loopback, and closed after it. */
final class Routers implements AfterEachCallback {
  static final String HOST = "127.0.0.1";
  static final Duration PATIENCE = Duration.ofSeconds(60);

  final List<String> notices = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  /** Returns a builder of routers on a free port, to which no slow machine seems a stalled one. */
  Broker.Builder builder() {
    return Broker.builder()
        .port(0)
        .stallTimeout(PATIENCE)
        .loginTimeout(PATIENCE)
        .onNotice(notices::add);
  }

  Broker start(Broker.Builder builder) throws IOException {
    Broker router = builder.start();
    open.addLast(router);
    return router;
  }

  Broker start(Broker... linkedTo) throws IOException {
    Broker.Builder builder = builder();
    for (Broker other : linkedTo) {
      builder.link(HOST, port(other));
    }
    return start(builder);
  }

  /** Returns a client that has not logged in. */
  Client dial(Broker router) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(1 << 16);
    socket.connect(router.address());
    return adopt(socket);
  }

  Client adopt(Socket socket) throws IOException {
    return closeAfter(new Client(socket));
  }

  Client connect(Broker router, String... headers) throws IOException {
    return dial(router).logIn(headers);
  }

  <T extends AutoCloseable> T closeAfter(T resource) {
    open.addFirst(resource);
    return resource;
  }

  /**
   * Waits until a subscription made now at one router is in force at another, and so all earlier
   * ones are.
   */
  void awaitPath(Broker from, Broker to) throws IOException {
    String probe = "/topic/probe" + System.nanoTime();
    try (Client sender = connect(from);
        Client listener = connect(to).subscribe("", "destination", probe)) {
      long start = System.nanoTime();
      do {
        assertThat(System.nanoTime() - start).isLessThan(PATIENCE.toNanos());
        sender.publish("{}", "destination", probe);
      } while (listener.queued().isEmpty());
    }
  }

  void awaitNotice(String part) {
    await(part, () -> notices.stream().anyMatch(notice -> notice.contains(part)));
  }

  static int port(Broker router) {
    return router.address().getPort();
  }

  static ServerSocket listen() throws IOException {
    ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    listener.setSoTimeout((int) PATIENCE.toMillis());
    return listener;
  }

  static void await(Broker router, String metric, long value) {
    await(metric + " = " + value, () -> router.metrics().get(metric) == value);
  }

  static void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).as(what).isLessThan(PATIENCE);
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    for (AutoCloseable resource : open) {
      resource.close();
    }
    assertThat(notices).noneMatch(notice -> notice.startsWith("failed on a frame"));
  }
}
