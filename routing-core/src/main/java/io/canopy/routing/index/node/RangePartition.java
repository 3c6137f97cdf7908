package io.canopy.routing.index.node;

import com.google.common.collect.Lists;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.KeyRanges;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import io.canopy.routing.index.visit.Sought;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few children, divided at quantiles of one end of their entries' ranges. Each keeps the hull of
 * its ranges, which may overlap its neighbours'. So an entry is copied only if it is filed piece by
 * piece, and then each copy stands for the pieces that belong to its child.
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

  private final ColumnSplit split;

  /** Where the event's key lies, or -1 if an event enters every child. */
  private final int keyAt;

  private final Hulls hulls;
  private final @Nullable TreeNode[] children;
  private final int sizeWhenBuilt;
  private final int additions;

  private RangePartition(
      ColumnSplit split, List<Item> items, Hulls hulls, @Nullable TreeNode[] children) {
    super(split.needs(), items);
    this.split = split;
    this.keyAt = split.kind().isBlind() ? -1 : split.column().orderAt();
    this.hulls = hulls;
    this.children = children;
    this.sizeWhenBuilt = size;
    this.additions = 0;
  }

  private RangePartition(
      RangePartition before, Edit edit, Hulls hulls, @Nullable TreeNode[] children) {
    super(before, edit);
    this.split = before.split;
    this.keyAt = before.keyAt;
    this.hulls = hulls;
    this.children = children;
    this.sizeWhenBuilt = before.sizeWhenBuilt;
    this.additions = before.additions + (edit.adds() ? 1 : 0);
  }

  /** Returns the ranges by which a clue is filed. */
  static List<Hulls.Span> spansOf(Clue clue, ColumnSplit.Kind kind) {
    if (!(clue instanceof ValueClue set)) {
      return List.of(new Hulls.Span(((Clue.Mark) clue).hash(), ((Clue.Mark) clue).hash()));
    } else if (kind == ColumnSplit.Kind.GAPS) {
      return List.of(new Hulls.Span(set.gaps().low(), set.gaps().high()));
    } else if (kind != ColumnSplit.Kind.PIECES) {
      return List.of(new Hulls.Span(set.low(), set.high()));
    }
    KeyRanges pieces = set.ranges();
    return IntStream.range(0, pieces.count())
        .mapToObj(i -> new Hulls.Span(pieces.low(i), pieces.high(i)))
        .toList();
  }

  static Partition build(ColumnSplit split, List<Item> items, Path path) {
    List<List<Hulls.Span>> spans =
        items.stream().map(item -> spansOf(split.clueOf(item), split.kind())).toList();
    int wanted =
        split.axes() != null
            ? Hulls.waysFor(items.size(), Block.MOST_ENTRIES / 4)
            : Hulls.waysFor(items.size());
    Hulls hulls = Hulls.of(spans.stream().flatMap(List::stream).toList(), wanted);
    List<List<Item>> groups =
        Stream.<List<Item>>generate(ArrayList::new).limit(hulls.ways()).toList();
    for (int i = 0; i < items.size(); i++) {
      for (int ways = hulls.waysOf(spans.get(i)); ways != 0; ways &= ways - 1) {
        groups.get(Integer.numberOfTrailingZeros(ways)).add(items.get(i));
      }
    }
    TreeNode[] children = new TreeNode[hulls.ways()];
    Arrays.setAll(children, way -> towards(way, split, hulls, path).build(groups.get(way)));
    return new RangePartition(split, items, hulls, children);
  }

  private static Path towards(int way, ColumnSplit split, Hulls hulls, Path path) {
    if (split.kind() != ColumnSplit.Kind.PIECES) {
      return path.below(split);
    }
    return path.below(
        split,
        item -> {
          int index = split.find(item);
          ValueClue set = (ValueClue) item.clues().get(index);
          List<Integer> ways = Lists.transform(spansOf(set, split.kind()), hulls::wayOf);
          ValueClue part = set.narrowedTo(ways.indexOf(way), ways.lastIndexOf(way) + 1);
          return item.with(index, part, set.isNarrowed() ? 1 : set.rangeCount());
        });
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    List<Hulls.Span> spans = spansOf(split.clueOf(edit.item()), split.kind());
    @Nullable TreeNode[] changed = children.clone();
    Hulls around = edit.adds() ? hulls.widened(spans) : hulls;
    int largest = 0;
    for (int ways = hulls.waysOf(spans); ways != 0; ways &= ways - 1) {
      int way = Integer.numberOfTrailingZeros(ways);
      TreeNode child = edit.along(towards(way, split, hulls, edit.path())).applyTo(children[way]);
      changed[way] = child;
      around = child == null ? around.emptied(way) : around;
      largest = child == null ? largest : Math.max(largest, child.size);
    }
    RangePartition edited = new RangePartition(this, edit, around, changed);
    return edit.adds() && edited.isWorn(largest)
        ? build(split, edited.items(edit.path()), edit.path())
        : edited;
  }

  /**
   * Tells whether to rebuild: because one child has most entries, as when ranges arrive sorted, or
   * because the hulls may have grown stale. It waits for enough additions to pay for the work.
   */
  private boolean isWorn(int grown) {
    boolean lopsided = 2 * grown > size && grown > TreeNode.LEAF_SIZE;
    return lopsided
        ? additions > sizeWhenBuilt
        : size <= LARGEST_REFRESHED && additions > TURNOVERS_TO_REFRESH * size;
  }

  @Override
  boolean isBlind() {
    return split.kind().isBlind();
  }

  @Override
  void match(Probe probe) {
    int ways = keyAt < 0 ? (1 << children.length) - 1 : hulls.waysHolding(probe, keyAt);
    for (; ways != 0; ways &= ways - 1) {
      enter(children[Integer.numberOfTrailingZeros(ways)], probe);
    }
  }

  /**
   * Enters the child with the narrowest ranges first, so the first entry found to cover is among
   * the narrowest that do.
   */
  @Override
  boolean search(Query query) {
    Sought sought = query.on(split.column());
    boolean outside = query.amongPieces;
    query.amongPieces |= split.kind() == ColumnSplit.Kind.PIECES;
    boolean goesOn = true;
    for (int i = 0; goesOn && i < children.length; i++) {
      int way = hulls.byTightness(i);
      goesOn =
          children[way] == null
              || !hulls.admits(way, sought, split.kind(), query.amongPieces)
              || enter(children[way], query);
    }
    query.amongPieces = outside;
    return goesOn;
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return allOf(children, test);
  }
}
