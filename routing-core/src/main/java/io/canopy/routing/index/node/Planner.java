package io.canopy.routing.index.node;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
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
 * on with the entries that are left. Where the best is poor or small, a split by names or a {@link
 * Block} may do better.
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

  /**
   * A partition fetches several things from memory, which takes as long as sweeping so many
   * signatures.
   */
  private static final int COST_IN_SIGNATURES = 256;

  /** A sweep takes a nanosecond or two for each entry, so more are divided or get bitmaps. */
  private static final int MOST_SWEPT = 2048;

  /** A column gets a partition by {@link Rarity} if it is the best one of so many entries. */
  private static final int FEWEST_BY_RARITY = 32;

  /** Axes take some kilobytes, which fewer entries would not repay. */
  private static final int FEWEST_FOR_AXES = 256;

  /** An attribute is rare if at most one in so many entries needs it. */
  private static final int RARE = 24;

  private Planner() {}

  /** Adds partitions for items to a list, and returns the items left over, which fit a leaf. */
  static List<Item> partition(List<Item> items, Path path, List<Partition> partitions) {
    List<Item> rest = items;
    if (items.size() > COST_IN_SIGNATURES && suitsSignatures(Pruning.sampleOf(items))) {
      for (Split split :
          Iterables.limit(
              Rarity.splits(items, FEWEST_BY_RARITY, sketchAxes(items, path, partitions)),
              Math.max(0, MOST_PARTITIONS / 2 - partitions.size()))) {
        rest = divide(rest, split, path, partitions);
      }
    }
    while (rest.size() > TreeNode.LEAF_SIZE / 2 || TreeNode.areTooCostly(rest)) {
      boolean crowded = partitions.size() >= MOST_PARTITIONS;
      List<Item> sample = Pruning.sampleOf(rest);
      Pruning.Verdict best = crowded ? null : Pruning.best(sample, rest.size(), path);
      boolean poor = best == null || best.reached() >= POOR;
      boolean small = best == null || RARE * best.entries() < rest.size();
      Split split =
          (poor || small) && partitions.size() <= MOST_PARTITIONS ? byNames(sample, crowded) : null;
      if (split == null) {
        boolean sweepable = rest.size() <= MOST_SWEPT && suitsSignatures(sample);
        boolean bitmaps =
            poor && !sweepable && rest.size() >= FEWEST_IN_BITMAPS && suitsBitmaps(sample);
        if (bitmaps && rest.size() <= Block.MOST_ENTRIES) {
          partitions.add(new Block(rest, bitmapAxes(rest, path), /* bitmaps= */ true));
          return List.of();
        } else if (sweepable && !paysForItself(best) && rest.size() > TreeNode.LEAF_SIZE) {
          partitions.add(new Block(rest, sketchAxes(rest, path, partitions), /* bitmaps= */ false));
          return List.of();
        } else if (best == null || (sweepable && !paysForItself(best))) {
          break;
        }
        split =
            bitmaps && best.split() instanceof ColumnSplit fine
                ? fine.above(bitmapAxes(rest, path))
                : best.split();
        if (split instanceof ColumnSplit byWords && byWords.kind() == ColumnSplit.Kind.SUBSTRING) {
          split = byWords.byRarestWords(rest);
        }
      }
      rest = divide(rest, split, path, partitions);
    }
    if (rest.size() <= TreeNode.LEAF_SIZE) {
      return rest;
    }
    partitions.add(Spread.build(rest, path));
    return List.of();
  }

  /** Returns the axes that are in use at a node or else, for enough items, new ones. */
  private static Axes sketchAxes(List<Item> items, Path path, List<Partition> partitions) {
    Axes shared = partitions.isEmpty() ? null : partitions.get(0).axes();
    shared = shared != null ? shared : path.axes();
    if (shared != null && shared.mostBuckets <= Sketches.BUCKETS) {
      return shared;
    }
    return items.size() < FEWEST_FOR_AXES ? Axes.NONE : new Axes(items, Sketches.BUCKETS);
  }

  /** Bitmaps have nothing else to go by, so they take new axes if the entries have drifted. */
  private static Axes bitmapAxes(List<Item> items, Path path) {
    Axes own = new Axes(items, Grid.BUCKETS);
    Axes shared = path.axes();
    return shared != null && shared.canReplace(own) ? shared : own;
  }

  /** Adds the partition of the items that a split applies to, and returns the others. */
  private static List<Item> divide(
      List<Item> items, Split split, Path path, List<Partition> partitions) {
    List<Item> taken = new ArrayList<>();
    List<Item> left = new ArrayList<>();
    for (Item item : items) {
      (split.find(item) >= 0 ? taken : left).add(item);
    }
    if (!taken.isEmpty()) {
      partitions.add(split.build(taken, path));
    }
    return left;
  }

  private static boolean paysForItself(Pruning.@Nullable Verdict best) {
    return best != null && best.entries() >= COST_IN_SIGNATURES;
  }

  /** Signatures tell entries apart if hardly any has just the attributes that another needs. */
  private static boolean suitsSignatures(List<Item> sample) {
    int alike = 0;
    for (int i = 1; i < sample.size(); i++) {
      alike += (sample.get(i).names() & ~sample.get(i - 1).names()) == 0 ? 1 : 0;
    }
    return 4 * alike < sample.size();
  }

  /** Entries that are all alike do not suit them: an event matches all of those or none. */
  private static boolean suitsBitmaps(List<Item> sample) {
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
   * Returns the split by rare attributes if most items need one that no signature shows, and else
   * null.
   *
   * @param crowded whether the node has no room for other partitions, so that a few items will do
   */
  private static @Nullable Split byNames(List<Item> sample, boolean crowded) {
    if (!crowded && !Iterables.any(sample, Planner::needsUnsignedName)) {
      return null;
    }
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
    List<Item> taken = sample.stream().filter(item -> split.find(item) >= 0).toList();
    long unsigned =
        taken.stream()
            .filter(
                item ->
                    ((Clue.OnColumn) item.clues().get(split.find(item))).column().neededBit() == 0)
            .count();
    return (crowded ? !taken.isEmpty() : 2 * unsigned > sample.size()) ? split : null;
  }

  private static boolean needsUnsignedName(Item item) {
    for (Clue clue : item.clues()) {
      if (clue instanceof Clue.OnColumn on && on.column().neededBit() == 0) {
        return true;
      }
    }
    return false;
  }
}
