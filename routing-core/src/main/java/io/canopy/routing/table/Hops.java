package io.canopy.routing.table;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterators;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The interfaces that an event goes to next, as a set. They are known to be distinct and most
 * callers only iterate, so they are hashed only if the set is searched.
 */
public final class Hops<I> extends AbstractSet<I> {
  /** Up to this size, going through the list is cheaper than building a hash table. */
  private static final int MOST_SCANNED = 8;

  private final List<I> hops;
  private @Nullable ImmutableSet<I> hashed;

  public Hops(List<I> hops) {
    this.hops = hops;
  }

  @Override
  public boolean contains(@Nullable Object hop) {
    if (hops.size() <= MOST_SCANNED) {
      return hops.contains(hop);
    }
    ImmutableSet<I> set = hashed;
    if (set == null) {
      set = ImmutableSet.copyOf(hops);
      hashed = set; // A race only repeats the work: the set is immutable.
    }
    return set.contains(hop);
  }

  @Override
  public Iterator<I> iterator() {
    return Iterators.unmodifiableIterator(hops.iterator());
  }

  @Override
  public int size() {
    return hops.size();
  }
}
