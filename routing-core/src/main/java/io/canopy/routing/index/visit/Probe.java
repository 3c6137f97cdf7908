package io.canopy.routing.index.visit;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.EventTrial;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.index.clue.Column;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/** One match: the event, the keys found so far, and room to work in. Each thread reuses its own. */
public final class Probe extends EventKeys implements AutoCloseable {
  private static final ThreadLocal<Probe> OWN = ThreadLocal.withInitial(Probe::new);

  private static final int MOST_REFUSED = 64;

  public final Hits hits = new Hits();

  /** Nodes that partitions have found and are yet to enter. */
  public final ObjectArrayList<Object> pending = new ObjectArrayList<>();

  /** How many clues the partitions above have decided by an element of a list. */
  public int picks;

  /** How many nodes were entered and entries scanned, which tests count in place of time. */
  public long work;

  /**
   * Memory serves many reads at once faster than one after another. So a match first touches what
   * it will need in a tight loop, and puts the result here so that the compiler keeps that loop.
   */
  public long fetched;

  /** The event's buckets, and the axes on which they were found. Many blocks have the same. */
  public final int[] buckets = new int[Long.SIZE];

  public @Nullable Object bucketsOn;

  /** The first conjunctions that the evaluator has refused, of those that lie in several leaves. */
  private final ObjectArrayList<Conjunction> refused = new ObjectArrayList<>();

  private long[] bitmap = new long[0];
  private int[] positions = new int[0];
  private long[][] rows = new long[0][];
  private @Nullable Notification event;
  private @Nullable EventTrial trial;
  private boolean busy;

  /** Returns the thread's probe, or a new one if a callback has started a match within a match. */
  public static Probe open() {
    Probe own = OWN.get();
    Probe probe = own.busy ? new Probe() : own;
    probe.busy = true;
    return probe;
  }

  /** Turns to an event, and to the columns of one version of a tree. What was found stays. */
  public void start(Notification matched, @Nullable Column[] bySlot, @Nullable Name[] byBit) {
    if (event != null) {
      drop();
    }
    event = matched;
    picks = 0;
    work = 0;
    start(Internals.fieldsOf(matched), bySlot, byBit);
  }

  /** Asks the evaluator, unless a copy of the entry has just been refused. */
  public boolean meets(Conjunction conjunction, boolean isCopied) {
    if (isCopied && refused.contains(conjunction)) {
      return false;
    }
    boolean met = meets(conjunction);
    if (isCopied && !met && refused.size() < MOST_REFUSED) {
      refused.add(conjunction);
    }
    return met;
  }

  private boolean meets(Conjunction conjunction) {
    if (trial == null && listed) {
      trial = new EventTrial(requireNonNull(event));
    }
    return trial == null ? conjunction.matches(requireNonNull(event)) : trial.meets(conjunction);
  }

  /** Returns an array of at least so many longs, whose content is of no use after the next call. */
  public long[] bitmap(int length) {
    bitmap = bitmap.length < length ? new long[length] : bitmap;
    return bitmap;
  }

  /** As {@link #bitmap}, for ints. */
  public int[] positions(int length) {
    positions = positions.length < length ? new int[2 * length] : positions;
    return positions;
  }

  /** As {@link #bitmap}, for rows of bits. */
  public long[][] rows(int length) {
    rows = rows.length < length ? new long[length][] : rows;
    return rows;
  }

  private void drop() {
    forget();
    pending.clear();
    refused.clear();
    event = null;
    trial = null;
    bucketsOn = null;
  }

  @Override
  public void close() {
    drop();
    hits.clear();
    busy = false;
  }
}
