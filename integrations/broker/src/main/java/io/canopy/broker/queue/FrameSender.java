package io.canopy.broker.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Utf8;
import io.canopy.broker.stomp.Version;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Moves frames from an outbox to its channel, on the channel's thread.
 *
 * <p>It writes in rounds, and starts one only when the socket has taken the last. So small frames
 * share a system call, a connection never holds more than a round outside its queue, and a reader's
 * progress shows even within one large message.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
public final class FrameSender {
  /** The most bytes in a round: enough to share a system call, and little beside a queue. */
  private static final int ROUND = 1 << 16;

  /** After so many rounds the thread serves its other channels, so that none is starved. */
  private static final int ROUNDS_IN_A_TURN = 4;

  /** Is told on the channel's thread. */
  public interface Listener {
    /** The socket has taken nothing for the stall timeout, or for that long again. */
    void stalled();

    /** All that was queued has been written. */
    void drained();
  }

  private final Channel channel;
  private final ConnectionOutbox outbox;
  private final long stallNanos;
  private final Listener listener;
  private Version version = Version.V1_2;
  private boolean isWebSocket;
  private boolean isWaiting;

  // What is left of the frame at hand.
  private final Queue<byte[]> parts = new ArrayDeque<>();
  private int offset;

  public FrameSender(
      Channel channel, ConnectionOutbox outbox, Duration stallTimeout, Listener listener) {
    this.channel = channel;
    this.outbox = outbox;
    this.stallNanos = stallTimeout.toNanos();
    this.listener = listener;
  }

  public void speak(Version version) {
    this.version = version;
  }

  /** Sends each frame as a WebSocket message: text if it is UTF-8, and otherwise binary. */
  public void useWebSocket() {
    isWebSocket = true;
  }

  /** Writes what is queued, as far as the socket takes it, and goes on when it takes more. */
  public void drain() {
    for (int round = 0; round < ROUNDS_IN_A_TURN; round++) {
      if (isWaiting || !channel.isActive()) {
        return;
      }
      ChannelFuture written = isWebSocket ? writeMessages() : writeStream();
      if (written == null) {
        listener.drained();
        return;
      }
      channel.flush();
      if (!written.isDone()) {
        await(written);
      }
    }
    channel.eventLoop().execute(this::drain);
  }

  private void await(ChannelFuture written) {
    isWaiting = true;
    Future<?> watch =
        channel
            .eventLoop()
            .scheduleWithFixedDelay(listener::stalled, stallNanos, stallNanos, NANOSECONDS);
    written.addListener(
        done -> {
          watch.cancel(false);
          outbox.resume();
          isWaiting = false;
          channel.eventLoop().execute(this::drain);
        });
  }

  private @Nullable ChannelFuture writeStream() {
    if (!hasFrame()) {
      return null;
    }
    int room = (int) Math.min(ROUND, remaining() + outbox.bytes());
    ByteBuf chunk = channel.alloc().ioBuffer(room, room);
    do {
      copyTo(chunk);
    } while (chunk.isWritable() && hasFrame());
    return channel.write(chunk);
  }

  private @Nullable ChannelFuture writeMessages() {
    ChannelFuture last = null;
    for (int room = ROUND; room > 0; ) {
      boolean isFirst = parts.isEmpty();
      if (!hasFrame()) {
        break;
      }
      boolean isText = isFirst && parts.stream().allMatch(Utf8::isWellFormed);
      int size = (int) Math.min(ROUND, remaining());
      ByteBuf chunk = channel.alloc().ioBuffer(size, size);
      copyTo(chunk);
      room -= size;
      boolean isLast = parts.isEmpty();
      last =
          channel.write(
              !isFirst
                  ? new ContinuationWebSocketFrame(isLast, 0, chunk)
                  : isText
                      ? new TextWebSocketFrame(isLast, 0, chunk)
                      : new BinaryWebSocketFrame(isLast, 0, chunk));
    }
    return last;
  }

  private boolean hasFrame() {
    return !parts.isEmpty() || outbox.take(parts, version);
  }

  private long remaining() {
    long size = -offset;
    for (byte[] part : parts) {
      size += part.length;
    }
    return size;
  }

  /** Copies as much of the frame at hand as fits. */
  private void copyTo(ByteBuf chunk) {
    while (!parts.isEmpty() && chunk.isWritable()) {
      byte[] part = parts.element();
      int length = Math.min(part.length - offset, chunk.writableBytes());
      chunk.writeBytes(part, offset, length);
      offset += length;
      if (offset == part.length) {
        parts.remove();
        offset = 0;
      }
    }
  }
}
