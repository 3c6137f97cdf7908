package io.canopy.filter.notation;

import io.canopy.filter.set.Line;
import org.jspecify.annotations.Nullable;

/** Decides which names a filter may use, and how. */
public interface Vocabulary {
  /**
   * Returns why an attribute may not be used so, or null if it may.
   *
   * @param line the type that it is read as; {@link Line#PRESENCE} if that is not fixed
   * @param sought the literal that it is to equal or differ from, if there is one
   */
  @Nullable String objection(String name, Line line, @Nullable Object sought);

  /** Tells whether a name is known to be an attribute's, so that its use is no slip. */
  default boolean declares(String name) {
    return false;
  }
}
