package io.canopy.routing.index.visit;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Signatures;
import io.canopy.routing.index.clue.Zoom;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A search for the entries that cover a conjunction, are covered by it, or overlap it. Signatures
 * and clues rule entries out, and the conjunctions themselves decide on the rest.
 */
public final class Query {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** What entering a node costs, in entries scanned. */
  private static final int NODE_COST = 16;

  /**
   * Each answer takes this much off the work done, so a limit stops only a search that finds
   * little.
   */
  private static final int ANSWER_WORTH = 128;

  public enum Seeks {
    COVERING,
    COVERED,
    OVERLAPPING
  }

  public final Seeks seeks;

  /** Whether a partition above files entries piece by piece. */
  public boolean amongPieces;

  private final Conjunction asked;
  private final Columns columns;
  private final Predicate<Entry> goOn;
  private final Int2ObjectOpenHashMap<Sought> bySlot = new Int2ObjectOpenHashMap<>(8);
  private long names;
  private long values;
  private boolean hopeless;

  /** Residuals may imply one clue twice, and so lead to an entry twice. */
  private final boolean hasResiduals;

  private @Nullable Set<Entry> copied;
  private long workLimit = UNLIMITED;
  private long workInVain;
  private long work;

  /** Prepares a search that tells each answer once, for as long as the listener returns true. */
  public Query(Seeks seeks, Conjunction asked, Columns columns, Predicate<Entry> goOn) {
    this.seeks = seeks;
    this.asked = asked;
    this.columns = columns;
    this.goOn = goOn;
    Junction parts = parts();
    hasResiduals = parts.count() > 0 && !(parts.part(parts.count() - 1) instanceof Constraint);
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint constraint; i++) {
      long bit = columns.bit(constraint.name());
      names |= constraint.values().acceptsMissing() ? 0 : bit;
      values |= Signatures.ofSet(bit, constraint.values());
      hopeless |= seeks == Seeks.COVERED && bit == 0 && !columns.isRead(constraint.name());
    }
  }

  public Junction parts() {
    return Parts.of(asked);
  }

  /** Tells whether there is no answer, since the conjunction asks about what no entry reads. */
  public boolean isHopeless() {
    return hopeless;
  }

  /** Makes the search stop once it has scanned about so many entries in vain. */
  public void limit(long allowedInVain) {
    workLimit = allowedInVain;
  }

  public long work() {
    return work;
  }

  public long workInVain() {
    return workInVain;
  }

  public Sought on(Column column) {
    Sought sought = bySlot.get(column.slot);
    if (sought == null) {
      sought = new Sought(seeks, parts(), column, Zoom.NONE);
      bySlot.put(column.slot, sought);
    }
    return sought;
  }

  /** Tells whether the tree still has a column. */
  public boolean knows(Column column) {
    return column.slot < columns.bySlot().length && column.equals(columns.bySlot()[column.slot]);
  }

  /** Searches on while a column has zoomed order keys. */
  public boolean within(Column column, Zoom zoom, BooleanSupplier search) {
    Sought outside = on(column);
    bySlot.put(column.slot, new Sought(seeks, parts(), column, zoom));
    boolean goesOn = search.getAsBoolean();
    bySlot.put(column.slot, outside);
    return goesOn;
  }

  /** Counts the work of entering a node. Returns false if that is past the limit. */
  public boolean enter(int entries) {
    work += NODE_COST + entries;
    workInVain += NODE_COST + entries;
    return workInVain <= workLimit;
  }

  /**
   * Tells whether a partition can hold answers, given the signatures of the attributes that all of
   * its entries need, and that any of them needs.
   */
  public boolean admitsNames(long allNeed, long anyNeeds) {
    return switch (seeks) {
      case COVERING -> (allNeed & ~names) == 0;
      case COVERED -> (names & ~anyNeeds) == 0;
      case OVERLAPPING -> true;
    };
  }

  public boolean admitsSignature(long entryNames, long entryValues) {
    return switch (seeks) {
      case COVERING -> ((entryNames & ~names) | (entryValues & ~values)) == 0;
      case COVERED -> ((names & ~entryNames) | (values & ~entryValues)) == 0;
      case OVERLAPPING -> true;
    };
  }

  /** Tells whether an entry can be an answer that has a check of a key, with these outer ends. */
  public boolean admitsCheck(int keyAt, long low, long high) {
    Sought sought = on(requireNonNull(columns.bySlot()[keyAt / 2]));
    return keyAt % 2 == 0
        ? sought.admitsSets(low, low, high, high, amongPieces)
        : sought.admitsAny();
  }

  /** Decides on an entry. Returns false if the listener wants no more answers. */
  public boolean offer(Entry entry, boolean mayRecur) {
    boolean answers =
        switch (seeks) {
          case COVERING -> entry.conjunction().covers(asked);
          case COVERED -> asked.covers(entry.conjunction());
          case OVERLAPPING -> asked.overlaps(entry.conjunction());
        };
    if (!answers) {
      workInVain += NODE_COST;
      return true;
    }
    workInVain -= ANSWER_WORTH;
    boolean recurs = mayRecur || hasResiduals;
    if (recurs && copied == null) {
      copied = new HashSet<>();
    }
    return (recurs && !requireNonNull(copied).add(entry)) || goOn.test(entry);
  }
}
