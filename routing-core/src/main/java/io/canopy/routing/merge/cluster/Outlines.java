package io.canopy.routing.merge.cluster;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.merge.widen.Widening;
import io.canopy.routing.traffic.Box;
import io.canopy.routing.traffic.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Draws the conjunction around some members, within the budget's length and a bound on terms. */
final class Outlines {
  /** A cluster lists no more values and ranges than this beyond what its longest part does. */
  static final int MOST_EXTRA_TERMS = 127;

  /** A merger may start out this much too long, since rounding its numbers may make it fit. */
  private static final double ROUNDING_ROOM = 1.2;

  /** Up to so many members, what they want in common is worked out, for the sake of a rate. */
  private static final int MOST_COMPARED = 32;

  private final Traffic traffic;
  private final Widening widening;
  private final BudgetMeter budget;
  private final Hints hints;
  private final double rate;

  Outlines(Widening widening, Steering steering) {
    this.widening = widening;
    this.traffic = steering.traffic();
    this.budget = steering.budget();
    this.hints = steering.hints();
    this.rate = steering.rate();
  }

  /** Returns the outline of a conjunction, which may be too long. */
  Outline of(Conjunction filter) {
    return new Outline(filter, budget.limitsLength() ? budget.lengthOf(filter) : 0, traffic);
  }

  boolean fits(Outline outline) {
    return outline.length <= budget.mostCharacters() || outline.isMatchAll();
  }

  /** Returns an outline that covers the given one and fits. */
  Outline fitted(Outline outline) {
    return fits(outline) ? outline : of(widening.fitted(outline.filter));
  }

  /** Returns the most terms, beyond one for each part, that a merger of outlines may have. */
  long mostExtraTerms(List<Outline> parts) {
    long longest = 0;
    long terms = 0;
    long length = 0;
    int fewestParts = Integer.MAX_VALUE;
    for (Outline part : parts) {
      longest = Math.max(longest, Parts.extraTerms(part.filter));
      fewestParts = Math.min(fewestParts, Parts.of(part.filter).count());
      terms += part.filter.size();
      length += part.length;
    }
    long most =
        longest > 2 * MOST_EXTRA_TERMS
            ? longest
            : MOST_EXTRA_TERMS + Math.min(longest, MOST_EXTRA_TERMS);
    return length == 0
        ? most
        : Longs.constrainToRange(
            (long) (ROUNDING_ROOM * budget.mostCharacters() * terms / length) - fewestParts,
            0,
            most);
  }

  /** Returns an outline around others, which may still be a little too long. */
  Outline around(List<Outline> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : around(parts, Box.union(Lists.transform(parts, Outline::box)));
  }

  /** As {@link #around(List)}, where the union of their boxes is at hand. */
  Outline around(List<Outline> parts, Box box) {
    Conjunction union = Parts.around(Lists.transform(parts, part -> part.filter));
    // A deletion can cut a range in two, and is not to cost a cluster the gaps that it had.
    long most = mostExtraTerms(parts) * (parts.size() > 2 && !budget.limitsLength() ? 2 : 1);
    if (Parts.extraTerms(union) > most
        && (Parts.extraTerms(union) > MOST_EXTRA_TERMS || !budget.fits(union))) {
      return of(widening.coarsened(union, most));
    }
    return of(union, box);
  }

  /**
   * Returns the outline of a conjunction that was weighed as a box, which it keeps if it agrees.
   */
  Outline of(Conjunction filter, Box box) {
    return box.parts() == Parts.of(filter).count() && !box.isStale() && hints.isEmpty()
        ? of(filter).with(box)
        : of(filter);
  }

  /** Returns a proposal for a cluster of members. */
  Cluster cluster(List<Member> members) {
    return cluster(members, fitted(around(Lists.transform(members, member -> member.outline))));
  }

  /** Returns a proposal that is no longer than a wider outline, and so saves room as that did. */
  Cluster clusterLike(List<Member> members, Outline model) {
    Outline outline = around(Lists.transform(members, member -> member.outline));
    if (outline.length > model.length) {
      Set<String> kept = model.filter.attributes();
      outline =
          of(
              Parts.keeping(
                  outline.filter,
                  part -> !(part instanceof Constraint on) || kept.contains(on.name().text())));
    }

    if (outline.length > model.length) {
      outline = of(widening.closedLike(outline.filter, model.filter));
    }
    return cluster(members, fitted(outline));
  }

  Cluster cluster(List<Member> members, Outline outline) {
    if (members.size() == 1 && members.get(0).outline.equals(outline)) {
      return new Cluster(new ArrayList<>(members), outline, null, false);
    }
    Demand wanted = wantedBy(members);
    boolean exact =
        members.stream().anyMatch(member -> member.outline.filter.equals(outline.filter));
    boolean allowed =
        rate > 0
            && !exact
            && wanted.justifies(Demand.of(outline), rate)
            && (hints.isEmpty()
                || !hints.areBrokenBy(
                    outline.filter, Lists.transform(members, member -> member.filter)));
    return new Cluster(new ArrayList<>(members), outline, wanted, !exact && !allowed);
  }

  /** Returns the share of events that a cluster passes in vain. */
  double wasteOf(Cluster cluster) {
    return cluster.outline.passed() - wantedOf(cluster).estimated();
  }

  Demand wantedOf(Cluster cluster) {
    if (cluster.wanted == null) {
      cluster.wanted = wantedBy(cluster.members);
    }
    return cluster.wanted;
  }

  /** Each member adds what lies outside the box around those before it, which is never too much. */
  private Demand wantedBy(List<Member> members) {
    Demand wanted = Demand.NONE;
    Box before = null;
    for (int i = 0; i < members.size(); i++) {
      Outline outline = members.get(i).outline;
      Box common = before == null ? null : before.intersection(outline.box());
      Demand own =
          rate > 0
              ? new Demand(traffic.surelyShare(outline.box()), outline.box().volume())
              : Demand.of(outline);
      wanted = wanted.plus(own, Demand.of(common, traffic));
      if (rate > 0 && i + 1 < members.size() && i < MOST_COMPARED) {
        before = before == null ? outline.box() : before.union(outline.box());
      }
    }
    return wanted;
  }
}
