package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Checks;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Disc;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.Trigrams;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * What is left to check of an entry, as longs: a <i>header</i>, its {@link Checks}, perhaps a
 * {@link Disc}, and perhaps {@link Trigrams}. The header has the entry's group in its low 32 bits,
 * then five flags, then the length of the checks in 11 bits. The 16 bits above those are the
 * holder's.
 */
final class EntryCode {
  static final int BITS_USED = 48;

  /** Past so many clues the plain evaluator checks an entry, so that its checks fit a header. */
  private static final int MOST_CHECKS = 48;

  /**
   * Longer lists are written out while all copies of an entry together stay within so many ranges,
   * which bounds memory. Reading them takes a fraction of the evaluator's time.
   */
  private static final int RANGES_IN_ALL = 128;

  private static final long INEXACT = 1L << 32;
  private static final long ACCEPTS_MISSING = 1L << 33;
  private static final long COPIED = 1L << 34;
  private static final long HAS_DISC = 1L << 35;
  private static final long HAS_TRIGRAMS = 1L << 36;
  private static final int LENGTH_SHIFT = 37;
  private static final int LENGTH_MASK = (1 << 11) - 1;

  private EntryCode() {}

  /** Appends an item's checks, and returns its header. */
  static long write(Item item, LongArrayList checks) {
    int start = checks.size();
    long flags = (item.whole() ? 0 : INEXACT) | (item.copies() > 1 ? COPIED : 0);
    int written = 0;
    Disc disc = null;
    for (Clue clue : item.clues()) {
      if (clue instanceof ValueClue set && written++ < MOST_CHECKS) {
        int room = RANGES_IN_ALL / item.copies() - (checks.size() - start) / 2;
        flags |= Checks.write(set, Math.max(Checks.USUAL_RANGES, room), checks) ? 0 : INEXACT;
        flags |= set.needsValue() ? 0 : ACCEPTS_MISSING;
      } else if (clue instanceof Disc first && disc == null) {
        disc = first;
      } else if (!(clue instanceof Clue.Mark)) {
        flags |= INEXACT;
      }
    }
    int length = checks.size() - start;
    if (disc != null) {
      disc.appendTo(checks);
      flags |= HAS_DISC;
    }
    Trigrams trigrams = (flags & INEXACT) == 0 ? null : Trigrams.of(item.clues());
    if (trigrams != null) {
      checks.add(trigrams.column().slot);
      checks.add(trigrams.sample());
      flags |= HAS_TRIGRAMS;
    }
    return (long) length << LENGTH_SHIFT | flags | item.entry().group();
  }

  static int group(long header) {
    return (int) header;
  }

  /** Returns how many longs follow a header. */
  static int length(long header) {
    return endOfChecks(header, 0)
        + ((header & HAS_DISC) == 0 ? 0 : Disc.LONGS)
        + ((header & HAS_TRIGRAMS) == 0 ? 0 : Trigrams.LONGS);
  }

  private static int endOfChecks(long header, int from) {
    return from + ((int) (header >>> LENGTH_SHIFT) & LENGTH_MASK);
  }

  /** Returns where the key of an entry's first check lies, or -1 if it has none. */
  static int firstKeyAt(long header, long[] code, int from) {
    return from < endOfChecks(header, from) ? Checks.keyAt(code[from]) : -1;
  }

  /** Writes the least and the greatest of a key that an entry accepts into an array. */
  static void copyHull(long header, long[] code, int from, int keyAt, long[] into, int index) {
    int end = endOfChecks(header, from);
    int at = from;
    while (at < end && Checks.keyAt(code[at]) != keyAt) {
      at += 1 + Checks.length(code[at]);
    }
    into[index] = at < end ? code[at + 1] : Keys.MISSING;
    into[index + 1] = at < end ? code[at + Checks.length(code[at])] : Keys.LAST;
  }

  private static int judgeDisc(long header, long[] code, int from, Probe probe) {
    int at = endOfChecks(header, from);
    return (header & HAS_DISC) == 0 ? 1 : Disc.judge(code, at, probe.vectorAt(code[at]));
  }

