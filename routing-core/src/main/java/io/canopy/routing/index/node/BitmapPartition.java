package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Takes the entries that no single attribute tells apart, such as wide ranges on many. It has no
 * children. An event rules out 64 entries at a time by the rows of a {@link Grid}, and the few that
 * are left are checked as those of a leaf are.
 *
 * <p>Each entry has a position, which is never used again. When none is left, the node plans anew.
 */
final class BitmapPartition extends Partition {
  /** Planning anew takes time in proportion, and so a change has to wait for it. */
  static final int MOST_ENTRIES = 8192;

  /** The entries lie in leaves of so many positions, since a change copies one. */
  private static final int IN_A_LEAF = 16;

  private final Grid grid;

  /** The hash of the entry at each position. Shared between versions, as the grid is. */
  private final int[] hashes;

  /** A bit for each position that has an entry. */
  private final long[] held;

  private final Leaf[] leaves;
  private final int used;

  BitmapPartition(List<Item> items) {
    super(0, items);
    int words = Math.min(2 * size, size + MOST_ENTRIES / 4) / Long.SIZE + 1;
    grid = new Grid(items, words);
    hashes = new int[words * Long.SIZE];
    held = new long[words];
    leaves = new Leaf[hashes.length / IN_A_LEAF];
    Arrays.setAll(
        leaves,
        i ->
            i * IN_A_LEAF >= size
                ? Leaf.NONE
                : Leaf.NONE.with(
                    items.subList(i * IN_A_LEAF, Math.min(size, (i + 1) * IN_A_LEAF))));
    for (int position = 0; position < size; position++) {
      take(items.get(position), position);
    }
    used = size;
  }

  private BitmapPartition(BitmapPartition before, Edit edit) {
    super(before, edit);
    grid = before.grid;
    hashes = before.hashes;
    held = before.held.clone();
    leaves = before.leaves.clone();
    used = before.used + (edit.adds() ? 1 : 0);
    Item item = edit.item();
    int position = edit.adds() ? before.used : before.positionOf(item.entry());
    Leaf leaf = leaves[position / IN_A_LEAF];
    leaves[position / IN_A_LEAF] =
        edit.adds() ? leaf.with(List.of(item)) : leaf.without(item.entry());
    if (edit.adds()) {
      take(item, position);
    } else {
      held[position / Long.SIZE] &= ~(1L << position);
    }
  }

  private void take(Item item, int position) {
    grid.add(item, position);
    hashes[position] = item.entry().hashCode();
    held[position / Long.SIZE] |= 1L << position;
  }

  private int positionOf(Entry entry) {
    int hash = entry.hashCode();
    int position = 0;
    while (hashes[position] != hash
        || (held[position / Long.SIZE] & 1L << position) == 0
        || !leaves[position / IN_A_LEAF].entry(indexOf(position)).equals(entry)) {
      position++;
    }
    return position;
  }

  /** Returns where in its leaf the entry at a position lies. */
  private int indexOf(int position) {
    long before = held[position / Long.SIZE] & ((1L << position) - 1);
    return Long.bitCount(before >>> (position & -IN_A_LEAF));
  }

  @Override
  boolean appliesTo(Item item) {
    return true;
  }

  @Override
  Partition edit(Edit edit) {
    return new BitmapPartition(this, edit);
  }

  @Override
  boolean isFull() {
    return used == hashes.length;
  }

  @Override
  void match(Probe probe) {
    long[] left = probe.bitmap(held.length);
    System.arraycopy(held, 0, left, 0, held.length);
    grid.sift(left, probe);
    probe.work += held.length;
    for (int word = 0; word < held.length; word++) {
      for (long bits = left[word]; bits != 0; bits &= bits - 1) {
        int position = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        probe.work++;
        leaves[position / IN_A_LEAF].scan(indexOf(position), probe);
      }
    }
  }

  @Override
  boolean search(Query query) {
    long[] left = held.clone();
    grid.sift(left, query);
    BitSet positions = BitSet.valueOf(left);
    return query.enter(held.length + positions.cardinality())
        && positions.stream()
            .allMatch(position -> leaves[position / IN_A_LEAF].offer(indexOf(position), query));
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return true;
  }

  @Override
  void collect(List<Entry> entries, Set<Entry> copied) {
    for (Leaf leaf : leaves) {
      leaf.collectOwn(entries, copied);
    }
  }
}
