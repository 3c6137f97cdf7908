package io.canopy.routing.merge.cluster;

import com.google.common.base.Suppliers;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.pack.Packing;
import io.canopy.routing.merge.widen.Widening;
import io.canopy.routing.traffic.Box;
import io.canopy.routing.traffic.Side;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest way for a cluster to save room. */
final class Pairing {
  /** A merger that saves no room at all is priced as if it saved this much. */
  private static final double LEAST_SAVING = 1e-4;

  /** Shortening by filling gaps keeps this part of the extra terms. */
  private static final double TERMS_KEPT = 0.75;

  /**
   * In a table, a rate alone makes no merger of more extra terms, since each change sends it again.
   */
  private static final int SMALL_MERGER = 32;

  /** A cluster of so many members charges rent. */
  private static final int LARGE_HOST = 8;

  /** A conjunction keeps at least so many parts, unless it merges. */
  private static final int FEWEST_PARTS = 2;

  private final Clusters clusters;
  private final Outlines outlines;
  private final Space space;
  private final Steering steering;
  private final Widening widening;
  private final Scouting scouting;

  Pairing(
      Clusters clusters,
      Outlines outlines,
      Space space,
      Steering steering,
      Widening widening,
      SplittableRandom random) {
    this.clusters = clusters;
    this.outlines = outlines;
    this.space = space;
    this.steering = steering;
    this.widening = widening;
    this.scouting = new Scouting(clusters, outlines, space, steering, random);
  }

  /**
   * Returns the best pair that a cluster is found to have, or null if it has none.
   *
   * @param shunned a cluster that is no partner
   * @param goodPrice one so low that looking for a lower is not worth the time
   */
  @Nullable Pair best(Cluster cluster, Cluster shunned, double goodPrice) {
    PriorityQueue<Pair> pairs = new PriorityQueue<>(Pair.BEST_FIRST);
    for (Cluster partner : scouting.finalists(cluster, shunned)) {
      weigh(cluster, partner, pairs);
      Pair best = pairs.element();
      if (best.price() < goodPrice && best.standing() == Pair.Standing.COSTLY && !best.isDrawn()) {
        break;
      }
    }
    if (space.countsCharacters()
        && cluster.isAlive()
        && (pairs.isEmpty() || pairs.element().price() >= goodPrice)) {
      weighShortening(cluster, pairs);
    }
    return pairs.isEmpty() ? null : fitting(pairs);
  }

  /** Fitting a merger to the length is costly, so only the best so far is fitted. */
  private Pair fitting(PriorityQueue<Pair> pairs) {
    while (true) {
      Pair best = pairs.remove();
      if (!best.isDrawn() || outlines.fits(best.merger().get())) {
        return best;
      }
      pairs.add(fitted(best));
    }
  }

  /** Returns a pair whose merger has turned out too long, weighed again with one that fits. */
  Pair fitted(Pair pair) {
    return drawn(
        pair.a(), pair.b(), outlines.fitted(pair.merger().get()), commonTo(pair.a(), pair.b()));
  }

  /** Weighs the mergers of two clusters as boxes where that is enough, and else draws them. */
  private void weigh(Cluster a, Cluster b, Collection<Pair> pairs) {
    List<Outline> both = List.of(a.outline, b.outline);
    Box union = a.outline.box().union(b.outline.box());
    Demand common = commonTo(a, b);
    boolean plain = steering.hints().isEmpty() && !union.isMatchAll();
    if (plain
        && union.extraTerms() <= outlines.mostExtraTerms(both)
        && lengthOf(union, a, b) <= steering.budget().mostCharacters()) {
      pairs.add(pair(a, b, Suppliers.memoize(() -> outlines.around(both, union)), union, common));
    } else {
      pairs.add(drawn(a, b, outlines.around(both, union), common));
    }
    Box closed = space.countsCharacters() ? union.closed() : union;
    if (closed.extraTerms() < union.extraTerms()) {
      Supplier<Outline> merger =
          Suppliers.memoize(
              () ->
                  outlines.of(
                      widening.closed(
                          Parts.around(List.of(both.get(0).filter, both.get(1).filter))),
                      closed));
      pairs.add(plain ? pair(a, b, merger, closed, common) : drawn(a, b, merger.get(), common));
    }
  }

  /** Returns the pair that drops the condition that does least, or null if too few are left. */
  @Nullable Pair dropping(Cluster cluster) {
    Outline outline = cluster.outline;
    Side loosest = outline.box().loosest();
    if (loosest == null || Parts.of(outline.filter).count() <= FEWEST_PARTS) {
      return null;
    }
    Box box = outline.box().without(loosest);
    Supplier<Outline> shorter =
        Suppliers.memoize(
            () ->
                outlines.of(Parts.keeping(outline.filter, part -> !loosest.standsFor(part)), box));
    return steering.hints().isEmpty()
        ? pair(cluster, cluster, shorter, box, Demand.of(outline))
        : drawn(cluster, cluster, shorter.get(), Demand.of(outline));
  }

