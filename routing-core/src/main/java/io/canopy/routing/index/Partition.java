package io.canopy.routing.index;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Divides some entries of a node among child nodes, most of which an event can skip. Immutable. */
abstract sealed class Partition permits ValuePartition, TextPartition, RangePartition, Spread {
  /** The signature of the attributes that every entry needs. */
  final long needs;

  /** The signature of the attributes that any entry needs, or did before it was removed. */
  final long names;

  final int size;

  Partition(long needs, long names, int size) {
    this.needs = needs;
    this.names = names;
    this.size = size;
  }

  static long namesOf(List<Item> items) {
    long names = 0;
    for (Item item : items) {
      names |= item.names();
    }
    return names;
  }

  /** Builds a child for each value or word that the items' clauses have. */
  static <P> Map<P, TreeNode> children(
      Split split, List<Item> items, Path path, Function<ColumnClause, Collection<P>> placesOf) {
    Map<P, List<Item>> groups = new HashMap<>();
    for (Item item : items) {
      Item below = split.below(item);
      for (P place : placesOf.apply(split.clauseOf(item))) {
        groups.computeIfAbsent(place, unused -> new ArrayList<>(2)).add(below);
      }
    }
    Path under = path.below(split);
    return Maps.transformValues(groups, group -> TreeNode.build(group, under));
  }

  abstract boolean appliesTo(Item item);

  /** Returns this partition after an edit of the node that has it. */
  abstract Partition edit(Edit edit);

  /** Enters the children that may hold a match. */
  abstract void match(Probe probe);

  /** Enters the children that may hold an answer. Returns false if the query has stopped. */
  abstract boolean search(Query query);

  /** Tests the children until one fails. */
  abstract boolean allChildren(Predicate<TreeNode> test);

  final void collect(List<Entry> entries, Set<Entry> copied) {
    allChildren(
        child -> {
          child.collect(entries, copied);
          return true;
        });
  }
}
