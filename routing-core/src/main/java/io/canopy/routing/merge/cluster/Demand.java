package io.canopy.routing.merge.cluster;

import io.canopy.routing.traffic.Box;
import io.canopy.routing.traffic.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * A share of events, by two reckonings. A rate must hold by both: the estimate rests on few
 * witnesses in any one place, and picking the mergers that it likes best picks its errors too.
 *
 * @param estimated by the estimate
 * @param independent if no attribute had anything to do with another
 */
record Demand(double estimated, double independent) {
  static final Demand NONE = new Demand(0, 0);

  static Demand of(Outline outline) {
    return new Demand(outline.passed(), outline.box().volume());
  }

  static Demand of(@Nullable Box box, Traffic traffic) {
    return box == null ? NONE : new Demand(traffic.share(box), box.volume());
  }

  /** Returns at least what this and another come to, if they have at most so much in common. */
  Demand plus(Demand other, Demand common) {
    return new Demand(
        sum(estimated, other.estimated, common.estimated),
        sum(independent, other.independent, common.independent));
  }

  private static double sum(double a, double b, double common) {
    return a + b - Math.min(common, Math.min(a, b));
  }

  /** Tells whether a filter that passes so much to meet this demand keeps to a rate. */
  boolean justifies(Demand passed, double rate) {
    return rate > 0
        && estimated >= (1 - rate) * passed.estimated
        && independent >= (1 - rate) * passed.independent;
  }
}
