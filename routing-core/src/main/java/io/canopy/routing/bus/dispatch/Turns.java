package io.canopy.routing.bus.dispatch;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Keeps a thread from calling a handler inside another of the same bus: what a handler raises is
 * delivered after it returns. So all handlers see events in the order in which they were raised,
 * and a long chain of raises cannot overflow the stack.
 */
final class Turns {
  /** A thread's task at hand, and then those that wait for it. */
  @SuppressWarnings("ThreadLocalUsage") // Each bus orders its own events.
  private final ThreadLocal<Queue<Runnable>> tasks = ThreadLocal.withInitial(ArrayDeque::new);

  /** Runs a task now or, if this thread is in one, after those before it. */
  void take(Runnable task) {
    Queue<Runnable> queue = tasks.get();
    queue.add(task);
    if (queue.size() == 1) {
      try {
        for (; !queue.isEmpty(); queue.remove()) {
          queue.element().run();
        }
      } finally {
        queue.clear();
      }
    }
  }
}