  /** Weighs dropping a condition, and filling the narrowest gaps. */
  private void weighShortening(Cluster cluster, Collection<Pair> pairs) {
    Outline outline = cluster.outline;
    Demand own = Demand.of(outline);
    Optional.ofNullable(dropping(cluster)).ifPresent(pairs::add);
    if (outline.box().hasGaps()) {
      long kept = (long) (TERMS_KEPT * Parts.extraTerms(outline.filter));
      Outline coarser = outlines.of(widening.coarsened(outline.filter, kept));
      if (coarser.length < outline.length && coarser.filter.size() < outline.filter.size()) {
        pairs.add(drawn(cluster, cluster, coarser, own));
      }
    }
  }

  private Demand commonTo(Cluster a, Cluster b) {
    return Demand.of(a.outline.box().intersection(b.outline.box()), steering.traffic());
  }

  /** Guesses the length of a box's conjunction from those of the clusters that it is made of. */
  private static int lengthOf(Box box, Cluster a, Cluster b) {
    double guessed = a.outline.box().length() + b.outline.box().length();
    return (int) (box.length() * ((double) a.outline.length + b.outline.length) / guessed);
  }

  /** Ranges side by side need an OR and brackets of their own, so they save no joint. */
  private Pair pair(Cluster a, Cluster b, Supplier<Outline> merger, Box box, Demand common) {
    return pair(
        a,
        b,
        merger,
        false,
        Demand.of(box, steering.traffic()),
        lengthOf(box, a, b) + (box.hasGaps() && !a.equals(b) ? Packing.JOINT : 0),
        common);
  }

  private Pair drawn(Cluster a, Cluster b, Outline merger, Demand common) {
    return pair(a, b, () -> merger, true, Demand.of(merger), merger.length, common);
  }

  private Pair pair(
      Cluster a,
      Cluster b,
      Supplier<Outline> merger,
      boolean isDrawn,
      Demand passed,
      int length,
      Demand common) {
    boolean alone = a.equals(b);
    boolean small =
        a.outline.box().extraTerms() + b.outline.box().extraTerms() < SMALL_MERGER
            || steering.effort().inBulk();
    double before = Demand.of(a.outline).plus(Demand.of(b.outline), common).estimated();
    double added = Math.max(0, passed.estimated() - before);
    double rent = alone ? 0 : a.size() < b.size() ? rent(a, b) : rent(b, a);
    double saved =
        space.of(a.outline.length) + (alone ? 0 : space.of(b.outline.length)) - space.of(length);
    Demand wanted =
        alone ? outlines.wantedOf(a) : outlines.wantedOf(a).plus(outlines.wantedOf(b), common);
    Pair.Standing standing = Pair.Standing.COSTLY;
    if (isDrawn && merger.get().isMatchAll()) {
      standing = Pair.Standing.MATCH_ALL;
    } else if (!steering.hints().isEmpty()
        && steering
            .hints()
            .areBrokenBy(merger.get().filter, List.of(a.outline.filter, b.outline.filter))) {
      standing = Pair.Standing.FORBIDDEN;
    } else if (!alone
        && ((small && wanted.justifies(passed, steering.rate()))
            || (rent == 0 && isNested(a.outline, b.outline, added)))) {
      standing = Pair.Standing.WELCOME;
    }
    return new Pair(
        a,
        b,
        List.of(a.outline, b.outline),
        merger,
        isDrawn,
        Math.max(added, rent),
        Math.max(LEAST_SAVING, saved),
        wanted,
        standing);
  }

  /**
   * Returns the guest's part of what a large cluster wastes. A cluster that is far too wide takes
   * in any filter for nothing, and so would never empty. Charged this, filters go elsewhere if they
   * can.
   */
  private double rent(Cluster guest, Cluster host) {
    return host.forced
            && host.size() >= LARGE_HOST
            && clusters.size() > Scouting.FEW
            && !steering.effort().inBulk()
        ? Math.max(0, outlines.wasteOf(host)) * guest.size() / host.size()
        : 0;
  }

  private static boolean isNested(Outline a, Outline b, double added) {
    return added <= Scouting.NEGLIGIBLE * Math.max(a.passed(), b.passed())
        && (a.filter.covers(b.filter) || b.filter.covers(a.filter));
  }
}
