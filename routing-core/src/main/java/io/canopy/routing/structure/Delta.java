package io.canopy.routing.structure;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Filter;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/** The net change of a set of filters: adding and removing the same one cancel out. */
public final class Delta<F extends Filter> {
  // Most deltas have one filter, and are handed on as they are. So a side is an immutable set,
  // which deltas may share, until it has to change.
  private Set<F> added = ImmutableSet.of();
  private Set<F> removed = ImmutableSet.of();

  /** Returns the change from nothing to these. */
  public static <F extends Filter> Delta<F> adding(Collection<? extends F> filters) {
    Delta<F> delta = new Delta<>();
    filters.forEach(delta::add);
    return delta;
  }

  /** Returns the change from these to nothing. */
  public static <F extends Filter> Delta<F> removing(Collection<? extends F> filters) {
    Delta<F> delta = new Delta<>();
    filters.forEach(delta::remove);
    return delta;
  }

  public void add(F filter) {
    if (removed.contains(filter)) {
      removed = without(removed, filter);
    } else {
      added = with(added, filter);
    }
  }

  public void remove(F filter) {
    if (added.contains(filter)) {
      added = without(added, filter);
    } else {
      removed = with(removed, filter);
    }
  }

  private static <F> Set<F> with(Set<F> side, F filter) {
    if (side.isEmpty()) {
      return ImmutableSet.of(filter);
    }
    Set<F> set = changeable(side);
    set.add(filter);
    return set;
  }

  private static <F> Set<F> without(Set<F> side, F filter) {
    if (side.size() == 1) {
      return ImmutableSet.of();
    }
    Set<F> set = changeable(side);
    set.remove(filter);
    return set;
  }

  private static <F> Set<F> changeable(Set<F> side) {
    return side instanceof ImmutableSet ? new LinkedHashSet<>(side) : side;
  }

  /** Returns this change as another delta, and leaves this one empty. */
  public Delta<F> drain() {
    Delta<F> drained = new Delta<>();
    drained.added = added;
    drained.removed = removed;
    clear();
    return drained;
  }

  public void clear() {
    added = ImmutableSet.of();
    removed = ImmutableSet.of();
  }

  /** Adds if the first argument is true, and else removes. */
  public void record(boolean adds, F filter) {
    if (adds) {
      add(filter);
    } else {
      remove(filter);
    }
  }

  /** Takes in a later change. */
  public void include(Delta<? extends F> later) {
    if (isEmpty()) {
      added = widened(later.frozenAdded());
      removed = widened(later.frozenRemoved());
    } else {
      later.removed.forEach(this::remove);
      later.added.forEach(this::add);
    }
  }

  /** Returns what is added, as a set that no later change affects. */
  public ImmutableSet<F> frozenAdded() {
    ImmutableSet<F> frozen = frozen(added);
    added = frozen;
    return frozen;
  }

  public ImmutableSet<F> frozenRemoved() {
    ImmutableSet<F> frozen = frozen(removed);
    removed = frozen;
    return frozen;
  }

  /** Runs several times for each neighbour, where {@code copyOf}'s own test is too slow. */
  private static <F> ImmutableSet<F> frozen(Set<F> side) {
    return side instanceof ImmutableSet<F> frozen ? frozen : ImmutableSet.copyOf(side);
  }

  @SuppressWarnings("unchecked") // Nothing can be put into it.
  private static <F> Set<F> widened(ImmutableSet<? extends F> side) {
    return (Set<F>) side;
  }

  public void applyTo(Set<? super F> set) {
    if (!removed.isEmpty()) {
      removed.forEach(set::remove);
    }
    if (!added.isEmpty()) {
      set.addAll(added);
    }
  }

  public Set<F> added() {
    return added;
  }

  public Set<F> removed() {
    return removed;
  }

  /** Tells whether a filter is in the set after this change, given whether it was before. */
  public boolean keeps(F filter, boolean before) {
    return before ? !removed.contains(filter) : added.contains(filter);
  }

  public int size() {
    return added.size() + removed.size();
  }

  public boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }

  public boolean isSameAs(Delta<F> other) {
    return added.equals(other.added) && removed.equals(other.removed);
  }
}
