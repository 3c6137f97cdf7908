package io.canopy.routing.thin.stream;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs the deliveries of one stream one at a time, in the order in which they were added.
 *
 * <p>A thread waits until its delivery is first, and then runs it. The waiting slows publishers to
 * the pace of the handlers, so the queue cannot grow without bound.
 *
 * <p>A handler may publish to another stream, so the thread that is waited for may itself be
 * waiting for this one. A thread that finds such a cycle does not wait. It leaves its delivery in
 * the queue, and whoever runs the one before it runs that too. Each thread says what it waits for
 * before it looks for a cycle, so the last to join one always sees it.
 */
final class DeliveryQueue {
  /** The queue in which each thread waits. All queues share it, since a cycle spans several. */
  private static final Map<Thread, DeliveryQueue> WAITING = new ConcurrentHashMap<>();

  /** A delivery's place in the queue. */
  static final class Ticket {
    private final Runnable delivery;
    private final Semaphore isFirst = new Semaphore(0);
    private boolean isLeftBehind;

    private Ticket(Runnable delivery) {
      this.delivery = delivery;
    }
  }

  private final Queue<Ticket> tickets = new ArrayDeque<>();
  private volatile @Nullable Thread running;

  /** Adds a delivery without blocking. The caller must then {@link #run} its ticket. */
  synchronized Ticket add(Runnable delivery) {
    Ticket ticket = new Ticket(delivery);
    if (tickets.isEmpty()) {
      ticket.isFirst.release();
    }
    tickets.add(ticket);
    return ticket;
  }

  /** Runs a delivery after those before it, or leaves it behind if waiting would deadlock. */
  void run(Ticket ticket) {
    if (!ticket.isFirst.tryAcquire() && !await(ticket)) {
      return;
    }
    running = Thread.currentThread();
    Ticket next = ticket;
    try {
      for (; next != null; next = advance()) {
        next.delivery.run();
      }
    } finally {
      while (next != null) { // A delivery has thrown. The waiting threads must still get on.
        next = advance();
      }
    }
  }

  /** Returns true once a ticket is first, or false if it has been left behind. */
  private boolean await(Ticket ticket) {
    Thread self = Thread.currentThread();
    WAITING.put(self, this);
    try {
      if (dependsOn(self) && leaveBehind(ticket)) {
        return false;
      }
      ticket.isFirst.acquireUninterruptibly();
      return true;
    } finally {
      WAITING.remove(self);
    }
  }

  /** Tells whether the running delivery is a thread's, or waits for one that is, through others. */
  private boolean dependsOn(Thread thread) {
    // The path may enter a cycle of other threads, one of which is about to break it.
    Set<DeliveryQueue> seen = new HashSet<>();
    for (DeliveryQueue queue = this; queue != null && seen.add(queue); ) {
      Thread runner = queue.running;
      if (thread.equals(runner)) {
        return true;
      }
      queue = runner == null ? null : WAITING.get(runner);
    }
    return false;
  }

  /** Returns false if the ticket has become first meanwhile, so that nobody else would run it. */
  private synchronized boolean leaveBehind(Ticket ticket) {
    ticket.isLeftBehind = !ticket.equals(tickets.peek());
    return ticket.isLeftBehind;
  }

  /**
   * Removes the first ticket. Returns the next if it was left behind, and else wakes its thread.
   */
  private synchronized @Nullable Ticket advance() {
    tickets.remove();
    Ticket next = tickets.peek();
    if (next != null && next.isLeftBehind) {
      return next;
    }
    running = null;
    if (next != null) {
      next.isFirst.release();
    }
    return null;
  }
}
