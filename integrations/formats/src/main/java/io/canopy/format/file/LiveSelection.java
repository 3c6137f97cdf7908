package io.canopy.format.file;

import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides for each event what a reader builds of it, given a set of names that may change at any
 * time. The cost for an event does not grow with the set.
 *
 * <p>A selection is only a hint, since a lean event parses its text again for whatever was skipped.
 * So one that is out of date is slower but never wrong, and threads may share this without a lock:
 * a race on a counter only moves a decision by an event or two.
 *
 * @param <S> the names, in the form that a reader of one format needs
 */
public final class LiveSelection<S> {
  /**
   * With more names, events are read whole and the names are never listed. A lean event has a slot
   * for each name, and so many leave little to skip.
   */
  public static final int MOST_NAMES = 512;

  /**
   * Whoever needed what one event skipped, as an index does that walks through all its fields, will
   * likely need it of the next. So this many are then read whole, and a second parse stays rare.
   */
  private static final int WHOLE_READS_AFTER_A_MISS = 32;

  private final Set<String> names;
  private final Function<Set<String>, @Nullable S> select;
  private volatile @Nullable Snapshot<S> snapshot;
  private int staleReads;
  private int wholeReadsLeft;

  /** A selection, and the size and hash that the names had just before it was made. */
  private record Snapshot<S>(int size, int hash, @Nullable S selection) {}

  /** Follows these names. The function may give null for names that are better read whole. */
  public LiveSelection(Set<String> names, Function<Set<String>, @Nullable S> select) {
    this.names = names;
    this.select = select;
  }

  public boolean hasTooManyNames() {
    return names.size() > MOST_NAMES;
  }

  /** Returns what to build of the next event, or null for all of it. */
  public @Nullable S next() {
    int size = names.size();
    if (size > MOST_NAMES) {
      return null;
    }
    S selection = renewed(size, names.hashCode()).selection();
    if (wholeReadsLeft > 0) {
      wholeReadsLeft--;
      return null;
    }
    return selection;
  }

  /** A new selection costs a step for each name, so it waits for as many events to pay for it. */
  private Snapshot<S> renewed(int size, int hash) {
    Snapshot<S> known = snapshot;
    if (known == null || ((known.size() != size || known.hash() != hash) && ++staleReads >= size)) {
      known = new Snapshot<>(size, hash, select.apply(names));
      snapshot = known;
      staleReads = 0;
    }
    return known;
  }

  /** Is told that a lean event had to parse its text again. */
  public void missed() {
    wholeReadsLeft = WHOLE_READS_AFTER_A_MISS;
  }
}
