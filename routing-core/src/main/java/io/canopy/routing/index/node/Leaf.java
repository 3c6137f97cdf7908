package io.canopy.routing.index.node;

import io.canopy.filter.Conjunction;
import io.canopy.routing.index.clue.Checks;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The entries that stay at a node, packed in one array so that a scan follows no pointer.
 * Immutable.
 *
 * <p>The array is the <i>code</i>, and each long in it a <i>word</i>. It starts with three words
 * for each entry: its signatures of names and of values, and a header with its group, its flags and
 * the place of its checks. The {@link Checks} follow.
 */
class Leaf {
  /** Past so many clues the plain evaluator checks an entry, so that its checks fit a header. */
  private static final int MOST_CHECKS = 48;

  private static final int WORDS = 3;
  private static final int NAMES = 0;
  private static final int VALUES = 1;
  private static final int HEADER = 2;

  /**
   * A header has the group in its low 32 bits, then these three flags, then the length of the
   * entry's checks in 12 bits, and their offset in 17.
   */
  private static final long INEXACT = 1L << 32;

  private static final long ACCEPTS_MISSING = 1L << 33;
  private static final long COPIED = 1L << 34;
  private static final int LENGTH_SHIFT = 35;
  private static final int LENGTH_MASK = (1 << 12) - 1;
  private static final int OFFSET_SHIFT = 47;

  static final Leaf NONE = new Leaf(new long[0], new Object[0]);

  private final long[] code;

  /** Each entry's key, and then its conjunction. */
  private final Object[] references;

  private Leaf(long[] code, Object[] references) {
    this.code = code;
    this.references = references;
  }

  Leaf(Leaf same) {
    this(same.code, same.references);
  }

  private static int offset(long header) {
    return (int) (header >>> OFFSET_SHIFT);
  }

  private static int length(long header) {
    return (int) (header >>> LENGTH_SHIFT) & LENGTH_MASK;
  }

  final int count() {
    return references.length / 2;
  }

