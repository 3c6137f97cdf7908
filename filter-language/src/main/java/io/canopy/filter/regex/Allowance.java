package io.canopy.filter.regex;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that one automaton takes. When all together take more than an eighth of the heap, the
 * oldest are dropped. Their finders make new ones if they are asked again.
 */
final class Allowance {
  private static final long FOR_ALL = Runtime.getRuntime().maxMemory() / 8;
  private static final long WITHDRAWN = Long.MIN_VALUE / 2;

  private static final Queue<Allowance> OLDEST_FIRST = new ConcurrentLinkedQueue<>();
  private static final AtomicLong TAKEN = new AtomicLong();

  /** Weak, so that a filter that has gone takes its automata with it. */
  private final WeakReference<Finder> holder;

  private final AtomicLong own = new AtomicLong();

  private Allowance(Finder holder) {
    this.holder = new WeakReference<>(holder);
  }

  static Allowance of(Finder holder) {
    Allowance allowance = new Allowance(holder);
    OLDEST_FIRST.add(allowance);
    return allowance;
  }

  /** Counts bytes that are taken or, if negative, given back. */
  void take(long bytes) {
    if (own.getAndAdd(bytes) >= 0) {
      TAKEN.addAndGet(bytes);
    }
    for (Allowance oldest; TAKEN.get() > FOR_ALL && (oldest = OLDEST_FIRST.poll()) != null; ) {
      oldest.withdraw();
    }
  }

  private void withdraw() {
    TAKEN.addAndGet(-own.getAndSet(WITHDRAWN));
    Finder finder = holder.get();
    if (finder != null) {
      finder.forget();
    }
  }
}
