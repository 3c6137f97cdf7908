package io.canopy.routing.index.clue;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import org.jspecify.annotations.Nullable;

/**
 * A conjunction in a tree. To save memory a leaf stores the three fields, and makes an entry when
 * it is asked for one.
 *
 * @param group a small number that the entries of one key share, by which a match reports it once
 */
public record Entry(Conjunction conjunction, Object key, int group) {
  public Junction parts() {
    return Parts.of(conjunction);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Entry that
        && group == that.group
        && conjunction.equals(that.conjunction);
  }

  @Override
  public int hashCode() {
    return conjunction.hashCode() * 31 + group;
  }
}
