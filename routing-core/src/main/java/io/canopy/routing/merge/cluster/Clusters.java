package io.canopy.routing.merge.cluster;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.routing.merge.pack.Packing;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clusters and their members. It keeps the packing told of their conjunctions. */
final class Clusters {
  final Bag<Cluster> all = new Bag<>();
  final Bag<Cluster> forced = new Bag<>();

  /** The clusters that have changed since they last looked for a partner, oldest first. */
  final ObjectLinkedOpenHashSet<Cluster> unpaired = new ObjectLinkedOpenHashSet<>(2);

  private final Map<Conjunction, Cluster> byFilter = new HashMap<>();
  private final Packing packing;
  private @Nullable Cluster matchAll;

  Clusters(Packing packing) {
    this.packing = packing;
  }

  int size() {
    return all.size();
  }

  Cluster withFilter(Conjunction filter) {
    return requireNonNull(byFilter.get(filter));
  }

  /**
   * Makes a proposed cluster one of these, and returns the cluster that its members end up in. No
   * two have the same filter, and match-all has no other beside it.
   */
  Cluster add(Cluster cluster) {
    Cluster host = matchAll != null ? matchAll : byFilter.get(cluster.outline.filter);
    if (host != null) {
      move(cluster, host);
      return host;
    }
    for (int i = 0; i < cluster.size(); i++) {
      cluster.members.get(i).cluster = cluster;
      cluster.members.get(i).index = i;
    }
    return publish(cluster);
  }

  private Cluster publish(Cluster cluster) {
    if (cluster.outline.isMatchAll()) {
      for (Cluster other : List.copyOf(all.elements())) {
        withdraw(other);
        move(other, cluster);
      }
      matchAll = cluster;
    }
    byFilter.put(cluster.outline.filter, cluster);
    all.set(cluster, true);
    forced.set(cluster, cluster.forced);
    unpaired.add(cluster);
    packing.add(cluster.outline.filter, cluster.outline.length);
    return cluster;
  }

  private void withdraw(Cluster cluster) {
    byFilter.remove(cluster.outline.filter);
    all.set(cluster, false);
    forced.set(cluster, false);
    unpaired.remove(cluster);
    packing.remove(cluster.outline.filter);
    cluster.pair = null;
    matchAll = null;
  }

  /** Takes a cluster away, and returns its members, which must be given others. */
  List<Member> dissolve(Cluster cluster) {
    withdraw(cluster);
    List<Member> members = List.copyOf(cluster.members);
    cluster.members.clear();
    return members;
  }

  /** Gives a cluster another outline, and returns the cluster that its members end up in. */
  Cluster redraw(Cluster cluster, Outline outline, @Nullable Demand wanted, boolean isForced) {
    cluster.wanted = wanted;
    cluster.forced = isForced;
    if (outline.filter.equals(cluster.outline.filter)) {
      forced.set(cluster, isForced);
      return cluster;
    }

    withdraw(cluster);
    cluster.outline = outline;
    Cluster host = byFilter.get(outline.filter);
    if (host != null) {
      move(cluster, host);
      return host;
    }
    return publish(cluster);
  }

  /** Makes one cluster of two. The members of the smaller move. */
  Cluster unite(Cluster a, Cluster b, Outline outline, Demand wanted, boolean isForced) {
    Cluster larger = a.size() < b.size() ? b : a;
    Cluster smaller = a.size() < b.size() ? a : b;
    withdraw(smaller);
    move(smaller, larger);
    return redraw(larger, outline, wanted, isForced);
  }

  private void move(Cluster from, Cluster to) {
    from.members.forEach(member -> join(member, to));
    from.members.clear();
    to.departed += from.departed;
    to.departedVolume += from.departedVolume;
    to.forced |= from.forced;
    to.wanted =
        to.wanted == null || from.wanted == null ? null : to.wanted.plus(from.wanted, Demand.NONE);
  }

  /** Puts a member in a cluster, whose outline is then still to be seen to. */
  void join(Member member, Cluster cluster) {
    member.cluster = cluster;
    member.index = cluster.size();
    cluster.members.add(member);
  }

  /** Takes a member out of its cluster, whose outline stays as it is. */
  void leave(Member member) {
    Cluster cluster = member.cluster();
    Member last = cluster.members.remove(cluster.size() - 1);
    if (!last.equals(member)) {
      last.index = member.index;
      cluster.members.set(member.index, last);
    }
    cluster.departed++;
    if (cluster.members.isEmpty()) {
      withdraw(cluster);
    } else {
      cluster.departedVolume += member.outline.box().volume();
    }
  }
}