  private static boolean mayHoldWords(long header, long[] code, int from, Probe probe) {
    if ((header & HAS_TRIGRAMS) == 0) {
      return true;
    }
    int at = from + length(header) - Trigrams.LONGS;
    return Trigrams.areAllIn(code[at + 1], probe.trigramsAt((int) code[at]));
  }

  /** Tells whether the entry may also lie elsewhere in the tree. */
  static boolean isCopied(long header) {
    return (header & COPIED) != 0;
  }

  /**
   * Tells whether an event passes the checks that start at an index, and is new to the entry's
   * group.
   */
  static boolean passes(long header, long[] code, int from, Probe probe) {
    long[] keys = probe.keys;
    for (int at = from, to = endOfChecks(header, from); at < to; ) {
      long check = code[at++];
      long key = keys[Checks.keyAt(check)];
      int end = at + Checks.length(check);
      if (!holds(code, at, end, key)
          && (key > Keys.UNREAD || !holdsOnceRead(code, at, end, probe))) {
        return false;
      }
      at = end;
    }
    return judgeDisc(header, code, from, probe) >= 0
        && !probe.hits.has(group(header))
        && mayHoldWords(header, code, from, probe);
  }

  /** Tells whether a key that has been read fails one of the checks that start at an index. */
  static boolean fails(long header, long[] code, int from, long[] keys) {
    for (int at = from, to = endOfChecks(header, from); at < to; ) {
      long check = code[at++];
      long key = keys[Checks.keyAt(check)];
      int end = at + Checks.length(check);
      if (!holds(code, at, end, key)) {
        return key > Keys.UNREAD;
      }
      at = end;
    }
    return false;
  }

  private static boolean holds(long[] code, int from, int to, long key) {
    int range = from;
    while (range + 2 < to && key > code[range + 1]) {
      range += 2;
    }
    return !isOutside(key, code[range], code[range + 1]);
  }

  /**
   * Tests both ends with one unsigned comparison. Most keys are outside the range, but a processor
   * cannot predict on which side, so two comparisons would often be mispredicted.
   */
  private static boolean isOutside(long key, long low, long high) {
    return key - low + Long.MIN_VALUE > high - low + Long.MIN_VALUE || low > high;
  }

  /** Tries the ranges of a check whose column is not yet read, or has several values. */
  private static boolean holdsOnceRead(long[] code, int from, int to, Probe probe) {
    int keyAt = Checks.keyAt(code[from - 1]);
    long key = probe.key(keyAt);
    for (int at = from; key == Keys.SEVERAL && at < to; at += 2) {
      if (probe.hasKeyIn(keyAt, code[at], code[at + 1])) {
        return true;
      }
    }
    return holds(code, from, to, key);
  }

  /**
   * Tells whether an entry whose checks have passed is sure to match. It is not if a check was
   * inexact, if two clues may have been met by different elements of a list, or if no tuple may
   * lack a value.
   */
  static boolean isSure(long header, long[] code, int from, Probe probe) {
    if ((header & INEXACT) != 0 || judgeDisc(header, code, from, probe) == 0) {
      return false;
    } else if (!probe.listed) {
      return true;
    }
    int picks = probe.picks;
    for (int at = from; at < endOfChecks(header, from); at += 1 + Checks.length(code[at])) {
      picks += probe.isPicked(Checks.keyAt(code[at])) ? 1 : 0;
    }
    return picks <= 1 && (header & ACCEPTS_MISSING) == 0;
  }

  /** Tells whether the checks leave it possible that the entry is an answer to a search. */
  static boolean admits(long header, long[] code, int from, Query query) {
    for (int at = from, end; at < endOfChecks(header, from); at = end) {
      end = at + 1 + Checks.length(code[at]);
      if (!query.admitsCheck(Checks.keyAt(code[at]), code[at + 1], code[end - 1])) {
        return false;
      }
    }
    return true;
  }
}
