package io.canopy.routing.structure;

import com.google.common.collect.Iterators;
import io.canopy.filter.Conjunction;
import io.canopy.routing.index.Tree;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that can be searched by covering: scanned while they are few, and indexed beyond that. The
 * index catches up only when it is searched, so a set that nobody searches costs little, and a mass
 * of changes is indexed in one go.
 */
final class NodeSet<N extends Node> {
  private static final int MOST_SCANNED = 24;

  /** A search that may overlook nodes adds no more than so many to the index. */
  private static final int CAUGHT_UP_AT_ONCE = 1024;

  /** The nodes that are not in the index. */
  private Set<N> fresh = new ObjectLinkedOpenHashSet<>(1);

  private @Nullable Tree<N> index;

  /** The nodes that are in the index, and no longer in this set. */
  private Set<N> stale = Collections.emptySet();

  void add(N node) {
    if (!stale.remove(node)) {
      fresh.add(node);
    }
  }

  void remove(N node) {
    if (fresh.remove(node)) {
      return;
    }
    stale = stale.isEmpty() ? new ObjectOpenHashSet<>(1) : stale;
    stale.add(node);
    if (stale.size() > size()) {
      dropIndex();
    }
  }

  /** Takes some nodes out, and returns them as a set. The index goes with the larger part. */
  NodeSet<N> extract(List<N> nodes) {
    NodeSet<N> part = new NodeSet<>();
    List<N> moving = nodes;
    boolean isMost = index != null && 2 * nodes.size() > size();
    if (isMost) {
      moving = nodes.size() == size() ? List.of() : without(nodes);
    }
    moving.forEach(this::remove);
    moving.forEach(part::add);
    if (isMost) {
      swap(part);
    }
    return part;
  }

  private List<N> without(List<N> nodes) {
    List<N> others = toList();
    others.removeAll(new ObjectOpenHashSet<>(nodes));
    return others;
  }

  /** Takes in the nodes of a set that is then of no more use. The larger one's index is kept. */
  void absorb(NodeSet<N> other) {
    if (other.index != null && other.size() > size()) {
      swap(other);
    }
    other.toList().forEach(this::add);
  }

  private void swap(NodeSet<N> other) {
    Set<N> ownFresh = fresh;
    Tree<N> ownIndex = index;
    Set<N> ownStale = stale;
    fresh = other.fresh;
    index = other.index;
    stale = other.stale;
    other.fresh = ownFresh;
    other.index = ownIndex;
    other.stale = ownStale;
  }

  private void dropIndex() {
    List<N> all = toList();
    fresh =
        new ObjectLinkedOpenHashSet<>(1); // It never shrinks below the size that it is made with.
    fresh.addAll(all);
    stale = Collections.emptySet();
    index = null;
  }

  int size() {
    return fresh.size() + (index == null ? 0 : index.size() - stale.size());
  }

  List<N> toList() {
    List<N> all = new ArrayList<>(index == null ? List.of() : index.keys());
    all.removeIf(stale::contains);
    all.addAll(fresh);
    return all;
  }

  /** Returns the index, up to date and with every node in it, or null if the nodes are few. */
  private @Nullable Tree<N> caughtUp() {
    if (index != null && fresh.size() > index.size()) {
      dropIndex();
    }
    if (index == null && fresh.size() > MOST_SCANNED) {
      index = Tree.of(fresh, Node::filter);
    } else if (index != null) {
      for (N node : stale) {
        index.remove(node.filter(), node, 0);
      }
      for (N node : fresh) {
        index.add(node.filter(), node, 0);
      }
      stale = Collections.emptySet();
    }
    if (index != null && !fresh.isEmpty()) {
      fresh = new ObjectLinkedOpenHashSet<>(1);
    }
    return index;
  }

  /** Tests the nodes that are above a conjunction, until one fails. */
  boolean allAbove(Conjunction filter, Predicate<? super N> test) {
    Tree<N> all = caughtUp();
    if (all != null) {
      return all.allCovering(
          filter, node -> !Order.winsTie(node.filter(), filter) || test.test(node));
    }
    for (N node : fresh) {
      if (Order.isAbove(node.filter(), filter) && !test.test(node)) {
        return false;
      }
    }
    return true;
  }

  /** Returns some of the nodes that are above a conjunction: all, or else as many as asked for. */
  List<N> above(Conjunction filter, int most) {
    List<N> found = new ArrayList<>();
    allAbove(filter, node -> found.add(node) && found.size() < most);
    return found;
  }

  /** As {@link #above}, but it overlooks what it would take long to index. */
  List<N> someAbove(Conjunction filter, int most) {
    if (fresh.size() <= CAUGHT_UP_AT_ONCE) {
      return above(filter, most);
    }
    Set<N> waiting = fresh;
    fresh = new ObjectLinkedOpenHashSet<>(1);
    Iterators.addAll(
        fresh, Iterators.consumingIterator(Iterators.limit(waiting.iterator(), CAUGHT_UP_AT_ONCE)));
    List<N> found = above(filter, most);
    fresh = waiting;
    return found;
  }

  /** Returns the nodes that a conjunction is above. */
  List<N> below(Conjunction filter) {
    Tree<N> all = caughtUp();
    List<N> found = all == null ? new ArrayList<>() : all.coveredBy(filter);
    for (N node : fresh) {
      if (filter.covers(node.filter())) {
        found.add(node);
      }
    }
    found.removeIf(node -> !Order.winsTie(filter, node.filter()));
    return found;
  }
}
