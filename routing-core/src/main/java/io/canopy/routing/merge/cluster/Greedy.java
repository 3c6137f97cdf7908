package io.canopy.routing.merge.cluster;

import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.stage.BudgetMeter;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges the pair with the lowest price. Each cluster has its best known pair in a queue. A table
 * has no time to keep those all current, so it looks for more only when the best is dear.
 */
final class Greedy {
  /** The price of room is about the mean of so many merges, each counted up to so many times it. */
  private static final int PRICES_AVERAGED = 16;

  private static final double OUTLIER = 8;

  /** A pair is dear at this many times that price. Each search in vain doubles what is borne. */
  private static final double DEAR = 1.5;

  private static final int MOST_SEARCHES = 12;

  /** After so many merges that have opened no place for a conjunction, it must give way itself. */
  private static final int SQUEEZES_IN_VAIN = 3;

  private final Clusters clusters;
  private final Pairing pairing;
  private final Outlines outlines;
  private final Space space;
  private final Neighbourhood neighbourhood;
  private final Steering steering;
  private final PriorityQueue<Pair> queue = new PriorityQueue<>(1, Pair.BEST_FIRST);
  private double price;

  Greedy(
      Clusters clusters,
      Pairing pairing,
      Outlines outlines,
      Space space,
      Neighbourhood neighbourhood,
      Steering steering) {
    this.clusters = clusters;
    this.pairing = pairing;
    this.outlines = outlines;
    this.space = space;
    this.neighbourhood = neighbourhood;
    this.steering = steering;
  }

  /** Returns what a filter's worth of room has lately cost, in traffic. */
  double price() {
    return price;
  }

  /** Tells whether a search would see all members. */
  boolean canSearch() {
    return neighbourhood.isComplete();
  }

  /** Makes the merges that the rate welcomes, and those that the budget demands. */
  void settle() {
    if (steering.rate() > 0) {
      pairWaiting(Integer.MAX_VALUE);
    }
    for (int inVain = 0; !space.settle(); ) {
      neighbourhood.place(Integer.MAX_VALUE);
      Cluster stuck = steering.effort().inBulk() ? null : space.stuck();
      Pair own =
          stuck != null && inVain++ >= SQUEEZES_IN_VAIN ? pairing.best(stuck, stuck, 0) : null;
      if (own == null || own.isLastResort() || take(own) == null) {
        squeeze();
      }
    }
  }

  /** Lets a cluster look for its best pair, and merges for as long as that is welcome. */
  void pair(Cluster cluster) {
    for (Cluster next = cluster; next != null && next.isAlive(); ) {
      clusters.unpaired.remove(next);
      Pair best = pairing.best(next, next, steering.effort().contentment() * price);
      if (best == null || best.standing() != Pair.Standing.WELCOME) {
        enqueue(next, best);
        return;
      }
      next = take(best);
    }
  }

  /** Lets up to so many of the clusters look for partners that have waited longest. */
  void pairWaiting(int most) {
    for (int i = 0; i < most && !clusters.unpaired.isEmpty(); i++) {
      pair(clusters.unpaired.first());
    }
  }

  private void enqueue(Cluster cluster, @Nullable Pair pair) {
    cluster.pair = steering.budget().mostFilters() == BudgetMeter.ANY ? null : pair;
    if (cluster.pair != null) {
      queue.add(cluster.pair);
    }
  }

  /** Saves some room at the lowest price that is known. There are at least two clusters. */
  void squeeze() {
    int before = clusters.size();
    boolean inBulk = steering.effort().inBulk();
    for (int searches = 0; clusters.size() == before; ) {
      Pair best = peek();
      boolean mayLook = !clusters.unpaired.isEmpty();
      if (best != null && !best.isCurrent()) {
        best.a().pair = null;
        clusters.unpaired.add(best.a());
      } else if (best == null) {
        pair(mayLook ? clusters.unpaired.last() : clusters.all.elements().get(0));
      } else if (mayLook && (inBulk || best.isLastResort())) {
        pair(clusters.unpaired.first());
      } else if (mayLook
          && searches < MOST_SEARCHES
          && best.price() > Math.scalb(DEAR * price, searches++)) {
        pair(clusters.unpaired.last());
      } else {
        Cluster merged = take(best);
        if (merged != null) {
          followUp(merged, best);
          return;
        }
      }
    }
  }

  /** A shortened cluster may go on so, and a merger that has lost a condition may cover others. */
  private void followUp(Cluster merged, Pair pair) {
    price +=
        ((price == 0 ? pair.price() : Math.min(pair.price(), OUTLIER * price)) - price)
            / PRICES_AVERAGED;
    int parts = Parts.of(merged.outline.filter).count();
    if (pair.a().equals(pair.b())) {
      enqueue(merged, pairing.dropping(merged));
    } else if (pair.from().stream().allMatch(part -> parts < Parts.of(part.filter).count())) {
      pair(merged);
    }
  }

  /** Returns the merged cluster, or null if the merger was too long and has been weighed again. */
  @Nullable Cluster take(Pair pair) {
    Cluster a = pair.a();
    Cluster b = pair.b();
    Outline merger = pair.merger().get();
    if (!outlines.fits(merger)) {
      enqueue(a, pairing.fitted(pair));
      return null;
    }
    a.pair = null;
    clusters.unpaired.add(a);
    boolean forced = pair.standing() != Pair.Standing.WELCOME || a.forced || b.forced;
    return a.equals(b)
        ? clusters.redraw(a, merger, pair.wanted(), true)
        : clusters.unite(a, b, merger, pair.wanted(), forced);
  }

  private @Nullable Pair peek() {
    while (!queue.isEmpty() && !isQueued(queue.element())) {
      queue.remove();
    }
    return queue.peek();
  }

  @SuppressWarnings("ReferenceEquality") // An equal pair that was queued again has its own entry.
  private static boolean isQueued(Pair pair) {
    return pair.a().pair == pair;
  }

  /** Lets go of the pairs of clusters that are gone, once they are most of the queue. */
  void tidy() {
    if (queue.size() > 2 * clusters.size()) {
      queue.removeIf(pair -> !isQueued(pair));
    }
  }
}
