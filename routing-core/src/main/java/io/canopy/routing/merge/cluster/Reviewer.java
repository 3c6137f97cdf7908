package io.canopy.routing.merge.cluster;

import com.google.common.collect.Lists;
import io.canopy.routing.traffic.Box;
import io.canopy.routing.traffic.Traffic;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Takes back merges that no longer pay. It divides one cluster, and keeps the division if there is
 * room for it, if a part is cheaper in another cluster, or if room is cheaper elsewhere.
 */
final class Reviewer {
  /**
   * Where there is room for all its members, a cluster of up to so many is not divided by steps.
   */
  private static final int MOST_SCATTERED = 8;

  /** The worst of so many clusters is the one that is reviewed. */
  private static final int DRAWN = 3;

  /**
   * A move must gain this many times what it costs, or it may only follow the estimate's errors.
   */
  private static final double MARGIN = 1.1;

  /** It must also gain this part of what the cluster passes, or it is not worth a message. */
  private static final double LEAST_GAIN = 0.005;

  private final Clusters clusters;
  private final Outlines outlines;
  private final Pairing pairing;
  private final Greedy greedy;
  private final Space space;
  private final Traffic traffic;
  private final SplittableRandom random;

  Reviewer(
      Clusters clusters,
      Outlines outlines,
      Pairing pairing,
      Greedy greedy,
      Space space,
      Traffic traffic,
      SplittableRandom random) {
    this.clusters = clusters;
    this.outlines = outlines;
    this.pairing = pairing;
    this.greedy = greedy;
    this.space = space;
    this.traffic = traffic;
    this.random = random;
  }

  /** Returns a forced cluster that passes much in vain. There is one. */
  Cluster choose() {
    Cluster worst = clusters.forced.draw(random);
    for (int i = 1; i < DRAWN; i++) {
      Cluster other = clusters.forced.draw(random);
      worst = outlines.wasteOf(other) > outlines.wasteOf(worst) ? other : worst;
    }
    return worst;
  }

  /** Judges one cluster by the present estimate, by which it may no longer keep to the rate. */
  void checkRate() {
    Cluster cluster = clusters.size() == 0 ? null : clusters.all.draw(random);
    if (cluster != null && !cluster.forced && cluster.size() > 1) {
      Cluster judged = outlines.cluster(cluster.members, cluster.outline);
      clusters.redraw(cluster, cluster.outline, judged.wanted, judged.forced);
    }
  }

  /** Tries one division of a cluster. */
  void review(Cluster cluster) {
    List<List<Member>> singly = Lists.partition(cluster.members, 1);
    double scattering =
        cluster.members.stream().mapToDouble(member -> space.of(member.outline.length)).sum();
    boolean mayScatter = space.hasToSpare(scattering - space.of(cluster.outline.length));
    if ((mayScatter && cluster.size() <= MOST_SCATTERED)
        || (!divide(cluster) && mayScatter && cluster.isAlive())) {
      replace(cluster, singly.stream().map(outlines::cluster).toList());
    }
  }

  private boolean divide(Cluster cluster) {
    double price = space.isTight() ? greedy.price() : 0;

    boolean saves = space.countsCharacters() && cluster.size() > 1 && !space.hasToSpare(1);
    List<Cluster> parts =
        Divisions.draw(cluster.members, random).stream()
            .map(
                part ->
                    saves ? outlines.clusterLike(part, cluster.outline) : outlines.cluster(part))
            .toList();
    double gain = cluster.outline.passed() - passedBy(parts);
    double extra =
        parts.stream().mapToDouble(part -> space.of(part.outline.length)).sum()
            - space.of(cluster.outline.length);
    if (gain <= LEAST_GAIN * cluster.outline.passed()
        || parts.stream().anyMatch(part -> part.outline.isMatchAll())) {
      return false;
    } else if (extra <= 0
        || space.hasToSpare(extra)
        || (space.isTight() && gain > MARGIN * price * extra)) {
      replace(cluster, parts);
      return true;
    }
    return parts.size() == 2 && move(cluster, parts, gain, extra, price);
  }

  /** Moves the smaller of two parts to another cluster, if that costs less than it gains. */
  private boolean move(
      Cluster cluster, List<Cluster> parts, double gain, double extra, double price) {
    Cluster leaving = parts.get(parts.get(0).size() <= parts.get(1).size() ? 0 : 1);
    Pair pair = pairing.best(leaving, cluster, 0);
    if (pair == null || pair.isLastResort()) {
      return false;
    }
    double lacking = extra - pair.saved();
    if (gain <= MARGIN * (pair.added() + (lacking > 0 ? price * lacking : 0))) {
      return false;
    }
    replace(cluster, parts);
    if (pair.isCurrent()) {
      greedy.take(pair);
    }
    return true;
  }

  private double passedBy(List<Cluster> parts) {
    double passed = parts.stream().mapToDouble(part -> part.outline.passed()).sum();
    Box common =
        parts.size() == 2
            ? parts.get(0).outline.box().intersection(parts.get(1).outline.box())
            : null;
    return passed - Demand.of(common, traffic).estimated();
  }

  private void replace(Cluster cluster, List<Cluster> parts) {
    clusters.dissolve(cluster);
    parts.forEach(clusters::add);
  }
}
