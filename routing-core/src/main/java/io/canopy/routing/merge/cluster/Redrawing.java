package io.canopy.routing.merge.cluster;

import java.util.List;

/** Keeps the outline of a cluster close around its members as they go, or are replaced. */
final class Redrawing {
  /** Drawing a cluster of up to so many members is cheap enough for any change. */
  private static final int CHEAP = 32;

  /** A larger one waits until one in so many has gone, which pays for the work. */
  private static final int DEPARTURES_TO_PAY = 8;

  /** With up to so many inputs, no corner is cut to save time. */
  private static final int FEW_INPUTS = 256;

  /** Where a budget binds, an outline stays until this part of what it was for has gone. */
  private static final double LOSS_BORNE = 0.1;

  /**
   * It also stays only while the waste of those that went is below this part of its room's price.
   */
  private static final double WASTE_BORNE = 0.25;

  private final Clusters clusters;
  private final Outlines outlines;
  private final Space space;
  private final Greedy greedy;
  private final Steering steering;

  Redrawing(Clusters clusters, Outlines outlines, Space space, Greedy greedy, Steering steering) {
    this.clusters = clusters;
    this.outlines = outlines;
    this.space = space;
    this.greedy = greedy;
    this.steering = steering;
  }

  /**
   * Puts a member in the cluster that its predecessor has left, with no search, and tells whether
   * it did. It does not if room of its own would be cheaper.
   */
  boolean inherit(Member heir, Member predecessor) {
    Cluster cluster = predecessor.cluster();
    if (!cluster.isAlive() || steering.rate() > 0 || space.inputs() <= FEW_INPUTS) {
      return false;
    }
    double before = predecessor.outline.box().volume();
    double growth = heir.outline.box().volume() - before;
    Outline outline = cluster.outline;
    if (!outline.filter.covers(heir.filter)) {
      outline = outlines.around(List.of(outline, heir.outline));
      double added = outline.passed() - cluster.outline.passed();
      double asked = outline.passed() * growth / outline.box().volume();
      if (!steering.hints().isEmpty()
          || !outlines.fits(outline)
          || added - asked > greedy.price() * space.of(heir.outline.length)) {
        return false;
      }
    }
    Demand wanted =
        outlines.wantedOf(cluster).plus(new Demand(0, Math.max(0, growth)), Demand.NONE);
    clusters.join(heir, cluster);
    cluster.departed -= growth > 0 ? 1 : 0;
    cluster.departedVolume -= before + Math.min(0, growth);
    clusters.redraw(cluster, outline, wanted, true);
    return true;
  }

  /** Shrinks the cluster that a member has left, if that is worth a message yet. */
  void afterLossOf(Member gone) {
    Cluster cluster = gone.cluster();
    if (cluster.isAlive()
        && cluster.departed > 0
        && (cluster.outline.filter.equals(gone.filter)
            || (isAffordable(cluster) && isWorthIt(cluster)))) {
      redraw(cluster);
    }
  }

  private static boolean isAffordable(Cluster cluster) {
    return cluster.size() <= Math.max(CHEAP, DEPARTURES_TO_PAY * cluster.departed);
  }

  private boolean isWorthIt(Cluster cluster) {
    return space.inputs() <= FEW_INPUTS
        || !cluster.forced
        || !space.isTight()
        || cluster.departed >= cluster.size()
        || outlines.wasteOf(cluster) * cluster.departed
            > WASTE_BORNE * cluster.size() * greedy.price() * space.of(cluster.outline.length)
        || cluster.departedVolume > LOSS_BORNE * outlines.wantedOf(cluster).independent();
  }

  /** Shrinks a cluster that has lost members, and judges any other by the present estimate. */
  void refresh(Cluster cluster) {
    if (cluster.isAlive() && cluster.departed > 0) {
      redraw(cluster);
    } else if (cluster.isAlive()) {
      adopt(cluster, outlines.cluster(cluster.members, cluster.outline));
    }
  }

  /** Draws a cluster around the members that it now has. They are not divided up anew. */
  private void redraw(Cluster cluster) {
    if (cluster.outline.isMatchAll() && steering.budget().mostFilters() > 1) {
      // Match-all says nothing of which members go together.
      clusters.dissolve(cluster).forEach(member -> clusters.add(outlines.cluster(List.of(member))));
    } else if (space.countsCharacters() && !space.hasToSpare(1)) {
      adopt(cluster, outlines.clusterLike(cluster.members, cluster.outline));
    } else {
      adopt(cluster, outlines.cluster(cluster.members));
    }
  }

  private void adopt(Cluster cluster, Cluster drawn) {
    cluster.departed = 0;
    cluster.departedVolume = 0;
    clusters.redraw(cluster, drawn.outline, drawn.wanted, drawn.forced);
  }
}
