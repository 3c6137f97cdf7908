package io.canopy.routing.merge.cluster;

import io.canopy.filter.Conjunction;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.traffic.Box;
import io.canopy.routing.traffic.Traffic;
import org.jspecify.annotations.Nullable;

/** A conjunction with its length, and what the estimate makes of it. */
final class Outline {
  final Conjunction filter;

  /** Zero if no length is limited. */
  final int length;

  private final Traffic traffic;
  private @Nullable Box box;
  private long checkedAt;

  Outline(Conjunction filter, int length, Traffic traffic) {
    this.filter = filter;
    this.length = length;
    this.traffic = traffic;
  }

  /** Takes a box that is known to be this one's, which spares making it from the conjunction. */
  Outline with(Box known) {
    box = known;
    checkedAt = traffic.renewals();
    return this;
  }

  Box box() {
    if (box == null || (checkedAt != traffic.renewals() && box.isStale())) {
      box = traffic.box(filter);
    }
    checkedAt = traffic.renewals();
    return box;
  }

  /** Returns the share of events that it lets through. */
  double passed() {
    return traffic.share(box());
  }

  boolean isMatchAll() {
    return Parts.of(filter).count() == 0;
  }
}
