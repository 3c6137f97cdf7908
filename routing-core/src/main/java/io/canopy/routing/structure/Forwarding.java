package io.canopy.routing.structure;

import com.google.common.collect.Iterables;
import io.canopy.filter.Conjunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the forwards sets of a structure, so that each <i>receiver</i>, a neighbour that filters
 * are sent to, holds exactly the minimal cover of what all other interfaces subscribe to.
 *
 * <p>A receiver <i>owns</i> a node if it is the only subscriber. A root goes to all but its owner.
 * Any other node goes to one receiver at most: the one that owns every node above it, and not the
 * node itself. So one predecessor, the anchor, settles nearly every node. Only where the anchor has
 * an owner that the node lacks is the index asked for a <i>blocker</i>, a node above that is not
 * that receiver's. The node is looked at again when its anchor or its blocker changes or, if it has
 * no blocker, when something that may be one appears.
 */
public final class Forwarding {
  private final CoveringStructure structure;
  private final Set<Interface> receivers = new LinkedHashSet<>();
  private final NodeSet<Node> owed = new NodeSet<>();
  private final Map<Node, Set<Node>> blockedBy = new HashMap<>();

  public Forwarding(CoveringStructure structure) {
    this.structure = structure;
  }

  public CoveringStructure structure() {
    return structure;
  }

  /**
   * Adds a receiver that subscribes to nothing, with no change unsettled, and returns what it gets.
   */
  public Delta<Conjunction> connect(Interface receiver) {
    receivers.add(receiver);
    return Delta.adding(structure.roots().stream().map(Node::filter).toList());
  }

  /** Drops a receiver, whose subscriptions must be removed before the next {@link #settle}. */
  public void disconnect(Interface receiver) {
    receivers.remove(receiver);
  }

  /** Changes what an interface subscribes to. */
  public void change(Interface subscriber, Delta<Conjunction> change) {
    structure.change(subscriber, change);
  }

  /** Tells whether a node's forwards set has a receiver. */
  public static boolean isForwarded(Node node, Interface receiver) {
    return node.forwards.has(receiver);
  }

  /** Catches up with the structure, and returns the change for each receiver that has one. */
  public Map<Interface, Delta<Conjunction>> settle() {
    List<Node> changed = structure.takeChanged();
    Set<Node> affected = new LinkedHashSet<>();
    changed.forEach(node -> findAffected(node, affected));
    Map<Interface, Delta<Conjunction>> deltas = new LinkedHashMap<>();
    for (Node node : Iterables.concat(changed, affected)) {
      set(node, forwardsOf(node), deltas);
    }
    return deltas;
  }

  private void findAffected(Node node, Set<Node> affected) {
    boolean isNew = !node.forwards.held();
    boolean newOwner = !Objects.equals(ownerOf(node), node.forwards.owner());
    if (newOwner || !node.isHeld()) {
      affected.addAll(blockedBy.getOrDefault(node, Set.of()));
    }
    if (node.isHeld() && (isNew || newOwner)) {
      affected.addAll(owed.below(node.filter()));
      affected.addAll(isNew ? List.of() : node.successors());
    }
  }

  private @Nullable Interface ownerOf(Node node) {
    Interface sole = node.soleSubscriber();
    return sole != null && sole.isNeighbour() && receivers.contains(sole) ? sole : null;
  }

  private Forwards forwardsOf(Node node) {
    Interface owner = ownerOf(node);
    Node anchor = node.anchor();
    if (!node.isHeld()) {
      return Forwards.ABSENT;
    } else if (anchor == null) {
      return owner == null ? Forwards.EVERYWHERE : new Forwards(true, owner, true, null, null);
    }
    Interface claimant = ownerOf(anchor);
    if (claimant == null || claimant.equals(owner)) {
      return owner == null ? Forwards.NOWHERE : new Forwards(true, owner, false, null, null);
    }
    Node blocker = blockerOf(node, claimant);
    return new Forwards(true, owner, false, blocker == null ? claimant : null, blocker);
  }

  private @Nullable Node blockerOf(Node node, Interface claimant) {
    Node known = node.forwards.blocker();
    if (known != null && known.isHeld() && !claimant.equals(ownerOf(known))) {
      return known;
    }
    List<Node> found = new ArrayList<>();
    structure.allAbove(
        node.filter(), above -> claimant.equals(ownerOf(above)) || !found.add(above));
    return Iterables.getFirst(found, null);
  }

  private void set(Node node, Forwards now, Map<Interface, Delta<Conjunction>> deltas) {
    Forwards before = node.forwards;
    node.forwards = now;
    if (before.equals(now)) {
      return;
    }
    if (before.owedTo() == null && now.owedTo() != null) {
      owed.add(node);
    } else if (before.owedTo() != null && now.owedTo() == null) {
      owed.remove(node);
    }
    if (before.blocker() != null) {
      blockedBy.computeIfPresent(
          before.blocker(),
          (blocker, blocked) -> (blocked.remove(node) && blocked.isEmpty()) ? null : blocked);
    }
    if (now.blocker() != null) {
      blockedBy.computeIfAbsent(now.blocker(), blocker -> new LinkedHashSet<>()).add(node);
    }
    // Receivers share these, by which the later steps see at once that their changes are the same.
    Delta<Conjunction> coming = new Delta<>();
    Delta<Conjunction> going = new Delta<>();
    coming.add(node.filter());
    going.remove(node.filter());
    for (Interface receiver : receivers) {
      if (before.has(receiver) != now.has(receiver)) {
        deltas
            .computeIfAbsent(receiver, unused -> new Delta<>())
            .include(now.has(receiver) ? coming : going);
      }
    }
  }
}
