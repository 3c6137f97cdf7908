package io.canopy.routing.index;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the partitions of a node. It has seen no events, so it assumes that they will have the
 * values that the entries ask for. For each possible split it estimates what share of the entries
 * such an event would still reach, and prefers splits that take many entries and leave a small
 * share.
 */
final class Planner {
  /** Splits are judged on at most this many entries, which bounds the time to choose one. */
  private static final int SAMPLE = 192;

  /** A partition for fewer entries costs a match more than scanning them. */
  private static final int FEWEST_ENTRIES = 4;

  /** Bounds the cost of a change, which looks through a node's partitions one by one. */
  private static final int MOST_PARTITIONS = 1024;

  /** Every split is credited with pruning a little, since an event may lack its attribute. */
  private static final double MOST_REACHED = 0.95;

  /**
   * A text equals one value but holds many substrings, so it is taken to reach this many times as
   * many children of a split by substrings.
   */
  private static final int PLACES_IN_A_TEXT = 8;

  /**
   * The exponent of pruning in a score. An entry stays in the first partition that takes it, so a
   * split that prunes well should go before one that only takes many entries.
   */
  private static final double PRUNING_WEIGHT = 2;

  /**
   * Added to the entries that share a value, since a sample with no repeats does not prove that
   * there are none.
   */
  private static final double UNSEEN_SHARING = 0.5;

  private Planner() {}

  /** Adds partitions for items to a list, and returns the items left over, which fit a leaf. */
  static List<Item> partition(List<Item> items, Path path, List<Partition> partitions) {
    List<Item> rest = items;
    while (rest.size() > TreeNode.LEAF_SIZE / 2 && partitions.size() < MOST_PARTITIONS) {
      Split split = best(rest, path);
      if (split == null) {
        break;
      }
      List<Item> taken = new ArrayList<>();
      List<Item> left = new ArrayList<>();
      for (Item item : rest) {
        (split.find(item) >= 0 ? taken : left).add(item);
      }
      partitions.add(build(split, taken, path));
      rest = left;
    }
    if (rest.size() <= TreeNode.LEAF_SIZE) {
      return rest;
    }
    partitions.add(Spread.build(rest, path));
    return List.of();
  }

  private static Partition build(Split split, List<Item> items, Path path) {
    return switch (split.kind()) {
      case VALUE -> ValuePartition.build(split, items, path);
      case PREFIX, SUBSTRING -> TextPartition.build(split, items, path);
      case BOUNDED, FROM, UP_TO, UNBOUNDED -> RangePartition.build(split, items, path);
    };
  }

  private static @Nullable Split best(List<Item> items, Path path) {
    double stride = Math.max(1, items.size() / (double) SAMPLE);
    Map<Split, List<ColumnClause>> candidates = new LinkedHashMap<>();
    for (int taken = 0; taken < Math.min(SAMPLE, items.size()); taken++) {
      // The jitter keeps a stride from falling in step with filters that come in a fixed rotation.
      Item item =
          items.get((int) (taken * stride) + Math.floorMod(HashCommon.mix(taken), (int) stride));
      for (int i = 0; i < item.usable(); i++) {
        ColumnClause clause = item.clauses().get(i);
        for (Split.Kind kind : Split.kindsOf(item, i)) {
          Split split = new Split(clause.column(), kind);
          if (split.find(item) == i) {
            candidates.computeIfAbsent(split, unused -> new ArrayList<>()).add(clause);
          }
        }
      }
    }
    Split best = null;
    double bestScore = 0;
    for (Map.Entry<Split, List<ColumnClause>> candidate : candidates.entrySet()) {
      double entries = candidate.getValue().size() * stride;
      double score =
          entries < FEWEST_ENTRIES
              ? 0
              : score(candidate.getKey(), candidate.getValue(), entries, path);
      if (score > bestScore) {
        best = candidate.getKey();
        bestScore = score;
      }
    }
    return best;
  }

  private static double score(Split split, List<ColumnClause> sample, double entries, Path path) {
    double reached;
    if (split.kind().isRange()) {
      Hulls hulls = Hulls.of(sample, Hulls.waysFor((int) entries));
      if (hulls.ways() == 1 && path.passes(split)) {
        return 0; // One way only keeps out events that lack the attribute, as was done above.
      }
      reached = hulls.ways() == 1 ? 1 : reaching(sample, hulls);
    } else if (split.kind() == Split.Kind.VALUE) {
      reached = sharing(sample, ValuePartition::valuesOf);
    } else {
      int places = split.kind() == Split.Kind.SUBSTRING ? PLACES_IN_A_TEXT : 1;
      reached = places * sharing(sample, TextPartition::wordsOf);
    }
    double bits = -Math.log(Math.min(reached, MOST_REACHED));
    return Math.pow(bits, PRUNING_WEIGHT) * entries;
  }

  /** Estimates the chance that a value or word of one entry is also one of another entry's. */
  private static double sharing(
      List<ColumnClause> sample, Function<ColumnClause, Collection<?>> placesOf) {
    Object2IntOpenHashMap<Object> counts = new Object2IntOpenHashMap<>();
    double pairs = 0;
    double places = 0;
    for (ColumnClause clause : sample) {
      for (Object place : placesOf.apply(clause)) {
        pairs += 2 * counts.addTo(place, 1);
        places++;
      }
    }
    return (pairs / places + UNSEEN_SHARING) / sample.size();
  }

  /**
   * Estimates the share of entries that an event reaches, for events in the middle of each range,
   * or at the one end of an open range.
   */
  private static double reaching(List<ColumnClause> sample, Hulls hulls) {
    int[] sizes = new int[hulls.ways()];
    sample.forEach(clause -> sizes[hulls.wayOf(clause)]++);
    double reached = 0;
    for (ColumnClause clause : sample) {
      long point =
          clause.low() <= Keys.FIRST
              ? clause.high()
              : clause.high() == Keys.LAST
                  ? clause.low()
                  : LongMath.mean(clause.low(), clause.high());
      for (int held = hulls.waysHolding(point); held != 0; held &= held - 1) {
        reached += sizes[Integer.numberOfTrailingZeros(held)];
      }
    }
    return Math.max(reached, 1) / sample.size() / sample.size();
  }
}
