package io.canopy.routing.index.node;

import com.google.common.collect.Iterables;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A leaf and any number of partitions. An entry lies in the first partition that applies to it, or
 * else in the leaf. Immutable: a change returns another node.
 */
public final class TreeNode extends Leaf {
  /**
   * A leaf with more entries moves some into new partitions. A match may scan a whole leaf and a
   * change copies it, so it must stay small. A scan keeps a bit for each entry in an int.
   */
  public static final int LEAF_SIZE = 32;

  /** So many automata cost a match about as much as another partition by words does. */
  private static final int MOST_COSTLY = 3;

  /**
   * A node is rebuilt when it has grown by this factor, because partitions that were chosen for a
   * few entries may not suit many.
   */
  private static final int REGROWTH = 4;

  /**
   * Partitions chosen from this many entries are kept however the node grows, unless most entries
   * lie in one that prunes no events.
   */
  private static final int ENOUGH_TO_JUDGE = 4096;

  /** With so many partitions, an event is likely to enter several children. */
  private static final int MANY_PARTITIONS = 8;

  private static final Partition[] NO_PARTITIONS = {};
  public static final TreeNode EMPTY = new TreeNode(Leaf.NONE, NO_PARTITIONS, 0, 0);

  /** The number of entries here and below. One that is copied into several children counts once. */
  public final int size;

  private final Partition[] partitions;

  /** The top half of a float. It is exact enough, and keeps a node to 32 bytes. */
  private final short sizeWhenBuilt;

  private TreeNode(Leaf leaf, Partition[] partitions, int size, int sizeWhenBuilt) {
    super(leaf);
    this.partitions = partitions;
    this.size = size;
    this.sizeWhenBuilt = (short) (Float.floatToRawIntBits((float) sizeWhenBuilt) >>> Short.SIZE);
  }

  private int sizeWhenBuilt() {
    return (int) Float.intBitsToFloat(sizeWhenBuilt << Short.SIZE);
  }

  /** Returns the subtree for items that have come down a path. */
  public static TreeNode build(List<Item> items, Path path) {
    return EMPTY.adding(items, path, items.size(), items.size());
  }

  /** Returns this node with its leaf replaced by items, for which it gets partitions as needed. */
  private TreeNode adding(List<Item> items, Path path, int newSize, int built) {
    if (items.size() <= LEAF_SIZE && !areTooCostly(items)) {
      return new TreeNode(Leaf.NONE.with(items), partitions, newSize, built);
    }
    List<Partition> more = new ArrayList<>(Arrays.asList(partitions));
    List<Item> rest = Planner.partition(items, path, more);
    return new TreeNode(Leaf.NONE.with(rest), more.toArray(NO_PARTITIONS), newSize, built);
  }

  static boolean areTooCostly(List<Item> items) {
    return items.size() > MOST_COSTLY
        && Iterables.size(Iterables.filter(items, Item::isCostlyInALeaf)) > MOST_COSTLY;
  }

  public TreeNode edit(Edit edit) {
    TreeNode changed = apply(edit);
    if (changed.partitions.length == 0) {
      return changed;
    }
    boolean outgrown =
        changed.size >= (long) REGROWTH * changed.sizeWhenBuilt()
            && (changed.sizeWhenBuilt() < ENOUGH_TO_JUDGE || changed.isBlind());
    return outgrown || changed.size <= LEAF_SIZE / 2
        ? build(edit.path().items(changed.entries()), edit.path())
        : changed;
  }

  private boolean isBlind() {
    for (Partition partition : partitions) {
      if (2 * partition.size > size) {
        return partition.isBlind();
      }
    }
    return false;
  }

