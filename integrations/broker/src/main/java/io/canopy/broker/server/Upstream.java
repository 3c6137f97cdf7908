package io.canopy.broker.server;

import com.google.common.base.Throwables;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Something that a router connects to, again and again with back-off, until its thread is
 * interrupted. Each has a thread, because looking up a host blocks.
 */
abstract class Upstream implements Runnable {
  /** Allows for a distant host, and for a few lost packets. */
  static final int CONNECT_MILLIS = 10_000;

  /** The pause between attempts doubles from this, so a short outage heals quickly. */
  private static final long FIRST_PAUSE_MILLIS = 100;

  /** Bounds the wait after a long outage. A connection that lasts longer resets the pause. */
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  final Server server;
  final String name;
  private final InetSocketAddress address;
  private String lastFailure = "";

  /** Takes the role and the address that name it in notices, as in "the link to a:1". */
  Upstream(Server server, String role, InetSocketAddress address) {
    this.server = server;
    this.name = role + " " + NetUtil.toSocketAddressString(address);
    this.address = address;
  }

  /** Connects, and returns when the connection has ended. */
  abstract void serve(InetSocketAddress resolved) throws IOException, InterruptedException;

  @Override
  public final void run() {
    try {
      for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        long start = System.nanoTime();
        attempt();
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) > LONGEST_PAUSE_MILLIS) {
          pause = FIRST_PAUSE_MILLIS;
        }
        // At random, so that those who lost the same upstream do not all return at once.
        Thread.sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause));
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (OutOfMemoryError full) {
      server.runOutOfMemory(full);
    }
  }

  private void attempt() throws InterruptedException {
    try {
      InetSocketAddress resolved =
          new InetSocketAddress(address.getHostString(), address.getPort());
      if (resolved.isUnresolved()) {
        throw new UnknownHostException("the host is unknown");
      }
      serve(resolved);
      lastFailure = "";
    } catch (IOException | RuntimeException failure) {
      String cause = String.valueOf(Throwables.getRootCause(failure).getMessage());
      if (!cause.equals(lastFailure)) {
        server.notice(name + " failed, and will be tried again: " + cause);
      }
      lastFailure = cause;
    }
  }
}
