package io.canopy.routing.index.node;

import com.google.common.collect.Iterables;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies out one OR of each entry. The first child has a copy of each entry with the clues of
 * its OR's first part, the second one with those of the second, and so on. An event enters them
 * all.
 */
final class ChoicePartition extends Partition {
  private final Among split;
  private final @Nullable TreeNode[] children;

  /**
   * Picks an entry's first OR that has a shape.
   *
   * @param shape see {@link Clue.Alternatives#shape}; null for any
   */
  record Among(@Nullable Integer shape) implements Split {
    /** Bounds memory: past the first OR or list, an entry is copied at most this many times. */
    private static final int MOST_COPIES = 32;

    @Override
    public int find(Item item) {
      return Iterables.indexOf(
          item.clues(),
          clue ->
              clue instanceof Clue.Alternatives or
                  && (item.copies() == 1 || (long) item.copies() * or.any().count() <= MOST_COPIES)
                  && (shape == null || or.shape() == shape));
    }

    int alternativesOf(Item item) {
      return ((Clue.Alternatives) item.clues().get(find(item))).any().count();
    }

    Path towards(int alternative, Path path) {
      return path.below(
          this,
          item -> item.choosing(find(item), alternative, path.columns()).zoomed(path::zoomOf));
    }

    @Override
    public Partition build(List<Item> items, Path path) {
      List<TreeNode> children = new ArrayList<>();
      for (List<Item> left = new ArrayList<>(items); !left.isEmpty(); ) {
        children.add(towards(children.size(), path).build(left));
        left.removeIf(item -> alternativesOf(item) == children.size());
      }
      return new ChoicePartition(this, items, children.toArray(new TreeNode[0]));
    }
  }

  private ChoicePartition(Among split, List<Item> items, @Nullable TreeNode[] children) {
    super(0, items);
    this.split = split;
    this.children = children;
  }

  private ChoicePartition(ChoicePartition before, Edit edit, @Nullable TreeNode[] children) {
    super(before, edit);
    this.split = before.split;
    this.children = children;
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    int alternatives = split.alternativesOf(edit.item());
    @Nullable TreeNode[] changed = Arrays.copyOf(children, Math.max(children.length, alternatives));
    for (int i = 0; i < alternatives; i++) {
      changed[i] = edit.along(split.towards(i, edit.path())).applyTo(changed[i]);
    }
    return new ChoicePartition(this, edit, changed);
  }

  @Override
  void match(Probe probe) {
    for (int i = 0; i < children.length && children[i] != null; i++) {
      enter(children[i], probe);
    }
  }

  /** Every entry has a copy in the first child. */
  @Override
  boolean search(Query query) {
    return enter(children[0], query);
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return allOf(children, test);
  }
}