  /** Returns this leaf with more entries. */
  final Leaf with(List<Item> items) {
    int table = WORDS * count();
    int added = WORDS * items.size();
    long[] headers = new long[added];
    Object[] moreReferences = Arrays.copyOf(references, references.length + 2 * items.size());
    LongArrayList checks = new LongArrayList(16 * items.size());
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      headers[WORDS * i + NAMES] = item.names();
      headers[WORDS * i + VALUES] = item.values();
      int offset = code.length - table + checks.size();
      headers[WORDS * i + HEADER] = (long) offset << OFFSET_SHIFT | write(item, checks);
      moreReferences[references.length + 2 * i] = item.entry().key();
      moreReferences[references.length + 2 * i + 1] = item.entry().conjunction();
    }
    long[] moreCode = new long[code.length + added + checks.size()];
    System.arraycopy(code, 0, moreCode, 0, table);
    System.arraycopy(headers, 0, moreCode, table, added);
    System.arraycopy(code, table, moreCode, table + added, code.length - table);
    checks.getElements(0, moreCode, code.length + added, checks.size());
    return new Leaf(moreCode, moreReferences);
  }

  /** Appends an item's checks, and returns its header less the offset. */
  private static long write(Item item, LongArrayList checks) {
    int start = checks.size();
    long flags = (item.whole() ? 0 : INEXACT) | (item.copies() > 1 ? COPIED : 0);
    int written = 0;
    for (Clue clue : item.clues()) {
      if (clue instanceof ValueClue set && written++ < MOST_CHECKS) {
        flags |= Checks.write(set, checks) ? 0 : INEXACT;
        flags |= set.needsValue() ? 0 : ACCEPTS_MISSING;
      } else if (!(clue instanceof Clue.Mark)) {
        flags |= INEXACT;
      }
    }
    return (long) (checks.size() - start) << LENGTH_SHIFT | flags | item.entry().group();
  }

  /** Returns this leaf without an entry that it has. */
  final Leaf without(Entry entry) {
    int index = 0;
    while ((int) code[WORDS * index + HEADER] != entry.group()
        || !conjunction(index).equals(entry.conjunction())) {
      index++;
    }
    int row = WORDS * index;
    int table = WORDS * count();
    int from = table + offset(code[row + HEADER]);
    int length = length(code[row + HEADER]);
    long[] less = new long[code.length - WORDS - length];
    System.arraycopy(code, 0, less, 0, row);
    System.arraycopy(code, row + WORDS, less, row, from - row - WORDS);
    System.arraycopy(code, from + length, less, from - WORDS, code.length - from - length);
    for (int later = row + HEADER; later < table - WORDS; later += WORDS) {
      less[later] -= (long) length << OFFSET_SHIFT;
    }
    Object[] fewer = Arrays.copyOf(references, references.length - 2);
    System.arraycopy(references, 2 * index + 2, fewer, 2 * index, fewer.length - 2 * index);
    return new Leaf(less, fewer);
  }

  private Conjunction conjunction(int index) {
    return (Conjunction) references[2 * index + 1];
  }

  final Entry entry(int index) {
    return new Entry(conjunction(index), references[2 * index], (int) code[WORDS * index + HEADER]);
  }

  /**
   * Adds the entries to a list. One that is copied into several leaves is added only once, which
   * the set keeps track of.
   */
  final void collectOwn(List<Entry> entries, Set<Entry> copied) {
    for (int i = 0; i < count(); i++) {
      Entry entry = entry(i);
      if ((code[WORDS * i + HEADER] & COPIED) == 0 || copied.add(entry)) {
        entries.add(entry);
      }
    }
  }

  /** Reports the entries that an event matches. This is the hottest loop of a match. */
  final void scan(Probe probe) {
    long[] words = code;
    int table = WORDS * count();
    long absentNames = ~probe.names;
    long absentValues = ~probe.values;
    long unread = probe.unread;
    for (int row = 0; row < table; row += WORDS) {
      long names = words[row + NAMES];
      if ((names & unread) != 0) {
        scan(row / WORDS, probe);
        absentNames = ~probe.names;
        absentValues = ~probe.values;
        unread = probe.unread;
      } else if (((names & absentNames) | (words[row + VALUES] & absentValues)) == 0) {
        check(row, table, probe);
      }
    }
  }

  /** Reports one entry if an event matches it. */
  final void scan(int index, Probe probe) {
    int row = WORDS * index;
    if (probe.hasAll(code[row + NAMES]) && (code[row + VALUES] & ~probe.values) == 0) {
      check(row, WORDS * count(), probe);
    }
  }

  private void check(int row, int table, Probe probe) {
    long header = code[row + HEADER];
    int from = table + offset(header);
    if (passes(code, from, from + length(header), probe) && !probe.hits.has((int) header)) {
      report(row / WORDS, header, probe);
    }
  }

  private static boolean passes(long[] words, int from, int to, Probe probe) {
    long[] keys = probe.keys;
    for (int at = from; at < to; ) {
      long check = words[at++];
      long key = keys[Checks.keyAt(check)];
      int end = at + Checks.length(check);
      if (!holds(words, at, end, key)
          && (key > Keys.UNREAD || !holdsOnceRead(words, at, end, probe))) {
        return false;
      }
      at = end;
    }
    return true;
  }

  private static boolean holds(long[] words, int from, int to, long key) {
    int range = from;
    while (range + 2 < to && key > words[range + 1]) {
      range += 2;
    }
    return !isOutside(key, words[range], words[range + 1]);
  }

  /** Tries the ranges of a check whose column is not yet read, or has several values. */
  private static boolean holdsOnceRead(long[] words, int from, int to, Probe probe) {
    int keyAt = Checks.keyAt(words[from - 1]);
    long key = probe.key(keyAt);
    for (int at = from; key == Keys.SEVERAL && at < to; at += 2) {
      if (probe.hasKeyIn(keyAt, words[at], words[at + 1])) {
        return true;
      }
    }
    return holds(words, from, to, key);
  }

  /**
   * Tests both ends with one unsigned comparison. Most keys are outside the range, but a processor
   * cannot predict on which side, so two comparisons would often be mispredicted.
   */
  private static boolean isOutside(long key, long low, long high) {
    return key - low + Long.MIN_VALUE > high - low + Long.MIN_VALUE || low > high;
  }

  /**
   * Reports an entry whose checks have passed. The plain evaluator confirms it if a check was
   * inexact, or if lists leave a doubt.
   */
  private void report(int index, long header, Probe probe) {
    boolean unsure = (header & INEXACT) != 0 || (probe.listed && isInDoubt(header, probe));
    if (!unsure || probe.meets(conjunction(index))) {
      probe.hits.add((int) header, references[2 * index]);
    }
  }

  /**
   * Two clues may have been met by different elements of one list, and no tuple may lack a value.
   */
  private boolean isInDoubt(long header, Probe probe) {
    int picks = probe.picks;
    int from = WORDS * count() + offset(header);
    for (int at = from; at < from + length(header); at += 1 + Checks.length(code[at])) {
      picks += probe.isPicked(Checks.keyAt(code[at])) ? 1 : 0;
    }
    return picks > 1 || (header & ACCEPTS_MISSING) != 0;
  }

  /** Offers a query the entries that signatures and hulls do not rule out, until it stops. */
  final boolean offerTo(Query query) {
    for (int index = 0; index < count(); index++) {
      if (!offer(index, query)) {
        return false;
      }
    }
    return true;
  }

  /** Offers a query one entry, unless it is ruled out. Returns false if the query has stopped. */
  final boolean offer(int index, Query query) {
    int row = WORDS * index;
    if (!query.admitsSignature(code[row + NAMES], code[row + VALUES])) {
      return true;
    }
    long header = code[row + HEADER];
    int from = WORDS * count() + offset(header);
    for (int at = from, end; at < from + length(header); at = end) {
      end = at + 1 + Checks.length(code[at]);
      if (!query.admitsCheck(Checks.keyAt(code[at]), code[at + 1], code[end - 1])) {
        return true;
      }
    }
    return query.offer(entry(index), (header & COPIED) != 0);
  }
}
