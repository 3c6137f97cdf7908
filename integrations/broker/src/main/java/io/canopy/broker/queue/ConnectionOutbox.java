package io.canopy.broker.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.Version;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The frames that wait for one connection, in order. For any thread.
 *
 * <p>It accepts every frame. Past its allowance of bytes it pauses the publisher, through its
 * {@link Throttle}, until a quarter of the allowance is free again. So nothing is lost, and each
 * publisher overshoots by one event at most. One beyond a link overshoots by what is on its way,
 * and if that is too much for the router, the whole link is paused.
 *
 * <p>Once its reader is declared {@linkplain #stall stalled} it pauses nobody. It then either
 * overwrites its oldest messages, or overflows and closes. Other frames, such as receipts, are
 * never overwritten.
 */
public final class ConnectionOutbox {
  /** About what the objects around a queued frame take. */
  private static final int OVERHEAD = 96;

  /** Publishers resume below the allowance, or they would be paused again at every event. */
  private static final int QUARTERS_TO_RESUME = 3;

  private static final byte[] END_OF_FRAME = {0};

  /** Is called under the outbox's lock, on any thread, so it should only schedule its work. */
  public interface Listener {
    /** There is something to {@link #take}, after the last call found nothing. */
    void filled();

    /** A stalled queue is past its allowance, and cannot make room. It has been closed. */
    void overflowed();
  }

  /** A message with the start of its frame for this connection, or else a whole frame. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Entry(byte[] start, @Nullable SharedMessage message) {
    long size() {
      return OVERHEAD + start.length + (message == null ? 0L : message.size());
    }
  }

  private final QueueSpace space;
  private final Listener listener;
  private final Deque<Entry> entries = new ArrayDeque<>();

  /** Frames that overwriting has passed over. They are older than all of {@link #entries}. */
  private final Deque<Entry> spared = new ArrayDeque<>(1);

  private final Set<Throttle> held = new HashSet<>();
  private long most = Long.MAX_VALUE;
  private long bytes;
  private int messages;

  /** The part of {@link #bytes} that cannot be overwritten. */
  private long frameBytes;

  /** How many messages were overwritten since the reader was last told of a loss. */
  private long untold;

  private boolean announced;
  private boolean corked;
  private boolean stalled;
  private boolean overwrites;
  private boolean closed;

  public ConnectionOutbox(QueueSpace space, Listener listener) {
    this.space = space;
    this.listener = listener;
  }

  /** Queues a message, whose frame starts with a command and this connection's own headers. */
  public void offer(byte[] start, SharedMessage message, Throttle publisher) {
    add(new Entry(start, message), publisher);
  }

  /** Makes it pause publishers past so many bytes, even where it is allowed more. */
  public synchronized void keepShort(long bytes) {
    most = bytes;
  }

  private long allowance() {
    return Math.min(most, space.allowance());
  }

  /** Queues a whole frame. */
  public void send(byte[] frame, Throttle cause) {
    add(new Entry(frame, null), cause);
  }

  /** Lets nothing leave until an action is done. */
  public void corked(Runnable action) {
    cork(true);
    try {
      action.run();
    } finally {
      cork(false);
    }
  }

  private synchronized void cork(boolean on) {
    corked = on && !closed;
    announce();
  }

  private synchronized void add(Entry entry, Throttle publisher) {
    if (closed) {
      return;
    }
    entries.add(entry);
    count(entry, 1);
    if (stalled) {
      makeRoom();
    } else if (bytes > allowance()) {
      hold(publisher);
      if (space.isOverrun()) {
        hold(publisher.nearest());
      }
    }
    announce();
  }

  private void hold(Throttle publisher) {
    if (held.add(publisher)) {
      publisher.hold();
    }
  }

  private void announce() {
    if (!announced && !corked) {
      announced = true;
      listener.filled();
    }
  }

  /** Declares the reader stalled, until {@link #resume}. */
  public synchronized void stall(boolean overwrite) {
    if (!closed) {
      stalled = true;
      overwrites = overwrite;
      releaseAll();
      makeRoom();
    }
  }

  /** Notes that the reader has taken something. */
  synchronized void resume() {
    stalled = false;
  }

  /** Overwrites or overflows. The newest message stays, since a header on it reports the loss. */
  private void makeRoom() {
    while (overwrites && messages > 1 && bytes > space.allowance()) {
      Entry oldest = entries.remove();
      if (oldest.message() == null) {
        spared.add(oldest);
      } else {
        untold++;
        space.lost(1);
        count(oldest, -1);
      }
    }
    if (overwrites ? frameBytes > space.most() : bytes > space.allowance()) {
      space.lost(messages);
      discard();
      closed = true;
      listener.overflowed();
    }
  }

  /** Moves the parts of the oldest frame to a queue. Returns false if there is none. */
  synchronized boolean take(Queue<byte[]> parts, Version version) {
    Entry entry = corked ? null : (spared.isEmpty() ? entries : spared).poll();
    if (entry == null) {
      announced = false;
      return false;
    }
    parts.add(entry.start());
    SharedMessage message = entry.message();
    if (message != null) {
      if (untold > 0) {
        parts.add((Names.DROPPED + ":" + untold + "\n").getBytes(UTF_8));
        untold = 0;
      }
      parts.add(message.head(version));
      parts.add(message.body());
      parts.add(END_OF_FRAME);
    }
    count(entry, -1);
    if (!held.isEmpty() && bytes <= allowance() / 4 * QUARTERS_TO_RESUME) {
      releaseAll();
    }
    return true;
  }

  /** Queues a last frame, if there is one, then accepts no more and resumes all publishers. */
  public synchronized void close(byte @Nullable [] last) {
    if (last != null) {
      Entry entry = new Entry(last, null);
      entries.add(entry);
      count(entry, 1);
    }
    closed = true;
    corked = false;
    releaseAll();
  }

  /** Forgets all that is queued. */
  public synchronized void discard() {
    Iterables.concat(spared, entries).forEach(entry -> count(entry, -1));
    entries.clear();
    spared.clear();
  }

  private void count(Entry entry, int sign) {
    long change = sign * entry.size();
    space.resized(bytes, bytes + change);
    bytes += change;
    if (entry.message() == null) {
      frameBytes += change;
    } else {
      messages += sign;
    }
  }

  private void releaseAll() {
    held.forEach(Throttle::release);
    held.clear();
  }

  public synchronized long bytes() {
    return bytes;
  }

  public synchronized int messages() {
    return messages;
  }

  public synchronized boolean isStalled() {
    return stalled;
  }
}
