package io.canopy.filter.place;

/** The earth as a sphere. {@link StrictMath} gives every router the same box for a circle. */
public final class Sphere {
  /** The mean radius, in metres. */
  public static final double RADIUS = 6_371_008.8;

  public static final int MOST_LATITUDE = 90;
  public static final int MOST_LONGITUDE = 180;

  /** A millimetre, which is far more than any error of rounding in a distance. */
  public static final double SLACK = 1e-3;

  /** A box has six decimals, or a tenth of a metre, so that it prints short. */
  private static final double STEPS_IN_A_DEGREE = 1e6;

  private Sphere() {}

  /** Tells whether two numbers, either of which may be NaN, name a place. */
  public static boolean isPlace(double latitude, double longitude) {
    return Math.abs(latitude) <= MOST_LATITUDE && Math.abs(longitude) <= MOST_LONGITUDE;
  }

  /**
   * Returns the metres between two places, or NaN if either is none. Vincenty's form is as exact
   * for opposite places as for close ones.
   */
  public static double distance(
      double latitudeA, double longitudeA, double latitudeB, double longitudeB) {
    if (!isPlace(latitudeA, longitudeA) || !isPlace(latitudeB, longitudeB)) {
      return Double.NaN;
    }
    double a = Math.toRadians(latitudeA);
    double b = Math.toRadians(latitudeB);
    double turn = Math.toRadians(longitudeB - longitudeA);
    double east = Math.cos(b) * Math.sin(turn);
    double north = Math.cos(a) * Math.sin(b) - Math.sin(a) * Math.cos(b) * Math.cos(turn);
    double up = Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b) * Math.cos(turn);
    return RADIUS * Math.atan2(Math.sqrt(east * east + north * north), up);
  }

  /** Returns a box around all that lies within so many metres of a place. */
  public static Bounds around(double latitude, double longitude, double metres) {
    double angle = (Math.max(0, metres) + SLACK) / RADIUS;
    double south = down(latitude - Math.toDegrees(angle));
    double north = up(latitude + Math.toDegrees(angle));
    if (south <= -MOST_LATITUDE || north >= MOST_LATITUDE) {
      return new Bounds(
          Math.max(south, -MOST_LATITUDE),
          Math.min(north, MOST_LATITUDE),
          -MOST_LONGITUDE,
          MOST_LONGITUDE);
    }
    double ratio = StrictMath.sin(angle) / StrictMath.cos(Math.toRadians(latitude));
    double reach = Math.toDegrees(StrictMath.asin(Math.min(1, ratio)));
    double west = longitude - reach;
    double east = longitude + reach;
    return new Bounds(
        south,
        north,
        down(west <= -MOST_LONGITUDE ? west + 2 * MOST_LONGITUDE : west),
        up(east >= MOST_LONGITUDE ? east - 2 * MOST_LONGITUDE : east));
  }

  private static double down(double degrees) {
    return Math.floor(degrees * STEPS_IN_A_DEGREE) / STEPS_IN_A_DEGREE;
  }

  private static double up(double degrees) {
    return -down(-degrees);
  }
}
