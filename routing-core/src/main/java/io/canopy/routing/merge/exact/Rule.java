package io.canopy.routing.merge.exact;

import io.canopy.filter.Conjunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which conjunctions merge at no cost, and into what. */
public interface Rule {
  /** Returns hashes of which two conjunctions that merge have one in common. */
  long[] keys(Conjunction filter);

  /** Returns the keys, less any for adding to a list that has more than so many terms. */
  default long[] keys(Conjunction filter, int mostTerms) {
    return keys(filter);
  }

  /**
   * Returns the merger of two or more conjunctions that have a key in common, or null if there is
   * none.
   */
  @Nullable Conjunction merge(List<Conjunction> filters);

  /** Tells whether a merger is known to match nothing that its parts do not. */
  boolean isPerfect();
}
