package io.canopy.broker.server;

import io.canopy.broker.queue.Throttle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds a publisher by its {@linkplain Throttle#path path}: its number at this router or, for one
 * beyond a link, the link's number, a dot, and its path there. So a router keeps nothing for the
 * publishers of others. For any thread.
 */
final class Publishers {
  private final AtomicLong last = new AtomicLong();
  private final Map<String, Throttle> byNumber = new ConcurrentHashMap<>();

  /** Returns the number of a publisher that is new. */
  String add(Throttle publisher) {
    String number = Long.toString(last.incrementAndGet());
    byNumber.put(number, publisher);
    return number;
  }

  void remove(String number) {
    byNumber.remove(number);
  }

  /** Returns a publisher, which is {@link Throttle#NONE} if it has gone. */
  Throttle find(String path) {
    int dot = path.indexOf('.');
    Throttle nearest =
        byNumber.getOrDefault(dot < 0 ? path : path.substring(0, dot), Throttle.NONE);
    return dot < 0 ? nearest : nearest.beyond(path.substring(dot + 1));
  }
}
