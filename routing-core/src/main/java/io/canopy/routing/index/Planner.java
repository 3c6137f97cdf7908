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
 * Chooses the partitions of a node. With no events to go by, it takes the entries' own values for
 * what events will have, and asks of each split what share of its entries such an event would
 * reach.
 */
final class Planner {
  private static final int SAMPLE = 192;

  /** A partition for fewer entries costs a match more than scanning them. */
  private static final int FEWEST_ENTRIES = 4;

  /** A change looks through a node's partitions one by one. */
  private static final int MOST_PARTITIONS = 1024;

  /** No split is taken to prune nothing: an event may still lack the attribute. */
  private static final double MOST_REACHED = 0.95;

  /** A text has a substring at any of its places, but only one value. */
  private static final int PLACES_IN_A_TEXT = 8;

  /** An entry goes to the first partition that applies, so pruning counts for more than size. */
  private static final double PRUNING_WEIGHT = 2;

  private Planner() {}

  /** Adds partitions for items, and returns those that stay in the leaf, which they fit. */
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
    double reached =
        switch (split.kind()) {
          case VALUE -> sharing(sample, ValuePartition::valuesOf);
          case PREFIX -> sharing(sample, TextPartition::wordsOf);
          case SUBSTRING -> PLACES_IN_A_TEXT * sharing(sample, TextPartition::wordsOf);
          case BOUNDED, FROM, UP_TO, UNBOUNDED ->
              reaching(sample, Hulls.waysFor((int) entries), path.passes(split));
        };
    double bits = -Math.log(Math.min(reached, MOST_REACHED));
    return Double.isNaN(reached) ? 0 : Math.pow(bits, PRUNING_WEIGHT) * entries;
  }

  /** Returns how likely an entry lies under a place that was drawn from another entry. */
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
    return (pairs / places + 0.5) / sample.size();
  }

  /**
   * Returns the share of entries in the hulls that hold the ends of the ranges. A split that
   * divides nothing is of use only once on a path, and is NaN after that.
   */
  private static double reaching(List<ColumnClause> sample, int ways, boolean usedAbove) {
    Hulls hulls = Hulls.of(sample, ways);
    if (hulls.ways() == 1) {
      return usedAbove ? Double.NaN : 1;
    }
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
