package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import io.canopy.filter.place.Bounds;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Recents;
import java.util.List;
import java.util.function.Consumer;

/**
 * An attribute's value is in a set: an attribute filter or, in the view of a pattern, a residual.
 */
public record Constraint(Name name, ValueSet values) implements Formula {
  private static final Recents<Constraint> RECENT = new Recents<>(14);

  /** Returns the canonical formula, which is a constant if the set is empty or everything. */
  public static Formula of(Name name, ValueSet values) {
    if (values.isEmpty() || values.isEverything()) {
      return Junction.constant(values.isEverything());
    }
    Constraint constraint = new Constraint(name, values);
    return values.isSmall() ? RECENT.share(constraint) : constraint;
  }

  static List<Constraint> ofBox(Name latitude, Name longitude, Bounds box) {
    return List.of(
        new Constraint(latitude, box.latitudes()), new Constraint(longitude, box.longitudes()));
  }

  /** Tells whether this is an attribute filter, and no residual. */
  public boolean isAttributeFilter() {
    return values.view() instanceof Line;
  }

  @Override
  public void forEachName(Consumer<Name> action) {
    action.accept(name);
  }

  @Override
  public long size() {
    return Math.max(1, values.intervalCount());
  }
}
