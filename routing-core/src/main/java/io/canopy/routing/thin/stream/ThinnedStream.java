package io.canopy.routing.thin.stream;

import io.canopy.filter.Notification;
import io.canopy.routing.thin.Delivery;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.defaults.UsualBatch;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * A {@link ThinningGroup} for any thread, with a timer for late batches and a bound on bytes.
 *
 * <p>Events are picked under this stream's lock, and sent after it is released. So a slow outlet
 * holds up only the threads that have a batch of their own to send, and those that flush. A {@link
 * DeliveryQueue} keeps the batches in order.
 *
 * @param <A> the key of an application
 * @param <P> what is sent for a picked event
 */
public final class ThinnedStream<A, P> {
  /** A batch ends early past this size, so that large events cannot fill the heap. */
  public static final long MOST_HELD_BYTES = 1 << 20;

  /** Where picked events go. */
  public interface Outlet<A, P> {
    /** Sends an event. Calls for one stream come one at a time, in the order of its events. */
    void send(P payload, List<A> applications);

    /** Arranges for a task that may send to run after a delay. Must not block. */
    void schedule(Runnable task, Duration delay);
  }

  private final ThinningGroup<A, P> group;
  private final DeliveryQueue queue = new DeliveryQueue();
  private long heldBytes;
  private boolean timerIsSet;

  public ThinnedStream(ThinningGroup.Builder groups) {
    this.group = groups.build();
  }

  /** Returns the batches of a bus or a router that is not given others. */
  public static ThinningGroup.Builder usualBatches() {
    return ThinningGroup.builder()
        .latency(Duration.ofMillis(UsualBatch.LATENCY_MILLIS), System::nanoTime);
  }

  /** Adds an application, unless it has joined already. */
  public synchronized void join(A application, Specification specification) {
    if (!group.applications().contains(application)) {
      group.join(application, specification);
    }
  }

  /** Removes an application, and tells whether any other is left. */
  public synchronized boolean leave(A application) {
    group.leave(application);
    return !group.applications().isEmpty();
  }

  /** Takes the next event, which has about so many bytes, and sends the batch if that ends it. */
  public void offer(Notification tuple, P payload, long bytes, Outlet<A, P> outlet) {
    pickAndSend(
        outlet,
        () -> {
          heldBytes = group.held() == 0 ? bytes : heldBytes + bytes;
          List<Delivery<A, P>> picked = group.offer(tuple, payload);
          return group.held() > 0 && heldBytes > MOST_HELD_BYTES ? group.flush() : picked;
        });
  }

  /** Sends what is held back, and waits for the batches that other threads are sending. */
  public void flush(Outlet<A, P> outlet) {
    pickAndSend(outlet, group::flush);
    queue.run(queue.add(() -> {}));
  }

  private void wake(Outlet<A, P> outlet) {
    pickAndSend(
        outlet,
        () -> {
          timerIsSet = false;
          return group.flushIfDue();
        });
  }

  private void pickAndSend(Outlet<A, P> outlet, Supplier<List<Delivery<A, P>>> pick) {
    DeliveryQueue.Ticket ticket;
    synchronized (this) {
      List<Delivery<A, P>> picked = pick.get();
      if (!timerIsSet) {
        group.dueIn().ifPresent(delay -> setTimer(outlet, delay));
      }
      if (picked.isEmpty()) {
        return;
      }
      ticket =
          queue.add(() -> picked.forEach(one -> outlet.send(one.payload(), one.applications())));
    }
    queue.run(ticket);
  }

  private void setTimer(Outlet<A, P> outlet, Duration delay) {
    timerIsSet = true;
    outlet.schedule(() -> wake(outlet), delay);
  }
}
