package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import io.canopy.filter.place.Area;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Whether a place lies in an area has a given outcome. UNKNOWN is neither outcome. */
public record Inside(Name latitude, Name longitude, Area area, boolean outcome)
    implements Predication {
  static final Comparator<Inside> ORDER =
      Comparator.comparing(Inside::latitude)
          .thenComparing(Inside::longitude)
          .thenComparing(Inside::area)
          .thenComparing(Inside::outcome);

  @Override
  public boolean holds(Function<Name, @Nullable Object> tuple) {
    Object y = new Expression.Attribute(latitude).evaluate(tuple);
    Object x = new Expression.Attribute(longitude).evaluate(tuple);
    return x != null
        && y != null
        && area.contains(Expression.Distance.degreesOf(y), Expression.Distance.degreesOf(x))
            == outcome;
  }

  @Override
  public List<Constraint> box() {
    return outcome ? Constraint.ofBox(latitude, longitude, area.bounds()) : List.of();
  }

  @Override
  public void forEachName(Consumer<Name> action) {
    action.accept(latitude);
    action.accept(longitude);
  }

  @Override
  public long size() {
    return area.points();
  }
}
