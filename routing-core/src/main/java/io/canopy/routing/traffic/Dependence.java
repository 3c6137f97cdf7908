package io.canopy.routing.traffic;

import com.google.common.primitives.Doubles;
import io.canopy.filter.event.Name;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How two attributes go together: a latitude with a longitude, a price with its symbol, a column
 * with its tenant. It gives the <i>lift</i> of two sides, which is how many times more events meet
 * both than would by chance.
 *
 * <p>Each witness that has both is smeared over one of the {@link Rectangles}, and the lift counts
 * the parts of those that lie within the sides. That count is mixed with chance. The size of the
 * rectangles and the mixture are those that best predict a witness from the others, so attributes
 * that have nothing to do with each other get no lift from the accidents of a sample.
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

  /** The axis that this was worked out with, as its {@link Axis#serial}. */
  private final long partner;

  private final Name partnerName;

  /** The {@link Witnesses#arrivals} at which the witnesses will have doubled, or all be others. */
  private final long expiry;

  /** The lift of having both attributes at all. */
  private final double together;

  /** Null unless the values go together. */
  private @Nullable Rectangles rectangles;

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
        double margin = Rectangles.margin(across, REACHES[i]);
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

  private void learn(Axis sparse, Axis dense) {
    int[] onDense = Rectangles.ranks(sparse, dense);
    int reach = 0;
    double best = CLEAR_GAIN;
    for (int tried : REACHES) {
      if (tried == 0 || ((sparse.isSmooth() || dense.isSmooth()) && 4 * tried < dense.size())) {
        double[] lifts = predictions(sparse, dense, onDense, tried);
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
    rectangles = gain > 0 ? new Rectangles(sparse, dense, onDense, reach) : null;
  }

  /** Returns the lift that the other witnesses give at some of them. */
  private static double[] predictions(Axis sparse, Axis dense, int[] onDense, int tried) {
    int shared = Rectangles.held(onDense);
    DoubleArrayList lifts = new DoubleArrayList();
    double along = Rectangles.margin(sparse, tried);
    double across = Rectangles.margin(dense, tried);
    int stride = Math.max(1, shared / PREDICTED);
    for (int rank = 0; rank < onDense.length; rank += stride) {
      int other = onDense[rank];
      if (other >= 0) {
        int from = Rectangles.firstPast(sparse.ends, sparse.starts[rank] - along);
        int to = Rectangles.firstPast(sparse.starts, sparse.starts[rank] + along);
        int step = 1 + (to - from) / Rectangles.MOST_COUNTED;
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

  /**
   * Tells whether it still holds. Most pairs need no tables of ranks, and so outlast their axes.
   */
  boolean holdsFor(Axis dense, Witnesses evidence) {
    return keepsTables()
        ? partner == dense.serial
        : evidence.arrivals() <= expiry && partnerName.equals(dense.name);
  }

  boolean keepsTables() {
    return rectangles != null;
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
    } else if (rectangles == null) {
      return together;
    }
    double seenSparse = Spans.overlap(sparse.spans, 0, 1);
    double seenDense = Spans.overlap(dense.spans, 0, 1);
    if (seenSparse == 0 || seenDense == 0) {
      return witnessed ? 0 : together;
    }
    double joint =
        rectangles.shareWithin(sparse, dense) * sparse.axis.presence() * dense.axis.presence();
    double chance = sparse.width * dense.width;
    double mixed = 1 + trust * (joint - seenSparse * seenDense) / chance;
    return together * (witnessed ? Math.min(mixed, joint / chance) : mixed);
  }
}
