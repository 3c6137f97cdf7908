package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import io.canopy.filter.place.Sphere;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The circle outside which a comparison cannot hold, as for {@code DISTANCE(lat, lon, 60, 25) <
 * 500}.
 *
 * @param latitude the attribute, and {@code north} its value at the centre
 * @param longitude the attribute, and {@code east} its value at the centre
 * @param filled whether the comparison holds everywhere inside, the border perhaps apart
 */
public record Circle(
    Name latitude, Name longitude, double north, double east, double metres, boolean filled) {
  /** Widens a radius that was multiplied out by more than rounding can have taken from it. */
  private static final double MARGIN = 1 + 1e-12;

  /** Returns the circle of a formula, or null if it has none. */
  public static @Nullable Circle of(Formula formula) {
    if (!(formula instanceof Comparison comparison
        && comparison.outcome()
        && comparison.right() instanceof Expression.Literal bound
        && bound.value() instanceof Number most)) {
      return null;
    }
    Relation relation = comparison.relation();
    boolean filled = relation == Relation.LESS || relation == Relation.AT_MOST;
    if (!filled && relation != Relation.EQUAL) {
      return null;
    } else if (comparison.left() instanceof Expression.Chain chain) {
      double unit = unitOf(chain);
      return unit > 0
          ? around(chain.operands().get(0), most.doubleValue() * unit * MARGIN, false)
          : null;
    }
    return around(comparison.left(), most.doubleValue(), filled);
  }

  /** Returns the metres in the unit of a distance that is divided or multiplied, and else 0. */
  private static double unitOf(Expression.Chain chain) {
    Arithmetic operation = chain.operations().get(0);
    double factor =
        chain.operations().size() == 1
                && chain.operands().get(1) instanceof Expression.Literal literal
            ? Expression.Distance.degreesOf(literal.value())
            : 0;
    if (factor < 1e-9 || factor > 1e9) {
      return 0;
    }
    return operation == Arithmetic.DIVIDE ? factor : operation == Arithmetic.TIMES ? 1 / factor : 0;
  }

  private static @Nullable Circle around(Expression measured, double metres, boolean filled) {
    return measured instanceof Expression.Distance distance
            && distance.operands().get(0) instanceof Expression.Attribute latitude
            && distance.operands().get(1) instanceof Expression.Attribute longitude
            && distance.operands().get(2) instanceof Expression.Literal north
            && distance.operands().get(3) instanceof Expression.Literal east
        ? new Circle(
            latitude.name(),
            longitude.name(),
            ((Number) north.value()).doubleValue(),
            ((Number) east.value()).doubleValue(),
            metres,
            filled)
        : null;
  }

  List<Constraint> box() {
    return Constraint.ofBox(latitude, longitude, Sphere.around(north, east, metres));
  }

  /**
   * Tells whether this is a filled circle with another one well inside it. The margin keeps the
   * relation sound and transitive, whatever the rounding.
   */
  public boolean surrounds(Circle other) {
    return filled
        && other.filled
        && latitude.equals(other.latitude)
        && longitude.equals(other.longitude)
        && other.metres + Sphere.SLACK <= metres
        && Sphere.distance(north, east, other.north, other.east)
                + Math.max(0, other.metres)
                + Sphere.SLACK
            <= metres;
  }
}
