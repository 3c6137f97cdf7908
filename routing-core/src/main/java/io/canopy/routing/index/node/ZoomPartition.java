package io.canopy.routing.index.node;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.KeyRanges;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.clue.Zoom;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One child, in which a column has other keys, for entries that its present keys cannot tell apart.
 */
final class ZoomPartition extends Partition {
  private final On split;
  private final @Nullable TreeNode child;

  /** Takes the entries with a range that starts or ends at a key. */
  record On(Column column, long key, Zoom zoom) implements Split {
    /**
     * Returns the zoom on the key that most of some clues on one column start or end at. It is null
     * unless half of them do, and their values differ.
     */
    static @Nullable On of(List<ValueClue> clues, Path path) {
      Multiset<Long> keys = HashMultiset.create();
      clues.forEach(clue -> keys.addAll(endsOf(clue)));
      Long key = keys.elementSet().stream().max(Comparator.comparingInt(keys::count)).orElse(null);
      if (key == null || 2 * keys.count(key) < clues.size()) {
        return null;
      }
      Column column = clues.get(0).column();
      Zoom outer = path.zoomOf(column);
      List<Cut> cuts = new ArrayList<>();
      for (ValueClue clue : clues) {
        for (Interval interval : clue.intervals()) {
          Stream.of(interval.lower(), interval.upper())
              .filter(cut -> !cut.isEnd() && outer.after(cut) == key && outer.before(cut) == key)
              .forEach(cuts::add);
        }
      }
      On on = new On(column, key, cuts.isEmpty() ? Zoom.NONE : Zoom.on(cuts));
      return on.zoom.isNone() || on.zoom.equals(outer) || path.passes(on) > 0 ? null : on;
    }

    private static Set<Long> endsOf(ValueClue clue) {
      KeyRanges ends = clue.isNegation() ? clue.gaps() : clue.ranges();
      int last = ends.count() - 1;
      return Stream.of(ends.low(last), ends.high(last))
          .filter(key -> key > Keys.FIRST && key < Keys.LAST)
          .collect(Collectors.toSet());
    }

    @Override
    public int find(Item item) {
      return Iterables.indexOf(
          item.clues(),
          clue ->
              clue instanceof ValueClue set
                  && set.column().equals(column)
                  && endsOf(set).contains(key));
    }

    Path towards(Path path) {
      return path.below(
          this, item -> item.zoomed(each -> each.equals(column) ? zoom : path.zoomOf(each)));
    }

    @Override
    public Partition build(List<Item> items, Path path) {
      return new ZoomPartition(this, items, towards(path).build(items));
    }
  }

  private ZoomPartition(On split, List<Item> items, TreeNode child) {
    super(0, items);
    this.split = split;
    this.child = child;
  }

  private ZoomPartition(ZoomPartition before, Edit edit) {
    super(before, edit);
    this.split = before.split;
    this.child = edit.along(split.towards(edit.path())).applyTo(before.child);
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    return new ZoomPartition(this, edit);
  }

  @Override
  void match(Probe probe) {
    probe.within(split.column, split.zoom, () -> enter(child, probe));
  }

  @Override
  boolean search(Query query) {
    return query.within(split.column, split.zoom, () -> enter(child, query));
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return child == null || test.test(child);
  }
}
