package io.canopy.broker.route;

import io.canopy.broker.queue.Throttle;
import io.canopy.filter.Notification;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.stream.OlderSources;
import io.canopy.routing.thin.stream.ThinnedStream;
import io.canopy.routing.thin.stream.ThinnedStream.Outlet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One destination's applications with their numbers, and the stream that is thinned for them. One
 * thread joins and leaves, and any may call the other methods.
 */
final class Applications {
  /** An event in a batch, and whom to slow if it fills a queue. */
  record Held(Event event, Throttle publisher) {}

  private final ThinnedStream<Application, Held> stream;
  private final Map<Application, Long> numbers = new HashMap<>();
  private final Map<Long, Application> byNumber = new ConcurrentHashMap<>();

  Applications(ThinningGroup.Builder groups) {
    this.stream = new ThinnedStream<>(groups);
  }

  void join(long number, Application application) {
    stream.join(application, application.specification());
    numbers.put(application, number);
    byNumber.put(number, application);
  }

  /** Removes an application that has joined, and returns its number. */
  long leave(Application application) {
    long number = Objects.requireNonNull(numbers.remove(application));
    stream.leave(application);
    byNumber.remove(number);
    return number;
  }

  /** Returns a live view of the applications, by their numbers. */
  Map<Long, Application> byNumber() {
    return Collections.unmodifiableMap(byNumber);
  }

  /**
   * Returns those of some applications that have not left, and that want a tuple picked for them.
   */
  List<Application> find(List<Long> numbers, Notification tuple) {
    return numbers.stream()
        .map(byNumber::get)
        .filter(Objects::nonNull)
        .filter(application -> OlderSources.isWanted(application.specification(), tuple))
        .toList();
  }

  boolean isEmpty() {
    return byNumber.isEmpty();
  }

  void offer(
      Notification tuple, Event event, Throttle publisher, Outlet<Application, Held> outlet) {
    stream.offer(tuple, new Held(event, publisher), event.size, outlet);
  }

  void flush(Outlet<Application, Held> outlet) {
    stream.flush(outlet);
  }
}
