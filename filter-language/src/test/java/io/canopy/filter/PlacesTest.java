package io.canopy.filter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JTS is the oracle of polygons, and the haversine that of circles. */
class PlacesTest {
  private static final String SQUARE = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))";

  private final Random random = new Random(1);

  private static Notification at(double north, double east) {
    return Notification.of(Map.of("lat", north, "lon", east));
  }

  private static Filter inside(String polygon) {
    return Condition.inside("lat", "lon", polygon).toFilter();
  }

  private static Filter circle(double north, double east, double metres) {
    return Condition.distance("lat", "lon", north, east).lessThan(metres).toFilter();
  }

  /** Corners on a grid of tenths put many places on an edge, or within rounding of one. */
  private String star(double east, double least, double most, int corners) {
    List<String> points = new ArrayList<>();
    for (int i = 0; i < corners; i++) {
      double reach = least + (most - least) * random.nextDouble();
      double angle = 2 * Math.PI * i / corners;
      points.add(
          Math.round(10 * (east + reach * Math.cos(angle))) / 10.0
              + " "
              + Math.round(10 * reach * Math.sin(angle)) / 10.0);
    }
    return "(" + String.join(", ", points) + ", " + points.get(0) + ")";
  }

  @Test
  void aPlaceIsInsideWhereJtsSaysSo() {
    int inside = 0;
    for (int round = 0; round < 100; round++) {
      String first =
          "(" + star(0, 1, 2, 6 + random.nextInt(70)) + ", " + star(0, 0.2, 0.6, 5) + ")";
      String polygon =
          round % 2 == 0
              ? "POLYGON " + first
              : "MULTIPOLYGON (" + first + ", (" + star(3, 0.3, 0.9, 4) + "))";
      Filter filter = inside(polygon);
      for (int i = 0; i < 100; i++) {
        double north = (random.nextInt(81) - 40) / 20.0;
        double east = (random.nextInt(121) - 40) / 20.0;
        boolean expected = NaivePlaces.isInside(north, east, polygon);
        assertThat(filter.matches(at(north, east)))
            .as("%s %s in %s", east, north, polygon)
            .isEqualTo(expected);
        inside += expected ? 1 : 0;
      }
    }
    assertThat(inside).isBetween(1000, 9000);
  }

  @Test
  void theBoxOfACircleLosesNothingAtThePolesOrTheDateLine() {
    int inside = 0;
    for (int round = 0; round < 20_000; round++) {
      double scale = Math.pow(10, 2 - 6 * random.nextDouble());
      double north = near(90, scale);
      double east = near(180, scale);
      double latitude = Doubles.constrainToRange(north + scale * random.nextGaussian(), -90, 90);
      double longitude =
          Math.IEEEremainder(
              east + scale * random.nextGaussian() * (round % 3 == 0 ? 1000 : 1), 360);
      double metres = NaivePlaces.metres(latitude, longitude, north, east);
      boolean holds = random.nextBoolean();
      Filter filter =
          circle(north, east, holds ? metres * (1 + 1e-7) + 1e-6 : metres * (1 - 1e-7) - 1e-6);

      assertThat(filter.matches(at(latitude, longitude)))
          .as("%s at %s %s", filter, latitude, longitude)
          .isEqualTo(holds);
      inside += holds ? 1 : 0;
    }
    assertThat(inside).isPositive();
  }

  private double near(double end, double scale) {
    double size =
        random.nextBoolean()
            ? end * random.nextDouble()
            : Math.max(0, end - scale * random.nextInt(3));
    return random.nextBoolean() ? size : -size;
  }

  @Test
  void aPlaceIsCoveredAndToldApartThroughItsBox() {
    Filter box = Filter.parse("lat BETWEEN -1 AND 11 AND lon BETWEEN -1 AND 11");
    Filter inKilometres = Filter.parse("DISTANCE(lat, lon, 5, 5) / 1000 < 20");

    assertThat(List.of(inside(SQUARE), circle(5, 5, 20_000), inKilometres)).allMatch(box::covers);
    assertThat(circle(20, 5, 20_000).overlaps(inside(SQUARE))).isFalse();
    assertThat(circle(0, 179.99, 3000).overlaps(circle(0, -179.99, 3000))).isTrue();
    assertThat(circle(0, 179.99, 3000).overlaps(circle(0, 0, 3000))).isFalse();
  }

  @Test
  void aCircleCoversThoseInsideItAndNoneThatOnlyItsBoxHolds() {
    assertThat(circle(0, 0, 10_000).covers(circle(0.01, 0.01, 5000))).isTrue();
    assertThat(circle(0, 0, 10_000).covers(circle(0.07, 0.07, 100))).isFalse();
  }

  @Test
  void aBoxIsNeitherPrintedNorExplained() {
    Filter filter = Filter.parse("500 > distance(60.17, +24.94, lat, lon) AND speed > 1");

    assertThat(filter).hasToString("speed > 1 AND DISTANCE(lat, lon, 60.17, 24.94) < 500");
    assertThat(Explanation.of(filter, at(0, 0)).checks().get(0)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "polygon((0 0,10 0,10 10,0 10,0 0))",
        " SRID=4326;MULTIPOLYGON(((0 0,1e1 0,10.0 10,0 10,-0 0)))\n",
        "POLYGON Z ((0 0 5, 10 0 5,\n\t10 10 6, 0 10 5, 0 0 5))"
      })
  void aPolygonAsOtherProgramsWriteItIsTheSame(String polygon) {
    assertThat(inside(polygon)).isEqualTo(inside(SQUARE));
  }

  @Test
  void aDamagedPolygonIsStillOneOrIsRefusedWithAPlace() {
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(SQUARE);
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(3),
          List.of("", "(", ")", ",", " ", "-", ".", "e", "9", "1e999").get(random.nextInt(10)));
      FilterException refusal =
          catchThrowableOfType(FilterException.class, () -> inside(text.toString()));
      if (refusal == null) {
        assertThat(Filter.parse(inside(text.toString()).toString()))
            .isEqualTo(inside(text.toString()));
      } else {
        refused++;
        assertThat(refusal.column()).isBetween(1, text.length() + 1);
      }
    }
    assertThat(refused).isBetween(1000, 2900);
  }

  @Test
  void aPolygonOfAHundredThousandPointsIsOrdinary() {
    String ring =
        IntStream.rangeClosed(0, 100_000)
            .mapToDouble(i -> 2 * Math.PI * (i % 100_000) / 100_000)
            .mapToObj(angle -> (float) Math.cos(angle) + " " + (float) Math.sin(angle))
            .collect(joining(", "));
    Filter filter = Filter.parse("INSIDE(lat, lon, 'POLYGON ((" + ring + "))')");

    assertThat(List.of(at(0.7, 0.7), at(0.71, 0.71)))
        .map(filter::matches)
        .containsExactly(true, false);
  }
}
