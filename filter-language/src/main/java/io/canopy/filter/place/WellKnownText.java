package io.canopy.filter.place;

import com.google.common.collect.Iterables;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.TextCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a polygon or a multipolygon in the well-known text of OGC Simple Features, also as PostGIS
 * writes it. Heights and measures are read, and dropped.
 */
final class WellKnownText {
  private static final int FEWEST_POINTS = 4;
  private static final int MOST_DIMENSIONS = 4;
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]*+");
  private static final Pattern SYSTEM = Pattern.compile("(?i)SRID=(\\d++);");
  private static final Pattern KIND = Pattern.compile("(?i)(MULTI)?POLYGON(?:\\s*+(?:ZM|Z|M))?");
  private static final Pattern NUMBER = Pattern.compile("[-+.\\d][-+.\\w]*+");

  private final TextCursor in;

  WellKnownText(String text) {
    in = new TextCursor(text);
  }

  Area read() {
    in.skip(SPACE);
    MatchResult system = in.skip(SYSTEM);
    if (system != null && !system.group(1).equals("4326")) {
      throw new SyntaxError(
          system.start(), "places are in degrees, which is SRID 4326; transform the polygon first");
    }
    in.skip(SPACE);
    MatchResult kind = in.skip(KIND);
    if (kind == null) {
      throw in.mistake(
          "expected POLYGON or MULTIPOLYGON, as in POLYGON ((24 60, 25 60, 25 61, 24 60))");
    }
    Area area = new Area(kind.group(1) == null ? List.of(polygon()) : list(this::polygon));
    in.skip(SPACE);
    if (!in.isAtEnd()) {
      throw in.mistake("expected the end of the polygon");
    }
    return area;
  }

  private List<Ring> polygon() {
    return list(this::ring);
  }

  private <T> List<T> list(Supplier<T> element) {
    if (!skip("(")) {
      throw in.mistake("expected '('; a polygon is a list of rings, and a ring a list of points");
    }
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (skip(","));
    if (!skip(")")) {
      throw in.mistake("expected ',' or ')'");
    }
    return List.copyOf(elements);
  }

  private boolean skip(String symbol) {
    in.skip(SPACE);
    return in.skip(symbol);
  }

  private Ring ring() {
    in.skip(SPACE);
    int start = in.index();
    List<double[]> points = list(this::point);
    if (points.size() < FEWEST_POINTS) {
      throw new SyntaxError(
          start, "a ring needs at least four points, of which the last repeats the first");
    } else if (!Arrays.equals(points.get(0), Iterables.getLast(points))) {
      throw new SyntaxError(start, "this ring is not closed; end it with its first point");
    }
    return new Ring(
        points.stream().mapToDouble(point -> point[0]).toArray(),
        points.stream().mapToDouble(point -> point[1]).toArray());
  }

  private double[] point() {
    double[] point = {
      degrees(
          "longitude",
          Sphere.MOST_LONGITUDE,
          "cut a polygon in two where it crosses the date line"),
      degrees("latitude", Sphere.MOST_LATITUDE, "a point has its longitude first")
    };
    for (int read = point.length; read < MOST_DIMENSIONS && number() != null; ) {
      read++;
    }
    return point;
  }

  private double degrees(String what, int most, String advice) {
    in.skip(SPACE);
    int start = in.index();
    Number number = number();
    if (number == null) {
      throw in.mistake("expected a " + what + "; a point is two numbers with a space between them");
    } else if (Math.abs(number.doubleValue()) > most) {
      throw new SyntaxError(
          start, "a %s lies from -%s to %s; %s".formatted(what, most, most, advice));
    }
    return number.doubleValue();
  }

  private @Nullable Number number() {
    in.skip(SPACE);
    MatchResult text = in.skip(NUMBER);
    Number number = text == null ? null : Numbers.parse(text.group());
    if (text != null && number == null) {
      throw new SyntaxError(text.start(), "this is not a number");
    }
    return number;
  }
}