  private TreeNode apply(Edit edit) {
    int newSize = size + edit.step();
    Item item = edit.item();
    for (int i = 0; i < partitions.length; i++) {
      Partition partition = partitions[i];
      if ((partition.needs & ~item.names()) == 0 && partition.appliesTo(item)) {
        return partition.isSpent(edit)
            ? replanned(edit)
            : new TreeNode(this, replace(i, partition.edit(edit)), newSize, sizeWhenBuilt());
      }
    }
    if (!edit.adds() || count() < (item.isCostlyInALeaf() ? MOST_COSTLY : LEAF_SIZE)) {
      Leaf leaf = edit.adds() ? with(List.of(item)) : without(indexOf(item.entry()));
      return new TreeNode(leaf, partitions, newSize, sizeWhenBuilt());
    }
    List<Entry> own = new ArrayList<>();
    collectOwn(own, new HashSet<>());
    List<Item> items = edit.path().items(own);
    items.add(item);
    return adding(items, edit.path(), newSize, partitions.length == 0 ? newSize : sizeWhenBuilt());
  }

  /** Plans anew for the entries of the last partition, which is a block, with an edit made. */
  private TreeNode replanned(Edit edit) {
    List<Item> items = partitions[partitions.length - 1].items(edit.path());
    if (edit.adds()) {
      items.add(edit.item());
    } else {
      items.removeIf(item -> item.entry().equals(edit.item().entry()));
    }
    Partition[] others = Arrays.copyOf(partitions, partitions.length - 1);
    int newSize = size + edit.step();
    int built = others.length == 0 ? newSize : sizeWhenBuilt();
    return new TreeNode(this, others, size, built).adding(items, edit.path(), newSize, built);
  }

  private Partition[] replace(int index, Partition partition) {
    Partition[] changed =
        Arrays.copyOf(partitions, partitions.length - (partition.size == 0 ? 1 : 0));
    if (partition.size == 0) {
      System.arraycopy(partitions, index + 1, changed, index, changed.length - index);
    } else {
      changed[index] = partition;
    }
    return changed;
  }

  /** Returns the first partition, if it goes by values. */
  @Nullable ValuePartition firstByValue() {
    return partitions.length > 0 && partitions[0] instanceof ValuePartition first ? first : null;
  }

  /** Returns this node after its first partition has lost an entry. */
  TreeNode lessOneIn(Partition first) {
    return new TreeNode(this, replace(0, first), size - 1, sizeWhenBuilt());
  }

  /** Returns this node without an entry of its leaf, or null if that was its last. */
  @Nullable TreeNode lessOneAt(int index) {
    return size == 1 ? null : new TreeNode(without(index), partitions, size - 1, sizeWhenBuilt());
  }

  /** Returns the entries here and below, each once. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(size);
    collect(entries, new HashSet<>());
    return entries;
  }

  void collect(List<Entry> entries, Set<Entry> copied) {
    collectOwn(entries, copied);
    for (Partition partition : partitions) {
      partition.collect(entries, copied);
    }
  }

  /** Returns the partitions, for those who measure the tree. */
  public List<Partition> partitions() {
    return List.of(partitions);
  }

  public void match(Probe probe) {
    probe.work += 1 + count();
    scan(probe);
    if (partitions.length >= MANY_PARTITIONS) {
      matchTogether(probe);
      return;
    }
    for (Partition partition : partitions) {
      if (probe.hasAll(partition.needs)) {
        partition.match(probe);
      }
    }
  }

  /** Finds the children first, so that they come from memory together. */
  private void matchTogether(Probe probe) {
    ObjectArrayList<Object> found = probe.pending;
    int from = found.size();
    for (Partition partition : partitions) {
      if (probe.hasAll(partition.needs)) {
        partition.matchOrDefer(probe);
      }
    }
    long fetched = 0;
    for (int i = from; i < found.size(); i++) {
      TreeNode child = (TreeNode) found.get(i);
      fetched += child.touch() + child.partitions.length;
    }
    for (int i = from; i < found.size(); i++) {
      Partition[] below = ((TreeNode) found.get(i)).partitions;
      fetched += below.length == 0 ? 0 : below[below.length - 1].touch();
    }
    probe.fetched = fetched;
    while (found.size() > from) {
      ((TreeNode) found.pop()).match(probe);
    }
  }

  /** Offers a query the entries here and below. Returns false if the query has stopped. */
  public boolean search(Query query) {
    if (!query.enter(count()) || !offerTo(query)) {
      return false;
    }
    for (Partition partition : partitions) {
      if (query.admitsNames(partition.needs, partition.names) && !partition.search(query)) {
        return false;
      }
    }
    return true;
  }
}
