package io.canopy.routing.traffic;

import com.google.common.primitives.Doubles;
import io.canopy.filter.event.Name;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;

/**
 * How two attributes go together: a latitude with a longitude, a price with its symbol, a column
 * with its tenant. It gives the <i>lift</i> of two sides, which is how many times more events meet
 * both than would by chance.
 *
 * <p>Each witness that has both is smeared over a small rectangle, and the lift counts the parts of
 * those that lie within the sides. That count is mixed with chance. The size of the rectangles and
 * the mixture are those that best predict a witness from the others, so attributes that have
 * nothing to do with each other get no lift from the accidents of a sample.
 */
final class Dependence {
  /** The half widths that are tried for a rectangle, in witnesses. */
  private static final int[] REACHES = {0, 8, 24, 72, 216, 648};

  /** The weights that are tried for the witnesses, against chance. */
  private static final double[] TRUSTS = {0.3, 0.6, 0.8, 0.95};

  /**
   * Filters and learnt events predict each other better than they do the traffic, so they count
   * less and further.
   */
  private static final double TRUST_IF_UNFAIR = 0.8;

  private static final int REACH_IF_UNFAIR = 2;

  /** Neighbouring witnesses that the quick test looks at, and witnesses that a trial predicts. */
  private static final int QUICKLY_TESTED = 384;

  private static final int PREDICTED = 128;

  /** A dependence must make the witnesses this much more likely, in nats, or it may be chance. */
  private static final double CLEAR_GAIN = 6;

  /** Of the witnesses near one span, about so many are looked at. */
  private static final int MOST_COUNTED = 192;

  /** A table is kept for the denser axis too, unless it has this many times the witnesses. */
  private static final int LOPSIDED = 4;

  /** Ranks are marked in blocks of two to this power, to pass over most witnesses quickly. */
  private static final int BLOCK_BITS = 4;

  private static final int[] NO_RANKS = {};

  /** The axis that this was worked out with, as its {@link Axis#serial}. */
  private final long partner;

  private final Name partnerName;

  /** The {@link Witnesses#arrivals} at which the witnesses will have doubled, or all be others. */
  private final long expiry;

  /** The lift of having both attributes at all. */
  private final double together;

  /** For each rank on one axis, the witness's rank on the other, or -1. */
  private int[] onDense = NO_RANKS;

  private int[] onSparse = NO_RANKS;
  private int shared;
  private int reach;
  private double trust;
  private double gain;

  /**
   * Works out the dependence of two axes, of which the first has no more witnesses.
   *
   * @param mayKeepTables whether there is memory for a dependence between values
   */
  Dependence(Axis sparse, Axis dense, Witnesses evidence, boolean mayKeepTables) {
    partner = dense.serial;
    partnerName = dense.name;
    expiry = evidence.arrivals() + evidence.size();
    int stride = Math.max(1, sparse.size() / QUICKLY_TESTED);
    int tested = 0;
    int found = 0;
    for (int rank = 0; rank < sparse.size(); rank += stride) {
      tested++;
      found += sparse.rankOn(dense, rank) >= 0 ? 1 : 0;
    }
    double expected = tested * Math.min(1, dense.presence());
    together =
        tested > 0 && surprise(found, expected, tested) > CLEAR_GAIN
            ? (found + 1) / (expected + 1)
            : 1;
    if (mayKeepTables
        && found > 1
        && (runsTogether(sparse, dense) || runsTogether(dense, sparse))) {
      learn(sparse, dense);
    }
  }

  /** Returns how unlikely, in nats, so many successes are where so many were expected. */
  private static double surprise(double seen, double expected, double trials) {
    double rate = Doubles.constrainToRange(expected / trials, 0.25 / trials, 1 - 0.25 / trials);
    return (seen == 0 ? 0 : seen * Math.log(seen / trials / rate))
        + (seen == trials ? 0 : (trials - seen) * Math.log((1 - seen / trials) / (1 - rate)));
  }

  /** Tells whether neighbours on one axis lie nearer on the other than chance would have them. */
  private static boolean runsTogether(Axis along, Axis across) {
    int[] near = new int[REACHES.length];
    double[] expected = new double[REACHES.length];
    int pairs = 0;
    int stride = Math.max(1, along.size() / QUICKLY_TESTED);
    for (int rank = 1; rank < along.size(); rank += stride) {
      int a = along.rankOn(across, rank - 1);
      int b = a < 0 ? -1 : along.rankOn(across, rank);
      pairs += b < 0 ? 0 : 1;
      for (int i = 0; b >= 0 && i < (across.isSmooth() ? REACHES.length : 1); i++) {
        double margin = margin(across, REACHES[i]);
        near[i] += Math.abs(across.starts[a] - across.starts[b]) <= margin ? 1 : 0;
        expected[i] += (across.ends[a] - across.starts[a] + 2 * margin) / across.presence();
      }
    }
    for (int i = 0; i < REACHES.length; i++) {
      if (near[i] > expected[i] && surprise(near[i], expected[i], pairs) > CLEAR_GAIN) {
        return true;
      }
    }
    return false;
  }

  /** Returns how far a rectangle goes past its witness's own stretch. */
  private static double margin(Axis axis, int reach) {
    return axis.isSmooth() ? reach * axis.presence() / axis.size() : 0;
  }

