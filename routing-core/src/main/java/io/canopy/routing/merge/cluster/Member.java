package io.canopy.routing.merge.cluster;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.routing.merge.stage.Hints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input of imperfect merging. Compared by identity. */
final class Member {
  final Conjunction filter;

  /** The input itself, unless it had to be widened to fit the length. */
  final Outline outline;

  /** See {@link Hints#kinOf}. */
  final int kin;

  /** Its place on each curve of the {@link Neighbourhood}. */
  List<Place> places = List.of();

  @Nullable Cluster cluster;

  /** Where it stands among its cluster's members. */
  int index;

  Member(Conjunction filter, Outline outline, int kin) {
    this.filter = filter;
    this.outline = outline;
    this.kin = kin;
  }

  Cluster cluster() {
    return requireNonNull(cluster);
  }
}
