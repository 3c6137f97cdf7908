package io.canopy.broker.server;

import com.google.common.base.Throwables;
import io.canopy.broker.queue.FrameSpace;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.FrameParser;
import io.canopy.broker.stomp.StompException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Hands a connection's frames to its session, one at a time. While it is held it neither parses nor
 * reads, so TCP slows the peer.
 *
 * <p>A large frame waits for room in the {@link FrameSpace}. It keeps that room while it makes its
 * publisher wait, since it is then more than some queue is allowed.
 */
final class FrameReceiver extends ByteToMessageDecoder implements Throttle {
  /** Until a peer has logged in, it gets little memory. */
  private static final int LARGEST_GREETING = 1 << 16;

  final FrameParser parser = new FrameParser(LARGEST_GREETING, this::reserve);
  private final Connection connection;
  private final String number;
  private final FrameSpace.Claim claim;
  private boolean waitsForRoom = true;

  /** Whether a WebSocket frame is large and not yet whole, so that the parser has not seen it. */
  private boolean isCarried;

  private long lastSize;

  // When a frame with room last came on by a good deal, and how much has come since.
  private long progressed;
  private long arrived;
  private final AtomicInteger holds = new AtomicInteger();
  private boolean discards;
  private boolean isFinished;
  private long heard = System.nanoTime();

  FrameReceiver(Connection connection) {
    this.connection = connection;
    this.number = connection.server.publishers.add(this);
    this.claim = connection.server.frameSpace.new Claim(this);
  }

  @Override
  public String path() {
    return number;
  }

  @Override
  public Throttle beyond(String path) {
    return new RemotePublisher(connection, path);
  }

  /**
   * For a link. Two routers could otherwise each wait for room that the other keeps them from
   * freeing.
   */
  void neverWaitForRoom() {
    waitsForRoom = false;
  }

  private boolean reserve(long bytes) {
    if (claim.isHeld()) {
      return true;
    }
    progressed = System.nanoTime();
    return claim.reserve(bytes, waitsForRoom);
  }

  /** Is told how many bytes of a WebSocket frame wait before it. */
  void carry(int bytes) {
    isCarried = bytes > FrameParser.SMALL && !discards;
    if (isCarried) {
      boolean unused = reserve(connection.server.settings.bounds().maxFrameSize());
    }
  }

  /** Notes that so many bytes have come from the peer. */
  void hear(int bytes) {
    heard = System.nanoTime();
    arrived += bytes;
    if (arrived > FrameParser.SMALL) {
      progressed = heard;
      arrived = 0;
    }
  }

  private void giveBackRoom() {
    if (claim.isHeld()
        && !isCarried
        && !parser.isInLargeFrame()
        && actualReadableBytes() <= 2 * FrameParser.SMALL) {
      claim.shrinkTo(holds.get() > 0 ? lastSize : 0);
    }
  }

  /** Ends a client that has room and hardly uses it, while others wait. For any thread. */
  void checkProgress(Duration patience) {
    if (claim.isHeld()) {
      connection
          .channel
          .eventLoop()
          .execute(
              () -> {
                if (waitsForRoom
                    && claim.isHeld()
                    && holds.get() == 0
                    && System.nanoTime() - progressed > patience.toNanos()) {
                  connection.refuse(
                      "this large frame has stalled for %d ms, while others wait for its room"
                          .formatted(patience.toMillis()),
                      parser.receipt());
                }
              });
    }
  }

  @Override
  public void hold() {
    holds.incrementAndGet();
    if (connection.channel.eventLoop().inEventLoop()) {
      readUnlessHeld();
    } else {
      connection.channel.eventLoop().execute(this::readUnlessHeld);
    }
  }

  private void readUnlessHeld() {
    connection.channel.config().setAutoRead(holds.get() == 0 || discards);
  }

  @Override
  public void release() {
    connection.channel.eventLoop().execute(this::resume);
  }

  private void resume() {
    if (holds.decrementAndGet() == 0 && connection.channel.isActive()) {
      progressed = System.nanoTime();
      giveBackRoom();
      // Frames that arrived before the hold come first, and may hold it again.
      ChannelHandlerContext context = connection.channel.pipeline().context(this);
      try {
        channelRead(context, Unpooled.EMPTY_BUFFER);
      } catch (Exception failure) {
        fail(failure, null);
      }
      readUnlessHeld();
      if (isFinished) {
        finishInput();
      }
    }
  }

  /** The peer will send no more. The session ends once it has had all that was sent. */
  void finishInput() {
    isFinished = true;
    if (holds.get() == 0 || discards) {
      connection.inputEnded();
    }
  }

  void discardFromNowOn() {
    discards = true;
    parser.abandon();
    claim.close();
    connection.server.publishers.remove(number);
    readUnlessHeld();
  }

  /** Returns how long the peer has sent nothing, or zero while reading from it is paused. */
  Duration silence() {
    return Duration.ofNanos(holds.get() > 0 ? 0 : System.nanoTime() - heard);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
    hear(bytes instanceof ByteBuf buffer ? buffer.readableBytes() : 0);
    super.channelRead(context, bytes);
    giveBackRoom();
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    if (discards) {
      in.skipBytes(in.readableBytes());
    } else if (holds.get() == 0 || !connection.channel.isActive()) {
      Frame frame = null;
      try {
        frame = parser.next(in);
        if (frame != null) {
          lastSize = claim.isHeld() ? frame.size() : 0;
          connection.session().receive(frame);
          giveBackRoom();
        }
      } catch (RuntimeException failure) {
        fail(failure, frame == null ? parser.receipt() : frame.header("receipt"));
      }
    }
  }

  /** Unlike the inherited method, this does not ask for more input while it is held. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    discardSomeReadBytes();
  }

  /** The inherited method would forget the frames that wait behind a hold. */
  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      finishInput();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) throws Exception {
    super.channelInactive(context);
    connection.closed();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    Throwable cause = failure.getCause() instanceof SSLException tls ? tls : failure;
    if (cause instanceof SSLException) {
      String reason =
          cause instanceof NotSslRecordException
              ? "it does not speak TLS"
              : "TLS failed: " + Throwables.getRootCause(cause).getMessage();
      connection.session().unreadable(reason);
      connection.abort(reason);
    } else if (cause instanceof IOException) {
      connection.abort(String.valueOf(cause.getMessage()));
    } else if (cause instanceof CorruptedWebSocketFrameException) {
      connection.refuse("bad WebSocket frame: " + cause.getMessage(), null);
    } else {
      fail(cause, null);
    }
  }

  /** Ends the connection for a frame that was refused, or that the router failed on. */
  void fail(Throwable failure, @Nullable String receipt) {
    if (failure instanceof StompException) {
      connection.refuse(String.valueOf(failure.getMessage()), receipt);
    } else if (Throwables.getRootCause(failure) instanceof OutOfMemoryError full) {
      connection.server.runOutOfMemory(full);
    } else {
      connection.server.notice("failed on a frame from " + connection + ": " + failure);
      connection.refuse("the router failed on this frame: " + failure, receipt);
    }
  }
}
