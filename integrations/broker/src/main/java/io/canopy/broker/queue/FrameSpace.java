package io.canopy.broker.queue;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Shares a router's room for large frames among its connections, in the order in which they ask. A
 * frame that is alone always has room. For any thread.
 */
public final class FrameSpace {
  private final long total;
  private final Metrics metrics;
  private final Set<Claim> waiting = new LinkedHashSet<>();

  public FrameSpace(long total, Metrics metrics) {
    this.total = total;
    this.metrics = metrics;
  }

  /** One connection's part of the room. */
  public final class Claim {
    private final Throttle sender;
    private volatile long held;
    private long wanted;
    private boolean isClosed;

    public Claim(Throttle sender) {
      this.sender = sender;
    }

    public boolean isHeld() {
      return held > 0;
    }

    /**
     * Tells whether it has room, and takes some if it has none. If there is none to take, the
     * sender is held until it has been given some.
     *
     * @param waits false to take the room in any case
     */
    public boolean reserve(long bytes, boolean waits) {
      synchronized (FrameSpace.this) {
        if (held == 0 && !isClosed && !waiting.contains(this)) {
          wanted = Math.min(bytes, total);
          if (!waits || (waiting.isEmpty() && fits())) {
            resize(wanted);
          } else {
            waiting.add(this);
            sender.hold();
          }
        }
        return held > 0;
      }
    }

    private boolean fits() {
      return wanted <= total - metrics.get(Metric.FRAME_BYTES);
    }

    private void resize(long bytes) {
      metrics.add(Metric.FRAME_BYTES, bytes - held);
      held = bytes;
    }

    /** Gives back all but so many bytes. */
    public void shrinkTo(long bytes) {
      if (bytes < held) {
        synchronized (FrameSpace.this) {
          resize(bytes);
          admit();
        }
      }
    }

    /** Gives back all, and asks for no more. */
    public void close() {
      synchronized (FrameSpace.this) {
        isClosed = true;
        waiting.remove(this);
        resize(0);
        admit();
      }
    }
  }

  private void admit() {
    for (Iterator<Claim> claims = waiting.iterator(); claims.hasNext(); ) {
      Claim next = claims.next();
      if (!next.fits()) {
        return;
      }
      claims.remove();
      next.resize(next.wanted);
      next.sender.release();
    }
  }

  public synchronized boolean isWaitedFor() {
    return !waiting.isEmpty();
  }
}