  private void learn(Axis sparse, Axis dense) {
    onDense = new int[sparse.size()];
    Arrays.setAll(onDense, rank -> sparse.rankOn(dense, rank));
    shared = (int) Arrays.stream(onDense).filter(rank -> rank >= 0).count();
    double best = CLEAR_GAIN;
    for (int tried : REACHES) {
      if (tried == 0 || ((sparse.isSmooth() || dense.isSmooth()) && 4 * tried < dense.size())) {
        double[] lifts = predictions(sparse, dense, tried);
        for (double weight : TRUSTS) {
          double sum = Arrays.stream(lifts).map(lift -> Math.log(1 + weight * (lift - 1))).sum();
          if (sum > best) {
            best = sum;
            gain = sum / lifts.length;
            reach = tried;
            trust = weight;
          }
        }
      }
    }
    if (!sparse.fair) {
      trust = Math.min(trust, TRUST_IF_UNFAIR);
      reach *= REACH_IF_UNFAIR;
    }
    if (gain == 0) {
      onDense = NO_RANKS;
    } else if (dense.size() <= LOPSIDED * sparse.size()) {
      onSparse = new int[dense.size()];
      Arrays.setAll(onSparse, rank -> dense.rankOn(sparse, rank));
    }
  }

  /** Returns the lift that the other witnesses give at some of them. */
  private double[] predictions(Axis sparse, Axis dense, int tried) {
    DoubleArrayList lifts = new DoubleArrayList();
    double along = margin(sparse, tried);
    double across = margin(dense, tried);
    int stride = Math.max(1, shared / PREDICTED);
    for (int rank = 0; rank < onDense.length; rank += stride) {
      int other = onDense[rank];
      if (other >= 0) {
        int from = firstPast(sparse.ends, sparse.starts[rank] - along);
        int to = firstPast(sparse.starts, sparse.starts[rank] + along);
        int step = 1 + (to - from) / MOST_COUNTED;
        int near = 0;
        for (int i = from; i < to; i += step) {
          if (i != rank
              && onDense[i] >= 0
              && Math.abs(dense.starts[onDense[i]] - dense.starts[other]) <= across) {
            near += step;
          }
        }
        double area =
            extent(sparse, rank, along)
                / sparse.presence()
                * extent(dense, other, across)
                / dense.presence();
        lifts.add(near / (area * shared));
      }
    }
    return lifts.toDoubleArray();
  }

  private static double extent(Axis axis, int rank, double margin) {
    return axis.ends[rank] - axis.starts[rank] + 2 * margin;
  }

  /** Returns the first rank whose position is greater than the given one. */
  private static int firstPast(float[] positions, double position) {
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

  /**
   * Tells whether it still holds. Most pairs need no tables of ranks, and so outlast their axes.
   */
  boolean holdsFor(Axis dense, Witnesses evidence) {
    return keepsTables()
        ? partner == dense.serial
        : evidence.arrivals() <= expiry && partnerName.equals(dense.name);
  }

  boolean keepsTables() {
    return gain > 0;
  }

  /** Returns what one attribute tells of the other, in nats: zero if they are independent. */
  double strength() {
    return gain + Math.abs(Math.log(together));
  }

  /**
   * Returns the lift of two sides.
   *
   * @param witnessed whether to count only what witnesses show, and leave nothing to chance
   */
  double lift(Side sparse, Side dense, boolean witnessed) {
    if (sparse.spans[0] < 0 || dense.spans[0] < 0) {
      return 1; // No witness shows what goes with an attribute's absence.
    } else if (gain == 0) {
      return together;
    }
    double seenSparse = Spans.overlap(sparse.spans, 0, 1);
    double seenDense = Spans.overlap(dense.spans, 0, 1);
    if (seenSparse == 0 || seenDense == 0) {
      return witnessed ? 0 : together;
    }
    int[] nearSparse = windows(sparse);
    int[] nearDense = windows(dense);
    double count =
        onSparse.length > 0 && work(nearDense) < work(nearSparse)
            ? count(dense, nearDense, onSparse, sparse, nearSparse)
            : count(sparse, nearSparse, onDense, dense, nearDense);
    double joint = count / shared * sparse.axis.presence() * dense.axis.presence();
    double chance = sparse.width * dense.width;
    double mixed = 1 + trust * (joint - seenSparse * seenDense) / chance;
    return together * (witnessed ? Math.min(mixed, joint / chance) : mixed);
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
    // For each block of ranks, one more than the number of the first span that it reaches into.
    char[] marked = new char[(across.axis.size() >> BLOCK_BITS) + 1];
    for (int i = windowsAcross.length - 2; i >= 0; i -= 2) {
      if (windowsAcross[i] < windowsAcross[i + 1]) {
        Arrays.fill(
            marked,
            windowsAcross[i] >> BLOCK_BITS,
            (windowsAcross[i + 1] >> BLOCK_BITS) + 1,
            (char) Math.min(Character.MAX_VALUE, 1 + i / 2));
      }
    }
    double marginAlong = margin(along.axis, reach);
    double marginAcross = margin(across.axis, reach);
    double sum = 0;
    for (int i = 0; i < windows.length; i += 2) {
      // A step that is a power of two looks at the same witnesses for a span and one a bit wider.
      int step = Math.max(1, Integer.highestOneBit((windows[i + 1] - windows[i]) / MOST_COUNTED));
      for (int rank = (windows[i] + step - 1) & -step; rank < windows[i + 1]; rank += step) {
        int other = ranksAcross[rank];
        int first = other < 0 ? 0 : marked[other >> BLOCK_BITS];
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
    return sum;
  }
}
