package io.canopy.routing.index.node;

import com.google.common.collect.Maps;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Divides some entries of a node among child nodes, most of which an event can skip. Immutable. */
public abstract sealed class Partition
    permits ValuePartition,
        TextPartition,
        RangePartition,
        ZoomPartition,
        ChoicePartition,
        NamePartition,
        Block,
        Spread {
  /** The signature of the attributes that every entry needs. */
  final long needs;

  /** The signature of the attributes that any entry needs, or did before it was removed. */
  final long names;

  final int size;

  Partition(long needs, List<Item> items) {
    long any = 0;
    for (Item item : items) {
      any |= item.names();
    }
    this.needs = needs;
    this.names = any;
    this.size = items.size();
  }

  /** Starts the partition that an edit makes of another. */
  Partition(Partition before, Edit edit) {
    this(before, edit.item().names(), edit.step());
  }

  Partition(Partition before, long moreNames, int step) {
    this.needs = before.needs;
    this.names = before.names | moreNames;
    this.size = before.size + step;
  }

  /** Builds a child for each value or word that the items' clues have. */
  static <P> Map<P, TreeNode> children(
      ColumnSplit split, List<Item> items, Path path, Function<Clue, Collection<P>> placesOf) {
    Map<P, List<Item>> groups = new HashMap<>();
    for (Item item : items) {
      Item below = split.below(item);
      for (P place : placesOf.apply(split.clueOf(item))) {
        groups.computeIfAbsent(place, unused -> new ArrayList<>(2)).add(below);
      }
    }
    Path under = path.below(split, split::below);
    return Maps.transformValues(groups, group -> TreeNode.build(group, under));
  }

  /** Is asked only of items that need all that this does. */
  abstract boolean appliesTo(Item item);

  /** Returns this partition after an edit of the node that has it. */
  abstract Partition edit(Edit edit);

  /** Tells whether the node must plan anew for these entries, and cannot just pass an edit on. */
  boolean isSpent(Edit edit) {
    return false;
  }

  /**
   * Tells whether an event enters every child, so that it is worth planning again as the node
   * grows.
   */
  boolean isBlind() {
    return false;
  }

  /** Enters the children that may hold a match. */
  abstract void match(Probe probe);

  /**
   * As {@link #match}, but it may leave children to the caller, among the probe's pending nodes.
   */
  void matchOrDefer(Probe probe) {
    match(probe);
  }

  /** Reads a little of what a match will: see {@link Probe#fetched}. */
  long touch() {
    return 0;
  }

  /** Returns the axes that the blocks beside and below this partition share, if it has any. */
  @Nullable Axes axes() {
    return null;
  }

  /** Enters the children that may hold an answer. Returns false if the query has stopped. */
  abstract boolean search(Query query);

  /** Tests the children until one fails. */
  public abstract boolean allChildren(Predicate<TreeNode> test);

  static boolean allOf(@Nullable TreeNode[] children, Predicate<TreeNode> test) {
    for (TreeNode child : children) {
      if (child != null && !test.test(child)) {
        return false;
      }
    }
    return true;
  }

  static void enter(@Nullable TreeNode child, Probe probe) {
    if (child != null) {
      child.match(probe);
    }
  }

  static boolean enter(@Nullable TreeNode child, Query query) {
    return child == null || child.search(query);
  }

  void collect(List<Entry> entries, Set<Entry> copied) {
    allChildren(
        child -> {
          child.collect(entries, copied);
          return true;
        });
  }

  /** Returns the entries, each once, as they arrive at the node that has this partition. */
  final List<Item> items(Path path) {
    List<Entry> entries = new ArrayList<>(size);
    collect(entries, new HashSet<>());
    return path.items(entries);
  }
}
