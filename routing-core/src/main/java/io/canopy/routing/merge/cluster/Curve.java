package io.canopy.routing.merge.cluster;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Places, linked in their order. A few of them are also <i>signposts</i> in a tree, which leads a
 * newcomer to within some steps of where it belongs. So most places leave without a search.
 */
final class Curve {
  /** About one place in so many is a signpost. */
  private static final int SPACING = 6;

  private final TreeSet<Place> signposts = new TreeSet<>();
  private @Nullable Place first;

  void add(Place place) {
    Place before = signposts.lower(place);
    Place after = before == null ? first : before.next;
    while (after != null && after.compareTo(place) < 0) {
      before = after;
      after = after.next;
    }
    link(before, place);
    link(place, after);
    if (isSignpost(place)) {
      signposts.add(place);
    }
  }

  void remove(Place place) {
    if (isSignpost(place)) {
      signposts.remove(place);
    }
    link(place.previous, place.next);
    place.previous = null;
    place.next = null;
  }

  private static boolean isSignpost(Place place) {
    return HashCommon.murmurHash3(place.serial) % SPACING == 0;
  }

  private void link(@Nullable Place before, @Nullable Place after) {
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after != null) {
      after.previous = before;
    }
  }
}
