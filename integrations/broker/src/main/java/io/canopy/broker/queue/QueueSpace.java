package io.canopy.broker.queue;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Shares a router's room for queues among those that hold something, so that a few stalled
 * subscribers cannot take it all. For any thread.
 */
public final class QueueSpace {
  private final long each;
  private final long total;
  private final Metrics metrics;
  private final AtomicInteger occupied = new AtomicInteger();

  public QueueSpace(long each, long total, Metrics metrics) {
    this.each = each;
    this.total = total;
    this.metrics = metrics;
  }

  /** Returns how many bytes a queue may hold now. */
  long allowance() {
    return metrics.get(Metric.QUEUED_BYTES) > total
        ? 0
        : Math.min(each, total / Math.max(1, occupied.get()));
  }

  /** Tells whether events that were already on their way have filled the queues far too much. */
  boolean isOverrun() {
    return metrics.get(Metric.QUEUED_BYTES) - total > total / 2;
  }

  /** Returns the allowance of a queue that has the router to itself. */
  long most() {
    return Math.min(each, total);
  }

  void resized(long before, long after) {
    metrics.add(Metric.QUEUED_BYTES, after - before);
    if ((before == 0) != (after == 0)) {
      occupied.addAndGet(before == 0 ? 1 : -1);
    }
  }

  void lost(long messages) {
    metrics.add(Metric.DROPPED, messages);
  }
}
