package io.canopy.routing.merge.stage;

import io.canopy.filter.Filter;
import io.canopy.routing.structure.Delta;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/**
 * A set of filters that counts how often each was added, and keeps it until it has been removed as
 * often. It gathers the changes of the set.
 */
public final class Tally<F extends Filter> {
  private final Object2IntOpenHashMap<F> counts = new Object2IntOpenHashMap<>(2);
  private final Delta<F> change = new Delta<>();

  public void add(F filter) {
    if (counts.addTo(filter, 1) == 0) {
      change.add(filter);
    }
  }

  public void remove(F filter) {
    if (counts.addTo(filter, -1) == 1) {
      counts.removeInt(filter);
      change.remove(filter);
    }
  }

  /** Adds if the first argument is true, and else removes. */
  public void record(boolean adds, F filter) {
    if (adds) {
      add(filter);
    } else {
      remove(filter);
    }
  }

  public void include(Delta<F> delta) {
    delta.removed().forEach(this::remove);
    delta.added().forEach(this::add);
  }

  public int size() {
    return counts.size();
  }

  /** Returns the change since the last call. */
  public Delta<F> take() {
    return change.drain();
  }
}
