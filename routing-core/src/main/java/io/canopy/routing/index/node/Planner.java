package io.canopy.routing.index.node;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.canopy.filter.event.Name;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.ValueClue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the partitions of a node. It takes the split that {@link Pruning} thinks best, and goes
 * on with the entries that are left. Where the best is poor, bitmaps or the attributes' names may
 * do better.
 */
final class Planner {
  /**
   * Bounds the cost of a change and of a match, which look through a node's partitions one by one.
   */
  private static final int MOST_PARTITIONS = 128;

  /** A split is poor if an event still reaches this share of its entries. */
  private static final double POOR = 0.35;

  /** Bitmaps pay for at least so many entries, with at least so many checks each. */
  private static final int FEWEST_IN_BITMAPS = 128;

  private static final int FEWEST_CHECKS = 3;

  /** An attribute is rare if at most one in so many entries needs it. */
  private static final int RARE = 24;

  private Planner() {}

  /** Adds partitions for items to a list, and returns the items left over, which fit a leaf. */
  static List<Item> partition(List<Item> items, Path path, List<Partition> partitions) {
    List<Item> rest = items;
    while (rest.size() > TreeNode.LEAF_SIZE / 2) {
      Pruning.Verdict best = partitions.size() < MOST_PARTITIONS ? Pruning.best(rest, path) : null;
      Split split = best == null ? null : best.split();
      if (best == null || best.reached() >= POOR || RARE * best.entries() < rest.size()) {
        Split byNames = byNames(rest, partitions.size() == MOST_PARTITIONS);
        if (byNames != null && partitions.size() <= MOST_PARTITIONS) {
          split = byNames;
        } else if ((best == null || best.reached() >= POOR) && suitsBitmaps(rest)) {
          if (rest.size() <= BitmapPartition.MOST_ENTRIES) {
            partitions.add(new BitmapPartition(rest));
            return List.of();
          } else if (split instanceof ColumnSplit fine) {
            split = new ColumnSplit(fine.column(), fine.kind(), fine.nth(), true);
          }
        }
      }
      if (split == null) {
        break;
      }
      List<Item> taken = new ArrayList<>();
      List<Item> left = new ArrayList<>();
      for (Item item : rest) {
        (split.find(item) >= 0 ? taken : left).add(item);
      }
      partitions.add(split.build(taken, path));
      rest = left;
    }
    if (rest.size() <= TreeNode.LEAF_SIZE) {
      return rest;
    }
    partitions.add(Spread.build(rest, path));
    return List.of();
  }

  /** Entries that are all alike do not: an event matches all of them or none. */
  private static boolean suitsBitmaps(List<Item> items) {
    if (items.size() < FEWEST_IN_BITMAPS) {
      return false;
    }
    List<Item> sample = Pruning.sampleOf(items);
    long checks =
        sample.stream()
            .flatMap(item -> item.clues().stream())
            .filter(Planner::rulesMuchOut)
            .count();
    return checks >= (long) FEWEST_CHECKS * sample.size()
        && 2 * sample.stream().map(item -> item.entry().conjunction()).distinct().count()
            > sample.size();
  }

  private static boolean rulesMuchOut(Clue clue) {
    return clue instanceof ValueClue set && set.values().hasCuts() && !set.isNegation();
  }

  /**
   * Returns the split by rare attributes if most items have one, and else null.
   *
   * @param crowded whether the node has no room for other partitions, so that a few will do
   */
  private static @Nullable Split byNames(List<Item> items, boolean crowded) {
    List<Item> sample = Pruning.sampleOf(items);
    Multiset<Name> needed = HashMultiset.create();
    for (Item item : sample) {
      item.clues().stream()
          .flatMap(
              clue ->
                  clue instanceof Clue.OnColumn on && on.needsValue()
                      ? Stream.of(on.column().name)
                      : Stream.of())
          .distinct()
          .forEach(needed::add);
    }
    int mostUses = crowded ? sample.size() / 2 : sample.size() / RARE;
    Split split =
        new NamePartition.Except(
            Set.copyOf(Sets.filter(needed.elementSet(), name -> needed.count(name) > mostUses)));
    long taken = sample.stream().filter(item -> split.find(item) >= 0).count();
    return 2 * taken > sample.size() || (crowded && taken > 0) ? split : null;
  }
}
