package io.canopy.routing.merge.cluster;

import io.canopy.routing.traffic.Box;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArraySet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Finds the few clusters that are worth weighing as partners of one, by a quick guess. */
final class Scouting {
  /** Among so few clusters, all are looked at. */
  static final int FEW = 32;

  /** A merger that adds less than this part of the narrower cluster may just be the wider one. */
  static final double NEGLIGIBLE = 1e-3;

  /** So many members of a cluster look around them. */
  private static final int SCOUTS = 2;

  private final Clusters clusters;
  private final Outlines outlines;
  private final Space space;
  private final Steering steering;
  private final SplittableRandom random;

  Scouting(
      Clusters clusters,
      Outlines outlines,
      Space space,
      Steering steering,
      SplittableRandom random) {
    this.clusters = clusters;
    this.outlines = outlines;
    this.space = space;
    this.steering = steering;
    this.random = random;
  }

  /** Returns the likeliest partners of a cluster, the best first, and never the shunned one. */
  List<Cluster> finalists(Cluster cluster, Cluster shunned) {
    boolean keepsToRate = steering.rate() > 0 && !space.isTight();
    int most = steering.effort().finalists();
    List<Cluster> best = new ArrayList<>(most + 1);
    DoubleArrayList prices = new DoubleArrayList(most + 1);
    for (Cluster other : near(cluster)) {
      if (other.equals(cluster)
          || other.equals(shunned)
          || (keepsToRate && !mayKeepToRate(cluster.outline.box(), other.outline.box()))) {
        continue;
      }
      double price = roughPrice(cluster, other);
      int rank = best.size();
      while (rank > 0 && prices.getDouble(rank - 1) > price) {
        rank--;
      }
      if (rank < most) {
        best.add(rank, other);
        prices.add(rank, price);
      }
    }
    return best.subList(0, Math.min(most, best.size()));
  }

  private Collection<Cluster> near(Cluster cluster) {
    if (clusters.size() <= FEW) {
      return clusters.all.elements();
    }
    Effort effort = steering.effort();
    Set<Cluster> near = new ObjectArraySet<>(FEW);
    int scouts = Math.min(SCOUTS, cluster.size());
    for (int i = 0; i < scouts; i++) {
      Member scout = cluster.members.get(random.nextInt(cluster.size()));
      Neighbourhood.around(scout, (effort.steps() + scouts - 1) / scouts, near::add);
    }
    for (int i = 0; i < effort.strangers(); i++) {
      near.add(clusters.all.draw(random));
    }
    return near;
  }

  private boolean mayKeepToRate(Box a, Box b) {
    return a.volume() + b.volume()
        >= (1 - steering.rate()) * a.volumeAround(b, Box.Closing.NOTHING);
  }

  /** Guesses at the traffic that a merger adds, as if attributes were independent. */
  private double roughPrice(Cluster a, Cluster b) {
    if (!steering.hints().isEmpty() && a.members.get(0).kin != b.members.get(0).kin) {
      return Double.MAX_VALUE;
    }
    Box x = a.outline.box();
    Box y = b.outline.box();
    double volume = x.volumeAround(y, closingOf(a.outline, b.outline));
    return Math.max(0, volume - x.volume() - y.volume())
        + NEGLIGIBLE * (volume - Math.max(x.volume(), y.volume()));
  }

  private Box.Closing closingOf(Outline a, Outline b) {
    int extraTerms = a.box().extraTerms() + b.box().extraTerms();
    if (extraTerms >= Outlines.MOST_EXTRA_TERMS) {
      return Box.Closing.RANGES_AND_LISTS;
    } else if (space.countsCharacters()) {
      return Box.Closing.RANGES;
    } else if ((long) a.length + b.length <= steering.budget().mostCharacters()) {
      return Box.Closing.NOTHING;
    }
    return extraTerms < outlines.mostExtraTerms(List.of(a, b))
        ? Box.Closing.RANGES_BUT_ONE
        : Box.Closing.RANGES;
  }
}
