package io.canopy.format;

import com.google.common.base.Ascii;
import io.canopy.filter.Filter;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Parts;
import java.util.List;
import java.util.Optional;

/** Words what a target has made of a filter's conditions. */
final class Widenings {
  private static final int LONGEST_QUOTED = 120;

  private Widenings() {}

  /** Returns each condition of a filter once, as a filter of its own. */
  static List<Filter> conditionsOf(Filter filter) {
    return filter.conjunctions().stream()
        .flatMap(conjunction -> Parts.of(conjunction).stated().stream())
        .distinct()
        .map(part -> Internals.filterOf(Junction.allOf(List.of(part))))
        .toList();
  }

  /**
   * Returns a sentence, unless what was written matches no more than the condition.
   *
   * @param meant the condition, or a filter that is known to match the same
   */
  static Optional<String> of(Filter condition, Filter meant, Filter written, String text) {
    if (written.equals(Filter.all())) {
      return Optional.of(quoted(condition) + " is dropped");
    }
    return meant.covers(written)
        ? Optional.empty()
        : Optional.of(quoted(condition) + " is widened to " + quoted(text));
  }

  private static String quoted(Object condition) {
    return Ascii.truncate(condition.toString(), LONGEST_QUOTED, "...");
  }
}
