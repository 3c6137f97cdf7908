package io.canopy.filter.place;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One or more polygons, which may have holes. Equal if they list the same points. Immutable. */
public final class Area implements Comparable<Area> {
  /** The shell of each polygon, and then its holes. */
  private final List<List<Ring>> polygons;

  private final String text;
  private final Bounds bounds;
  private final int points;

  Area(List<List<Ring>> polygons) {
    this.polygons = polygons;
    String listed =
        polygons.stream()
            .map(rings -> "(" + Joiner.on(", ").join(rings) + ")")
            .collect(joining(", "));
    this.text = polygons.size() == 1 ? "POLYGON " + listed : "MULTIPOLYGON (" + listed + ")";
    this.bounds = around(polygons.stream().map(rings -> rings.get(0).bounds()).toList());
    this.points = polygons.stream().flatMap(List::stream).mapToInt(Ring::points).sum();
  }

  /** Reads well-known text, or throws a {@link SyntaxError} with an index into it. */
  public static Area parse(String text) {
    return new WellKnownText(text).read();
  }

  /** Leaves out the widest stretch of longitudes that no box has, which may be at the date line. */
  private static Bounds around(List<Bounds> boxes) {
    double south = boxes.stream().mapToDouble(Bounds::south).min().orElseThrow();
    double north = boxes.stream().mapToDouble(Bounds::north).max().orElseThrow();
    double west = boxes.stream().mapToDouble(Bounds::west).min().orElseThrow();
    double east = boxes.stream().mapToDouble(Bounds::east).max().orElseThrow();
    double widest = 2 * Sphere.MOST_LONGITUDE - (east - west);
    double reached = west;
    for (Bounds box : boxes.stream().sorted(Comparator.comparingDouble(Bounds::west)).toList()) {
      if (box.west() - reached > widest) {
        widest = box.west() - reached;
        west = box.west();
        east = reached;
      }
      reached = Math.max(reached, box.east());
    }
    return new Bounds(south, north, west, east);
  }

  /** Tells whether two numbers name a place that lies inside or on a border. */
  public boolean contains(double latitude, double longitude) {
    if (!Sphere.isPlace(latitude, longitude)) {
      return false;
    }
    for (List<Ring> rings : polygons) {
      boolean inside = rings.get(0).positionOf(longitude, latitude) != Ring.Position.OUTSIDE;
      for (int hole = 1; inside && hole < rings.size(); hole++) {
        inside = rings.get(hole).positionOf(longitude, latitude) != Ring.Position.INSIDE;
      }
      if (inside) {
        return true;
      }
    }
    return false;
  }

  public Bounds bounds() {
    return bounds;
  }

  public int points() {
    return points;
  }

  /** Returns the longitude and the latitude of each corner of the first shell in turn. */
  public DoubleStream corners() {
    return polygons.get(0).get(0).coordinates();
  }

  @Override
  public int compareTo(Area other) {
    return text.compareTo(other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Area that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Returns its well-known text. */
  @Override
  public String toString() {
    return text;
  }
}
