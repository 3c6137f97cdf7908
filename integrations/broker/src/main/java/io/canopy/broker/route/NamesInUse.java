package io.canopy.broker.route;

import com.google.common.collect.Iterators;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The names that any of a router's filters read. Readers of events ask for its size and hash at
 * each event, so those are at hand. One thread changes it, and any may read.
 */
final class NamesInUse extends AbstractSet<String> {
  private final Map<String, Integer> uses = new ConcurrentHashMap<>();
  private volatile int hash;

  /** Counts the names of a filter that comes, with a step of 1, or goes, with -1. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
  void count(Collection<String> names, int step) {
    for (String name : names) {
      Integer now = uses.merge(name, step, (old, more) -> old + more == 0 ? null : old + more);
      if (now == null || (now == 1 && step > 0)) {
        hash += step * name.hashCode();
      }
    }
  }

  @Override
  public boolean contains(@Nullable Object name) {
    return name != null && uses.containsKey(name);
  }

  @Override
  public Iterator<String> iterator() {
    return Iterators.unmodifiableIterator(uses.keySet().iterator());
  }

  @Override
  public int size() {
    return uses.size();
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return uses.keySet().equals(other);
  }
}
