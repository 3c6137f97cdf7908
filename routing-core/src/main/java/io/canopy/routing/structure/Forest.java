package io.canopy.routing.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.canopy.filter.Conjunction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The poset-derived forest: each node has one parent, which covers it, and siblings are
 * incomparable.
 *
 * <p>The Add rule: if a child covers the node, descend into it; otherwise the node becomes a child
 * here, and adopts the children that it covers. A removal adds each orphan again, with its subtree,
 * from the parent. A descent that has gone a few levels asks the index for a deep node that covers
 * its own, and goes on from there, so a chain costs no more than its logarithm.
 */
class Forest extends Graph<ForestNode> {
  private static final int LEVELS_BEFORE_A_JUMP = 4;

  /** The index offers the tightest among its first leaf's worth of answers. */
  private static final int JUMPS_COMPARED = 34;

  private final NodeSet<ForestNode> roots = new NodeSet<>();
  private final NodeSet<ForestNode> inner = new NodeSet<>();

  /** A subtree to be added from a node, or from the top if that is null. */
  private record Move(ForestNode node, @Nullable ForestNode from) {}

  @Override
  ForestNode newNode(Conjunction filter) {
    return new ForestNode(filter);
  }

  /** Returns the sibling that a node descends into, or null if none covers it. */
  @Nullable ForestNode choose(NodeSet<ForestNode> siblings, ForestNode node) {
    return Iterables.getFirst(siblings.above(node.filter(), 1), null);
  }

  /** Is told that a parent has gained a child, with a step of 1, or lost one, with -1. */
  void reparented(ForestNode parent, ForestNode child, int step) {}

  @Override
  final void link(ForestNode node) {
    Deque<Move> moves = new ArrayDeque<>(2);
    moves.add(new Move(node, null));
    carryOut(moves);
  }

  @Override
  final void unlink(ForestNode node) {
    ForestNode parent = node.parent;
    detach(node);
    if (node.inner) {
      inner.remove(node);
    }
    NodeSet<ForestNode> orphans = node.children;
    node.children = null;
    if (orphans == null) {
      return;
    }
    Deque<Move> moves = new ArrayDeque<>(2);
    // Orphans do not cover each other, so those that no sibling covers stay together.
    NodeSet<ForestNode> siblings = childrenOf(parent);
    for (ForestNode orphan : orphans.toList()) {
      orphan.parent = null;
      ForestNode host = siblings == null ? null : choose(siblings, orphan);
      if (host == null) {
        setParent(orphan, parent);
      } else {
        orphans.remove(orphan);
        moves.add(new Move(orphan, host));
      }
    }
    if (siblings == null) {
      requireNonNull(parent).children = orphans;
    } else {
      siblings.absorb(orphans);
    }
    carryOut(moves);
  }

  private void carryOut(Deque<Move> moves) {
    for (Move move; (move = moves.poll()) != null; ) {
      ForestNode node = move.node;
      ForestNode parent = descend(node, move.from);
      NodeSet<ForestNode> siblings = childrenOf(parent);
      List<ForestNode> adopted = siblings == null ? List.of() : siblings.below(node.filter());
      if (node.children != null) {
        for (ForestNode child : adopted) {
          detach(child);
          moves.add(new Move(child, node));
        }
      } else if (!adopted.isEmpty()) {
        node.children = requireNonNull(siblings).extract(adopted);
        for (ForestNode child : adopted) {
          orphan(child);
          setParent(child, node);
        }
      }
      attach(node, parent);
    }
  }

  private @Nullable ForestNode descend(ForestNode node, @Nullable ForestNode from) {
    ForestNode parent = from;
    for (int level = 1; ; level++) {
      NodeSet<ForestNode> siblings = childrenOf(parent);
      ForestNode next = siblings == null ? null : choose(siblings, node);
      if (next == null) {
        return parent;
      }
      parent = level % LEVELS_BEFORE_A_JUMP == 0 ? jump(node, next) : next;
    }
  }

  private ForestNode jump(ForestNode node, ForestNode from) {
    ForestNode deepest = from;
    for (ForestNode found : inner.someAbove(node.filter(), JUMPS_COMPARED)) {
      deepest = Order.isAbove(deepest.filter(), found.filter()) ? found : deepest;
    }
    return deepest;
  }

  private @Nullable NodeSet<ForestNode> childrenOf(@Nullable ForestNode parent) {
    return parent == null ? roots : parent.children;
  }

  private void attach(ForestNode node, @Nullable ForestNode parent) {
    if (parent != null && parent.children == null) {
      parent.children = new NodeSet<>();
    }
    requireNonNull(childrenOf(parent)).add(node);
    setParent(node, parent);
  }

  private void detach(ForestNode node) {
    NodeSet<ForestNode> siblings = requireNonNull(childrenOf(node.parent));
    siblings.remove(node);
    if (node.parent != null && siblings.size() == 0) {
      node.parent.children = null;
    }
    orphan(node);
  }

  /** Gives a node its parent. The caller puts it among that parent's children. */
  private void setParent(ForestNode node, @Nullable ForestNode parent) {
    node.parent = parent;
    report(node);
    if (node.inner != (parent != null)) {
      node.inner = !node.inner;
      if (node.inner) {
        inner.add(node);
      } else {
        inner.remove(node);
      }
    }
    if (parent != null) {
      reparented(parent, node, 1);
    }
  }

  private void orphan(ForestNode node) {
    ForestNode parent = node.parent;
    node.parent = null;
    if (parent != null) {
      reparented(parent, node, -1);
    }
  }

  @Override
  public final Lineage lineage() {
    List<ForestNode> found = roots.toList();
    IntList parents = new IntArrayList(Collections.nCopies(found.size(), Lineage.ROOT));
    for (int i = 0; i < found.size(); i++) {
      for (ForestNode child : found.get(i).successors()) {
        found.add(child);
        parents.add(i);
      }
    }
    return new Lineage(found.stream().map(Node::filter).toList(), parents);
  }

  @Override
  public final void resume(Lineage lineage, Runnable changes) {
    @Nullable ForestNode[] planted = new ForestNode[lineage.filters().size()];
    expect(planted.length);
    for (int i = 0; i < planted.length; i++) {
      Conjunction filter = lineage.filters().get(i);
      int above = lineage.parents().getInt(i);
      ForestNode parent = above == Lineage.ROOT ? null : planted[above];
      boolean isSound =
          above == Lineage.ROOT || (parent != null && Order.isAbove(parent.filter(), filter));
      if (isSound && node(filter) == null) {
        ForestNode node = open(filter);
        planted[i] = node;
        attach(node, parent);
      }
    }
    changes.run();
    Arrays.stream(planted).filter(Objects::nonNull).forEach(this::dropIfUnheld);
  }

  @Override
  public final List<ForestNode> roots() {
    return roots.toList();
  }

  @Override
  public final int rootCount() {
    return roots.size();
  }

  @Override
  public final boolean allAbove(Conjunction filter, Predicate<? super Node> test) {
    ForestNode node = node(filter);
    ForestNode parent = node == null ? null : node.parent;
    // Neither a sibling nor a node below one covers it, so another root would have to.
    if (parent != null && parent.parent == null && roots.above(filter, 2).size() == 1) {
      return test.test(parent);
    }
    return roots.allAbove(filter, test) && inner.allAbove(filter, test);
  }
}
