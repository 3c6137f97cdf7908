package io.canopy.filter;

import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Distances by the haversine, and polygons by JTS. */
final class NaivePlaces {
  private NaivePlaces() {}

  static double metres(double northA, double eastA, double northB, double eastB) {
    if (!(Math.abs(northA) <= 90 && Math.abs(eastA) <= 180)) {
      return Double.NaN;
    }
    double half =
        haversine(northB - northA)
            + Math.cos(Math.toRadians(northA))
                * Math.cos(Math.toRadians(northB))
                * haversine(eastB - eastA);
    return 2 * 6_371_008.8 * Math.asin(Math.min(1, Math.sqrt(half)));
  }

  private static double haversine(double degrees) {
    return Math.pow(Math.sin(Math.toRadians(degrees) / 2), 2);
  }

  static boolean isInside(double north, double east, String polygon) {
    try {
      return Double.isFinite(north + east)
          && SimplePointInAreaLocator.isContained(
              new Coordinate(east, north), new WKTReader().read(polygon));
    } catch (ParseException mistake) {
      throw new AssertionError(polygon, mistake);
    }
  }
}
