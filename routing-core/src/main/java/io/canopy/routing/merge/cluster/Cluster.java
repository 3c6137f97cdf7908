package io.canopy.routing.merge.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some inputs, and the conjunction that stands for them. Compared by identity. */
final class Cluster {
  final List<Member> members;
  Outline outline;

  /**
   * What its members want of the events that it passes. Null until asked for, if it has but one.
   */
  @Nullable Demand wanted;

  /** Whether it passes more than the rate allows, so that only the budget excuses it. */
  boolean forced;

  /** How many members have left since the outline was made. */
  int departed;

  /** The volume of what they alone wanted. */
  double departedVolume;

  /** Its best known merge, which is in the queue. */
  @Nullable Pair pair;

  Cluster(List<Member> members, Outline outline, @Nullable Demand wanted, boolean forced) {
    this.members = members;
    this.outline = outline;
    this.wanted = wanted;
    this.forced = forced;
  }

  int size() {
    return members.size();
  }

  /** Tells whether it is one of the clusters, and no more than a proposal or a memory. */
  boolean isAlive() {
    return !members.isEmpty() && equals(members.get(0).cluster);
  }
}
