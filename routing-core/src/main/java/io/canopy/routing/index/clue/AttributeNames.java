package io.canopy.routing.index.clue;

import com.google.common.collect.Iterators;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of the attribute names that filters use. Its hash code is updated with each
 * change, so a reader of events can cheaply ask before each event whether the names have changed.
 */
final class AttributeNames extends AbstractSet<String> {
  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final AtomicInteger hash = new AtomicInteger();

  void put(String name) {
    names.add(name);
    hash.addAndGet(name.hashCode());
  }

  void drop(String name) {
    names.remove(name);
    hash.addAndGet(-name.hashCode());
  }

  @Override
  public Iterator<String> iterator() {
    return Iterators.unmodifiableIterator(names.iterator());
  }

  @Override
  public Spliterator<String> spliterator() {
    return names.spliterator();
  }

  @Override
  public boolean contains(@Nullable Object name) {
    return name != null && names.contains(name);
  }

  @Override
  public int size() {
    return names.size();
  }

  @Override
  public int hashCode() {
    return hash.get();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return names.equals(other);
  }
}
