package io.canopy.routing.traffic;

import java.util.Arrays;

/** The witnesses that lie on two axes, each smeared over a small rectangle. For one thread. */
final class Rectangles {
  /** Of the witnesses near one span, about so many are looked at. */
  static final int MOST_COUNTED = 192;

  /** A table is kept for the denser axis too, unless it has this many times the witnesses. */
  private static final int LOPSIDED = 4;

  /** Ranks are marked in blocks of two to this power, to pass over most witnesses quickly. */
  private static final int BLOCK_BITS = 4;

  private static final int[] NO_RANKS = {};

  /** For each rank on one axis, the witness's rank on the other, or -1. */
  private final int[] onDense;

  private final int[] onSparse;
  private final int count;

  /** Half the width of a rectangle, in witnesses. */
  private final int reach;

  /**
   * During a count, for each block of ranks, one more than the number of the first span that it
   * reaches into. Otherwise all zero.
   */
  private final char[] marked;

  /** Takes two axes, and the {@link #ranks} of the first on the second. */
  Rectangles(Axis sparse, Axis dense, int[] onDense, int reach) {
    this.onDense = onDense;
    this.onSparse = dense.size() <= LOPSIDED * sparse.size() ? ranks(dense, sparse) : NO_RANKS;
    this.count = held(onDense);
    this.reach = reach;
    this.marked = new char[(dense.size() >> BLOCK_BITS) + 1];
  }

  /** Returns, for each rank on one axis, the witness's rank on another, or -1. */
  static int[] ranks(Axis from, Axis on) {
    int[] ranks = new int[from.size()];
    Arrays.setAll(ranks, rank -> from.rankOn(on, rank));
    return ranks;
  }

  /** Returns how many witnesses lie on the other axis too. */
  static int held(int[] ranks) {
    return (int) Arrays.stream(ranks).filter(rank -> rank >= 0).count();
  }

  /** Returns how far a rectangle goes past its witness's own stretch. */
  static double margin(Axis axis, int reach) {
    return axis.isSmooth() ? reach * axis.presence() / axis.size() : 0;
  }

  /** Returns the first rank whose position is greater than the given one. */
  static int firstPast(float[] positions, double position) {
    // Positions are nearly in proportion to ranks, so the search starts from a narrow guess.
    int last = positions.length - 1;
    int guess = (int) Math.max(0, Math.min(last, position / positions[last] * last));
    int low = guess;
    int high = guess + 1;
    for (int step = 16; low > 0 && positions[low] > position; step *= 4) {
      high = low;
      low = Math.max(0, low - step);
    }
    for (int step = 16; high <= last && positions[high] <= position; step *= 4) {
      low = high;
      high = Math.min(last + 1, high + step);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (positions[middle] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the part of all rectangles that lies within both sides. */
  double shareWithin(Side sparse, Side dense) {
    int[] nearSparse = windows(sparse);
    int[] nearDense = windows(dense);
    return (onSparse.length > 0 && work(nearDense) < work(nearSparse)
            ? count(dense, nearDense, onSparse, sparse, nearSparse)
            : count(sparse, nearSparse, onDense, dense, nearDense))
        / count;
  }

  /** Returns, for each span, the ranks from which and up to which rectangles reach into it. */
  private int[] windows(Side side) {
    double margin = margin(side.axis, reach);
    int[] ranks = new int[side.spans.length];
    for (int i = 0; i < ranks.length; i += 2) {
      ranks[i] = firstPast(side.axis.ends, side.spans[i] - margin);
      ranks[i + 1] = firstPast(side.axis.starts, side.spans[i + 1] + margin);
    }
    return ranks;
  }

  private static int work(int[] windows) {
    int work = 0;
    for (int i = 0; i < windows.length; i += 2) {
      work +=
          Math.min(MOST_COUNTED, windows[i + 1] - windows[i])
              + (windows[i + 1] - windows[i]) / LOPSIDED;
    }
    return work;
  }

  /** Adds up the parts of rectangles that lie within both sides. */
  private double count(
      Side along, int[] windows, int[] ranksAcross, Side across, int[] windowsAcross) {
    boolean marks = windowsAcross.length > 2;
    if (marks) {
      mark(windowsAcross, true);
    }
    int least = windowsAcross[0];
    int range = Math.max(0, windowsAcross[windowsAcross.length - 1] - least);
    double marginAlong = margin(along.axis, reach);
    double marginAcross = margin(across.axis, reach);
    double sum = 0;
    for (int i = 0; i < windows.length; i += 2) {
      // A step that is a power of two looks at the same witnesses for a span and one a bit wider.
      int step = Math.max(1, Integer.highestOneBit((windows[i + 1] - windows[i]) / MOST_COUNTED));
      for (int rank = (windows[i] + step - 1) & -step; rank < windows[i + 1]; rank += step) {
        int other = ranksAcross[rank];
        boolean near = Integer.compareUnsigned(other - least, range) < 0;
        int first = !near ? 0 : marks ? marked[other >> BLOCK_BITS] : 1;
        if (first > 0) {
          double start = along.axis.starts[rank] - marginAlong;
          double end = along.axis.ends[rank] + marginAlong;
          double low = across.axis.starts[other] - marginAcross;
          double high = across.axis.ends[other] + marginAcross;
          double inside =
              Spans.common(along.spans[i], along.spans[i + 1], start, end)
                  * Spans.overlapFrom(first - 1, across.spans, low, high);
          sum += step * inside / ((end - start) * (high - low));
        }
      }
    }
    if (marks) {
      mark(windowsAcross, false);
    }
    return sum;
  }

  /** Sets or clears the marks of the blocks that some windows reach into. */
  private void mark(int[] windows, boolean sets) {
    for (int i = windows.length - 2; i >= 0; i -= 2) {
      if (windows[i] < windows[i + 1]) {
        Arrays.fill(
            marked,
            windows[i] >> BLOCK_BITS,
            (windows[i + 1] >> BLOCK_BITS) + 1,
            sets ? (char) Math.min(Character.MAX_VALUE, 1 + i / 2) : 0);
      }
    }
  }
}
