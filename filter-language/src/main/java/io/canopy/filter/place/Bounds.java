package io.canopy.filter.place;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Numbers;
import java.util.List;

/** A box, borders included. One that crosses the date line has its west above its east. */
public record Bounds(double south, double north, double west, double east) {
  public ValueSet latitudes() {
    return ValueSet.of(between(south, north));
  }

  public ValueSet longitudes() {
    return west <= east
        ? ValueSet.of(between(west, east))
        : ValueSet.of(
            Line.NUMBER,
            List.of(between(-Sphere.MOST_LONGITUDE, east), between(west, Sphere.MOST_LONGITUDE)));
  }

  private static Interval between(double low, double high) {
    return new Interval(
        Line.NUMBER,
        Cut.below(Line.NUMBER, Numbers.of(low)),
        Cut.above(Line.NUMBER, Numbers.of(high)));
  }
}
