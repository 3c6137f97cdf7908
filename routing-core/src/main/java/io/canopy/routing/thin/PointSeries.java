package io.canopy.routing.thin;

import io.canopy.filter.Notification;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Delta compression of points, by Euclid's distance or by a user's. */
final class PointSeries extends RunSeries {
  private final Reading[] attributes;
  private final ToDoubleBiFunction<double[], double[]> distance;

  /** The point of each slot. The application's series share the list, as they do the slots. */
  private final List<double[]> points;

  private double[] current = {};
  private double @Nullable [] reference;

  PointSeries(
      CandidateSets sets,
      Need.Change need,
      boolean findsRuns,
      Reading[] attributes,
      List<double[]> points) {
    super(sets, need, findsRuns);
    this.attributes = attributes;
    this.distance = need.distance();
    this.points = points;
  }

  @Override
  boolean read(Notification tuple, int position) {
    current = new double[attributes.length];
    for (int i = 0; i < attributes.length; i++) {
      Number coordinate = attributes[i].number(tuple);
      if (coordinate == null) {
        return false;
      }
      current[i] = coordinate.doubleValue();
    }
    int before = latest;
    if (reference == null) {
      open(position, 0);
      reference = current;
    } else {
      double moved = distance.applyAsDouble(reference, current);
      if (Double.isNaN(moved)) {
        return false; // A user's function may return anything.
      } else if (place(position, 0, moved)) {
        reference = current;
      }
    }
    if (latest == points.size()) {
      points.add(current);
    } else if (latest != before) {
      points.set(latest, current);
    }
    return true;
  }

  @Override
  double distanceTo(int slot) {
    return distance.applyAsDouble(current, points.get(slot));
  }
}
