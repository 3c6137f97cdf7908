package io.canopy.routing.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stretches of a spelling that can be copied from the sources, in one greedy pass.
 *
 * <p>Most edits are small, so after a copy it first tries to go on a few bytes later in both the
 * spelling and the sources. Only if that finds no long match does it ask an index of all the
 * sources, which finds a conjunction that has moved from one merger to another. Each place gets a
 * bounded number of tries, and the search goes on after the best match, so the time is linear. No
 * filter is ever compared with each of the others.
 */
final class CopyFinder {
  /** How many bytes may have been inserted, and how many dropped, in an edit that is small. */
  private static final int NEAR = 8;

  /** A copy this long is taken without asking the index for a better one. */
  private static final int LONG_ENOUGH = 64;

  /**
   * How many bytes of earlier copies a new one may replace, when it matches there too. Those were
   * short chance matches, and one copy is cheaper than several.
   */
  private static final int TAKEOVER = 256;

  /** What a copy costs: its own step, and that of the insertion which it interrupts. */
  private static final int STEPS = 2;

  /** A step that moves the cursor less far than this takes at most two bytes. */
  private static final int TWO_BYTE_SEEK = 1024;

  /**
   * The {@code length} bytes at {@code at} in the spelling equal those at {@code from} in the
   * sources.
   */
  record Copy(int at, int from, int length) {
    int end() {
      return at + length;
    }
  }

  private final Sources sources;
  private @Nullable Places index;

  CopyFinder(Sources sources) {
    this.sources = sources;
  }

  /** Returns copies in the order of the spelling, which do not overlap in it. */
  List<Copy> find(byte[] spelling, int cursor) {
    return sources.bytes.length == 0 ? List.of() : new Search(spelling, cursor).run();
  }

  private final class Search {
    private final byte[] spelling;
    private final List<Copy> copies = new ArrayList<>();
    private int cursor;
    private @Nullable Copy best;
    private int bestGain;

    Search(byte[] spelling, int cursor) {
      this.spelling = spelling;
      this.cursor = cursor;
    }

    List<Copy> run() {
      int covered = 0;
      for (int at = 0; at < spelling.length; ) {
        Copy copy = bestAt(at, at == covered);
        if (copy == null) {
          at++;
        } else {
          add(copy, covered);
          cursor = copy.from + copy.length;
          covered = copy.end();
          at = covered;
        }
      }
      return copies;
    }

    private @Nullable Copy bestAt(int at, boolean followsACopy) {
      best = null;
      bestGain = 0;
      int near = followsACopy ? NEAR : 0;
      for (int inserted = 0; inserted <= near; inserted++) {
        for (int dropped = 0; dropped <= near; dropped++) {
          consider(at + inserted, cursor + dropped, inserted);
        }
      }
      consider(at, sources.endOf(cursor) - (spelling.length - at), 0); // The ends may be equal.
      if (best == null || (best.length < LONG_ENOUGH && best.end() < spelling.length)) {
        if (index == null) {
          index = new Places(sources.bytes);
        }
        index.forEachLike(spelling, at, from -> consider(at, from, 0));
      }
      return best;
    }

    private void consider(int at, int from, int skipped) {
      byte[] source = sources.bytes;
      if (at >= spelling.length || from < 0 || from >= source.length) {
        return;
      }
      int length = Arrays.mismatch(spelling, at, spelling.length, source, from, source.length);
      length = length < 0 ? spelling.length - at : length;
      int gain = length - skipped - seekCost(from) - (at + length == spelling.length ? 0 : STEPS);
      if (gain > bestGain) {
        best = new Copy(at, from, length);
        bestGain = gain;
      }
    }

    /**
     * Returns the bytes of a step that moves the cursor. Those of a long move count twice, because
     * the next copy will probably have to move back.
     */
    private int seekCost(int from) {
      int distance = Math.abs(from - cursor);
      return distance == 0 ? 0 : distance < NEAR ? 1 : distance < TWO_BYTE_SEEK ? 2 * 2 : 2 * 3;
    }

    /** Adds a copy, grown backwards as far as it matches, and cuts back those that it overlaps. */
    private void add(Copy copy, int covered) {
      int most = Math.min(copy.from, copy.at - Math.max(0, covered - TAKEOVER));
      int back = 0;
      while (back < most && spelling[copy.at - back - 1] == sources.bytes[copy.from - back - 1]) {
        back++;
      }
      int start = copy.at - back;
      while (!copies.isEmpty() && copies.get(copies.size() - 1).end() > start) {
        Copy last = copies.remove(copies.size() - 1);
        if (start - last.at > STEPS) {
          copies.add(new Copy(last.at, last.from, start - last.at));
        }
      }
      copies.add(new Copy(start, copy.from - back, copy.length + back));
    }
  }
}
