package io.canopy.bench.jmh;

import java.util.List;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's place in the events. Threads start apart, so that none warms another's cache. */
@State(Scope.Thread)
public class Cursor {
  /** A prime, so that threads start at different events however many there are. */
  private static final int THREADS_APART = 3001;

  private int position;

  @Setup
  public void start(ThreadParams thread) {
    position = thread.getThreadIndex() * THREADS_APART;
  }

  <T> T next(List<T> events) {
    if (position >= events.size()) {
      position %= events.size();
    }
    return events.get(position++);
  }
}
