package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A condition on several values of a flat tuple, which is tried as it stands. */
public sealed interface Predication extends Formula permits Comparison, Inside {
  boolean holds(Function<Name, @Nullable Object> tuple);

  /**
   * Returns attribute filters that hold wherever this does. Every conjunction has those of its
   * parts, so a circle or a polygon is indexed, covered and merged through its box.
   */
  List<Constraint> box();
}
