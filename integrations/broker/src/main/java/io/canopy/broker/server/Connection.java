package io.canopy.broker.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Joiner;
import io.canopy.broker.metric.Metric;
import io.canopy.broker.queue.ConnectionOutbox;
import io.canopy.broker.queue.FrameSender;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.Version;
import io.canopy.filter.FilterWarning;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A peer's connection, from its first frame to its close, whatever {@link Session} it is in. For
 * the channel's thread, but where a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
final class Connection implements ConnectionOutbox.Listener, FrameSender.Listener {
  private static final Session DEAF = ignored -> {};
  private static final byte[] HEART_BEAT = {'\n'};

  /** How long a connection that is ending waits for the peer to read the last frames. */
  private static final Duration FAREWELL = Duration.ofSeconds(30);

  /**
   * How long it then waits for the peer to close. Closing while input still arrives would reset the
   * socket, and could destroy an ERROR frame that the peer has not read.
   */
  private static final Duration LINGER = Duration.ofSeconds(2);

  /** A silent peer is noticed at most a quarter later than its limit. */
  private static final int CHECKS_IN_A_SILENCE = 4;

  /** A client that repeats a slip in thousands of selectors must not flood the log. */
  private static final int MOST_WARNINGS_LOGGED = 10;

  final Server server;
  final SocketChannel channel;
  final ConnectionOutbox outbox;
  final FrameReceiver receiver;
  private final FrameSender sender;
  private final List<Future<?>> timers = new ArrayList<>();
  private Session session = DEAF;
  private Version version = Version.V1_2;
  private boolean isWebSocket;
  private boolean isEnding;
  private boolean hasSaidAll;
  private long warningsLogged;

  Connection(Server server, SocketChannel channel) {
    this.server = server;
    this.channel = channel;
    this.outbox = new ConnectionOutbox(server.space, this);
    this.sender = new FrameSender(channel, outbox, server.settings.bounds().stallTimeout(), this);
    this.receiver = new FrameReceiver(this);
  }

  /** Goes on in another session, and stops the timers of the last. */
  void enter(Session next) {
    session = next;
    timers.forEach(timer -> timer.cancel(false));
    timers.clear();
  }

  Session session() {
    return session;
  }

  /** Sets what the handshake has agreed. */
  void agree(Version version, int maxFrameSize) {
    this.version = version;
    sender.speak(version);
    receiver.parser.expect(version, maxFrameSize);
  }

  Version version() {
    return version;
  }

  void useWebSocket() {
    isWebSocket = true;
    sender.useWebSocket();
  }

  /** Queues a frame, on any thread. */
  void send(Frame frame) {
    outbox.send(frame.encode(version), Throttle.NONE);
  }

  /** Queues the receipt that a frame asks for, if any, on the thread that acts on the frame. */
  void acknowledge(Frame frame) {
    acknowledge(frame, List.of());
  }

  /** Puts the warnings on a frame's selector in its receipt, and logs a connection's first few. */
  void acknowledge(Frame frame, List<FilterWarning> warnings) {
    Frame receipt = frame.receipt();
    if (!warnings.isEmpty()) {
      String text = Joiner.on(" | ").join(warnings);
      receipt = receipt == null ? null : receipt.with(Names.WARNING, text);
      if (warningsLogged++ < MOST_WARNINGS_LOGGED) {
        server.notice("a selector from " + this + " has a warning: " + text);
      }
    }
    if (receipt != null) {
      outbox.send(receipt.encode(version), receiver);
    }
  }

  /** Runs a task after a while, unless the session has ended. */
  void after(Duration delay, Runnable task) {
    timers.add(channel.eventLoop().schedule(task, delay.toMillis(), MILLISECONDS));
  }

  private void every(Duration period, Runnable task) {
    long millis = period.toMillis();
    timers.add(channel.eventLoop().scheduleWithFixedDelay(task, millis, millis, MILLISECONDS));
  }

  /** Sends heart-beats, so that the peer hears something at least this often. */
  void beatWithin(Duration period) {
    every(
        period.dividedBy(2),
        () -> {
          if (outbox.bytes() == 0) {
            outbox.send(HEART_BEAT, Throttle.NONE);
          }
        });
  }

  /** Ends the connection if the peer is silent for so long. */
  void tolerateSilence(Duration most) {
    every(
        most.dividedBy(CHECKS_IN_A_SILENCE),
        () -> {
          if (receiver.silence().compareTo(most) > 0) {
            refuse("no heart-beat or frame came for " + most.toMillis() + " ms", null);
          }
        });
  }

  /** Acts on a frame on the thread that changes the tables. Later frames wait for it. */
  void control(Frame frame, Runnable change) {
    receiver.hold();
    server.control.execute(
        () -> {
          try {
            server.changer = receiver;
            change.run();
          } catch (RuntimeException | StackOverflowError failure) {
            channel.eventLoop().execute(() -> receiver.fail(failure, frame.header("receipt")));
          } finally {
            server.changer = Throttle.NONE;
            receiver.release();
          }
        });
  }

  /** Ends the connection with an ERROR frame, which answers the frame that asked for a receipt. */
  void refuse(String cause, @Nullable String receipt) {
    refuse(Frame.error(cause).with("receipt-id", receipt));
  }

  void refuse(Frame error) {
    if (!isEnding) {
      server.metrics.add(Metric.ERRORS, 1);
      end(error, error.require("message"));
    }
  }

  /** Ends the session, writes what is queued and any last frame, and then closes. */
  void end(@Nullable Frame last, String cause) {
    if (isEnding) {
      return;
    }
    isEnding = true;
    outbox.close(last == null ? null : last.encode(version));
    Session ended = session;
    enter(DEAF);
    ended.ended(cause);
    receiver.discardFromNowOn();
    after(FAREWELL, channel::close);
    sender.drain();
  }

  /** Ends the session, and closes at once. */
  void abort(String cause) {
    outbox.discard();
    end(null, cause);
    channel.close();
  }

  /** The peer will send no more, but may still read the answers to what it has sent. */
  void inputEnded() {
    if (hasSaidAll) {
      channel.close();
    } else {
      end(null, "the connection was closed");
    }
  }

  /** The channel has closed. */
  void closed() {
    end(null, "the connection was closed");
    outbox.discard();
    enter(DEAF);
  }

  @Override
  public void filled() {
    channel.eventLoop().execute(sender::drain);
  }

  @Override
  public void overflowed() {
    channel
        .eventLoop()
        .execute(
            () -> {
              server.notice(this + " has stalled with a full queue, and is disconnected");
              refuse("this client has stalled, and its queue is full", null);
            });
  }

  @Override
  public void stalled() {
    session.stalled();
  }

  @Override
  public void drained() {
    if (!isEnding || hasSaidAll) {
      return;
    }
    hasSaidAll = true;
    if (isWebSocket) {
      channel.writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE));
    }
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    (tls == null ? channel.newSucceededFuture() : tls.closeOutbound())
        .addListener(done -> channel.shutdownOutput());
    after(channel.isInputShutdown() ? Duration.ZERO : LINGER, channel::close);
  }

  /** Returns the peer's address. */
  @Override
  public String toString() {
    return channel.remoteAddress() == null
        ? "a peer"
        : NetUtil.toSocketAddressString(channel.remoteAddress());
  }
}
