package io.canopy.routing.merge.exact;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges many pieces that come at once. It sees them all, so each can join the largest group that
 * it has a key for, and a group is merged in one step.
 */
final class Grouping {
  /** Each round merges along one attribute. Few sets gain from more. */
  private static final int MOST_ROUNDS = 16;

  /** In a group that does not merge as a whole, each piece is tried with so many others. */
  private static final int MOST_KINDS = 16;

  /** Makes the merger of pieces that have a key in common, or returns null if there is none. */
  interface Merging {
    @Nullable Piece merge(List<Piece> pieces, long key);
  }

  private final Rule rule;
  private final Merging merging;

  Grouping(Rule rule, Merging merging) {
    this.rule = rule;
    this.merging = merging;
  }

  /** Returns the pieces that are left. A merger stands where its first component did. */
  List<Piece> merge(List<Piece> pieces) {
    List<Piece> left = pieces;
    for (int round = 0, before = -1; round < MOST_ROUNDS && left.size() != before; round++) {
      before = left.size();
      left = mergeOnce(left);
    }
    return left;
  }

  private List<Piece> mergeOnce(List<Piece> pieces) {
    Long2ObjectOpenHashMap<IntArrayList> byKey = new Long2ObjectOpenHashMap<>();
    for (int i = 0; i < pieces.size(); i++) {
      for (long key : rule.keys(pieces.get(i).filter)) {
        byKey.computeIfAbsent(key, unused -> new IntArrayList(1)).add(i);
      }
    }
    List<Long> keys = new ArrayList<>(byKey.keySet());
    keys.removeIf(key -> byKey.get((long) key).size() < 2);
    keys.sort(Comparator.comparingInt(key -> -byKey.get((long) key).size()));

    List<List<Piece>> results = new ArrayList<>(Lists.transform(pieces, List::of));
    BitSet used = new BitSet();
    for (long key : keys) {
      int[] free = byKey.get(key).intStream().filter(i -> !used.get(i)).distinct().toArray();
      List<Piece> merged = mergeGroup(Arrays.stream(free).mapToObj(pieces::get).toList(), key);
      for (int i = 0; merged.size() < free.length && i < free.length; i++) {
        used.set(free[i]);
        results.set(free[i], i == 0 ? merged : List.of());
      }
    }
    return results.stream().flatMap(List::stream).toList();
  }

  /**
   * A group may be too large for one merger, or mix kinds that do not merge, such as prefixes and
   * suffixes. Each kind then makes its own.
   */
  private List<Piece> mergeGroup(List<Piece> group, long key) {
    Piece whole = group.size() < 2 ? null : merging.merge(group, key);
    if (whole != null || group.size() <= 2) {
      return whole == null ? group : List.of(whole);
    }
    int half = group.size() / 2;
    List<Piece> merged = new ArrayList<>(mergeGroup(group.subList(0, half), key));
    int tried = Math.min(merged.size(), MOST_KINDS);
    for (Piece later : mergeGroup(group.subList(half, group.size()), key)) {
      Piece both = null;
      for (int i = 0; i < tried && both == null; i++) {
        both = merging.merge(List.of(merged.get(i), later), key);
        merged.set(i, both == null ? merged.get(i) : both);
      }
      if (both == null) {
        merged.add(later);
      }
    }
    return merged;
  }
}
