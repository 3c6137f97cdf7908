package io.canopy.routing.index.clue;

import com.google.common.primitives.Doubles;
import io.canopy.filter.formula.Circle;
import io.canopy.filter.place.Sphere;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * The event's place lies in a circle. The tree goes by the circle's box, and this decides on those
 * that are left, without fetching the conjunction or a sine: two places are within a distance just
 * if the chord between them is within a length.
 *
 * <p>As longs it is the slots of its columns, the centre as a unit vector, and that length.
 */
public record Disc(Column latitude, Column longitude, Circle circle) implements Clue {
  public static final int LONGS = 5;

  /** The evaluator decides on a chord that is this near the length, some 60 µm on the earth. */
  private static final double DOUBT = 1e-11;

  public void appendTo(LongArrayList code) {
    double[] centre = new double[3];
    toVector(circle.north(), circle.east(), centre);
    code.add((long) latitude.slot << Integer.SIZE | longitude.slot);
    for (double part : centre) {
      code.add(Double.doubleToRawLongBits(part));
    }
    double angle = Doubles.constrainToRange(circle.metres() / Sphere.RADIUS, 0, Math.PI);
    code.add(Double.doubleToRawLongBits(2 * Math.sin(angle / 2)));
  }

  /** Works out the unit vector of a place, which is NaN if that is no place. */
  public static void toVector(double north, double east, double[] vector) {
    double latitude = Sphere.isPlace(north, east) ? Math.toRadians(north) : Double.NaN;
    vector[0] = Math.cos(latitude) * Math.cos(Math.toRadians(east));
    vector[1] = Math.cos(latitude) * Math.sin(Math.toRadians(east));
    vector[2] = Math.sin(latitude);
  }

  /** Returns 1 if a vector surely lies in the disc at an index, -1 if it surely does not, or 0. */
  public static int judge(long[] code, int at, double[] vector) {
    double x = Double.longBitsToDouble(code[at + 1]) - vector[0];
    double y = Double.longBitsToDouble(code[at + 2]) - vector[1];
    double z = Double.longBitsToDouble(code[at + 3]) - vector[2];
    double spare = Double.longBitsToDouble(code[at + 4]) - Math.sqrt(x * x + y * y + z * z);
    return spare > DOUBT ? 1 : spare < -DOUBT ? -1 : 0;
  }
}
