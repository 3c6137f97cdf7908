package io.canopy.routing.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few children, divided at quantiles of one end of their entries' ranges. Each keeps the hull of
 * its ranges, which may overlap its neighbours', so nothing is copied.
 */
final class RangePartition extends Partition {
  /**
   * Hulls do not shrink when entries leave, so a partition is rebuilt after much change, unless it
   * is larger than this, which would make one change too slow.
   */
  private static final int LARGEST_REFRESHED = 4096;

  /**
   * Much change is this many additions for each entry, which makes the rebuilding cheap for each.
   */
  private static final int TURNOVERS_TO_REFRESH = 4;

  private final Split split;
  private final int keyAt;
  private final Hulls hulls;
  private final @Nullable TreeNode[] children;
  private final int sizeWhenBuilt;
  private final int additions;

  private RangePartition(
      Split split,
      long names,
      int size,
      Hulls hulls,
      @Nullable TreeNode[] children,
      int sizeWhenBuilt,
      int additions) {
    super(split.column().nameBit, names, size);
    this.split = split;
    this.keyAt = split.column().orderAt();
    this.hulls = hulls;
    this.children = children;
    this.sizeWhenBuilt = sizeWhenBuilt;
    this.additions = additions;
  }

  static Partition build(Split split, List<Item> items, Path path) {
    List<ColumnClause> clauses = items.stream().map(split::clauseOf).toList();
    Hulls hulls = Hulls.of(clauses, Hulls.waysFor(items.size()));
    List<List<Item>> groups =
        Stream.<List<Item>>generate(ArrayList::new).limit(hulls.ways()).toList();
    for (int i = 0; i < items.size(); i++) {
      groups.get(hulls.wayOf(clauses.get(i))).add(items.get(i));
    }
    Path under = path.below(split);
    TreeNode[] children =
        groups.stream().map(group -> TreeNode.build(group, under)).toArray(TreeNode[]::new);
    return new RangePartition(
        split, namesOf(items), items.size(), hulls, children, items.size(), 0);
  }

  @Override
  boolean appliesTo(Item item) {
    return (item.names() & needs) != 0 && split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    ColumnClause clause = split.clauseOf(edit.item());
    int way = hulls.wayOf(clause);
    TreeNode child = edit.below(split).applyTo(children[way]);
    @Nullable TreeNode[] changed = children.clone();
    changed[way] = child;
    RangePartition edited =
        new RangePartition(
            split,
            names | edit.item().names(),
            size + edit.step(),
            child == null ? hulls.emptied(way) : edit.adds() ? hulls.widened(way, clause) : hulls,
            changed,
            sizeWhenBuilt,
            additions + (edit.adds() ? 1 : 0));
    return edit.adds() && child != null && edited.isWorn(child)
        ? edited.rebuilt(edit.path())
        : edited;
  }

  /**
   * Tells whether to rebuild: because one child has most entries, as when ranges arrive sorted, or
   * because the hulls may have grown stale. It waits for enough additions to pay for the work.
   */
  private boolean isWorn(TreeNode grown) {
    boolean lopsided = 2 * grown.size > size && grown.size > TreeNode.LEAF_SIZE;
    return lopsided
        ? additions > sizeWhenBuilt
        : size <= LARGEST_REFRESHED && additions > TURNOVERS_TO_REFRESH * size;
  }

  private Partition rebuilt(Path path) {
    List<Entry> entries = new ArrayList<>(size);
    collect(entries, new HashSet<>());
    return build(split, path.items(entries), path);
  }

  @Override
  void match(Probe probe) {
    long key = probe.keys[keyAt];
    int ways = key == Keys.SEVERAL ? hulls.waysHoldingAny(probe, keyAt) : hulls.waysHolding(key);
    for (; ways != 0; ways &= ways - 1) {
      requireNonNull(children[Integer.numberOfTrailingZeros(ways)]).match(probe);
    }
  }

  /**
   * Enters the child with the narrowest ranges first, so the first entry found to cover is among
   * the narrowest that do.
   */
  @Override
  boolean search(Query query) {
    for (int i = 0; i < children.length; i++) {
      int way = hulls.byTightness(i);
      TreeNode child = children[way];
      if (child != null && hulls.admits(way, query, keyAt) && !child.search(query)) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean allChildren(Predicate<TreeNode> test) {
    return Arrays.stream(children).allMatch(child -> child == null || test.test(child));
  }
}
