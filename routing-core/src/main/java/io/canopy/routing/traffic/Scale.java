package io.canopy.routing.traffic;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Line;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays the values of one line out from 0 upwards, each stretch as wide as the number of witnesses
 * that it is worth. No stretch is empty, so a gap in the evidence is never free. For one thread.
 */
final class Scale {
  /** What a value, or a stretch, that no witness has is worth. */
  static final double UNSEEN = 0.2;

  /** Where values rarely repeat, the line is taken as even over a run of this many witnesses. */
  private static final int RUN = 64;

  /** The most that a value gives of its count to those that were not seen. */
  private static final double GREATEST_DISCOUNT = 0.75;

  static final Scale EMPTY = new Scale(Line.PRESENCE, List.of(), new int[0], 0);

  private final Line line;
  private final Cut[] knots;
  private final double[] positions;
  private final boolean repeats;

  /** The start and end of each place that it was made from, and for texts, which place each is. */
  private final double[] stretches;

  private final Object2IntOpenHashMap<Object> indexes;

  /** A search among texts is slow, and a merger that is made again asks for the same cuts again. */
  private final @Nullable Cut[] recentCuts;

  private final double[] recentPositions;

  /**
   * Makes the scale of distinct places in ascending order.
   *
   * @param counts how many witnesses each has
   * @param even the share of events that is taken to be spread evenly over the line's length
   */
  Scale(Line line, List<Object> places, int[] counts, double even) {
    this.line = line;
    int witnesses = Arrays.stream(counts).sum();
    repeats = 2 * counts.length <= witnesses;
    int[] knotBelow = new int[counts.length];
    BitSet owning = new BitSet();
    boolean discrete = repeats || !hasDistances(line);
    double discount = discrete ? discount(counts) : 0;
    List<Cut> cuts = new ArrayList<>(List.of(Cut.FIRST));
    DoubleArrayList weights = new DoubleArrayList();
    double pending = UNSEEN;
    for (int at = 0; at < counts.length; at++) {
      int count = counts[at];
      boolean own = line != Line.NETWORK && (discrete || 2 * count >= RUN);
      double around = own ? Math.max(discount, UNSEEN / RUN) : count;
      pending += around / 2;
      if (own || at == 0 || at == counts.length - 1 || pending >= RUN) {
        addKnot(Cut.below(line, places.get(at)), pending, cuts, weights);
        pending = 0;
      }
      knotBelow[at] = cuts.size() - 1;
      if (own) {
        owning.set(at);
        addKnot(Cut.above(line, places.get(at)), count - discount, cuts, weights);
      }
      pending += around / 2;
    }
    addKnot(Cut.LAST, pending + UNSEEN, cuts, weights);
    knots = cuts.toArray(new Cut[0]);
    positions = new double[knots.length];
    recentCuts = new Cut[line.readsAllText() ? 4 * Integer.highestOneBit(knots.length) : 0];
    recentPositions = new double[recentCuts.length];
    double length = innerLength();
    for (int i = 1; i < knots.length; i++) {
      double weight = weights.getDouble(i - 1);
      if (length > 0 && i > 1 && i < knots.length - 1) {
        double part = (knots[i].distance() - knots[i - 1].distance()) / length;
        weight += even * (witnesses * part - weight);
      }
      positions[i] = positions[i - 1] + weight;
    }
    stretches = new double[2 * counts.length];
    indexes = new Object2IntOpenHashMap<>(line.readsAllText() ? counts.length : 0);
    indexes.defaultReturnValue(-1);
    for (int at = 0; at < counts.length; at++) {
      int below = Math.min(knotBelow[at], knots.length - 2);
      stretches[2 * at] =
          owning.get(at)
              ? positions[below]
              : between(new Cut(places.get(at), Cut.Side.BELOW), below + 1);
      stretches[2 * at + 1] = owning.get(at) ? positions[below + 1] : stretches[2 * at];
      if (line.readsAllText()) {
        indexes.put(places.get(at), at);
      }
    }
  }

  /** The more values were seen only once, the more were missed (absolute discounting). */
  private static double discount(int[] counts) {
    double once = Arrays.stream(counts).filter(count -> count == 1).count();
    double twice = Arrays.stream(counts).filter(count -> count == 2).count();
    return Math.min(GREATEST_DISCOUNT, once / (once + 2 * (twice + 1)));
  }

  private static void addKnot(
      Cut cut, double weightBefore, List<Cut> cuts, DoubleArrayList weights) {
    if (!cut.equals(cuts.get(cuts.size() - 1))) {
      cuts.add(cut);
      weights.add(weightBefore);
    }
  }

  static boolean hasDistances(Line line) {
    return line == Line.NUMBER || line == Line.TIME || line == Line.NETWORK;
  }

  private double innerLength() {
    double length =
        hasDistances(line) && knots.length > 3
            ? knots[knots.length - 2].distance() - knots[1].distance()
            : 0;
    return Double.isFinite(length) ? length : 0;
  }

  /**
   * Tells whether values that are close are taken to behave alike, as the names of things do not.
   */
  boolean isSmooth() {
    return hasDistances(line) || !repeats;
  }

  double length() {
    return positions[positions.length - 1];
  }

  double position(Cut cut) {
    if (recentCuts.length == 0) {
      return search(cut);
    }
    int slot = HashCommon.mix(cut.hashCode()) & (recentCuts.length - 1);
    if (!cut.equals(recentCuts[slot])) {
      recentCuts[slot] = cut;
      recentPositions[slot] = search(cut);
    }
    return recentPositions[slot];
  }

  private double search(Cut cut) {
    int found = Arrays.binarySearch(knots, cut, (a, b) -> Cut.compare(line, a, b));
    return found >= 0 ? positions[found] : between(cut, -found - 1);
  }

  /** Returns which of the places a text is, or -1. */
  int indexOf(Object text) {
    return indexes.getInt(text);
  }

  double start(int place) {
    return stretches[2 * place];
  }

  double end(int place) {
    return stretches[2 * place + 1];
  }

  private double between(Cut cut, int next) {
    double part = hasDistances(line) ? partOfGap(cut, knots[next - 1], knots[next]) : 0.5;
    return positions[next - 1]
        + (Double.isNaN(part) ? 0.5 : part) * (positions[next] - positions[next - 1]);
  }

  /** Past the outermost knots, events thin out with distance. */
  private double partOfGap(Cut cut, Cut before, Cut after) {
    if (!before.isEnd() && !after.isEnd()) {
      return (cut.distance() - before.distance()) / (after.distance() - before.distance());
    }
    Cut edge = before.isEnd() ? after : before;
    double beyond = cut.distance() - (edge.isEnd() ? 0 : edge.distance());
    double outwards = beyond / (Math.abs(beyond) + (innerLength() > 0 ? innerLength() / 4 : 1));
    return edge.isEnd() ? (1 + outwards) / 2 : before.isEnd() ? 1 + outwards : outwards;
  }
}
