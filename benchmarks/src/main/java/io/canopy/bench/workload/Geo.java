package io.canopy.bench.workload;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Geofences: only ranges, which cluster around cities. */
final class Geo implements Distribution {
  private static final int CITIES = 300;

  private final Weights popularity = Weights.zipf(CITIES, 0.7);
  private final List<Place> cities;

  private record Place(double lat, double lon) {}

  Geo(Random world) {
    cities =
        Stream.generate(() -> new Place(world.nextDouble(-55, 65), world.nextDouble(-170, 170)))
            .limit(CITIES)
            .toList();
  }

  @Override
  public List<Criterion> filter(Random random) {
    Place centre = place(random);
    double half = Math.exp(random.nextDouble(Math.log(0.002), Math.log(0.05)));
    List<Criterion> terms = new ArrayList<>();
    terms.add(Criterion.between("lat", degrees(centre.lat - half), degrees(centre.lat + half)));
    terms.add(Criterion.between("lon", degrees(centre.lon - half), degrees(centre.lon + half)));
    if (random.nextDouble() < 0.4) {
      terms.add(Criterion.compare("speed", ">", 5 * random.nextInt(2, 26)));
    }
    return terms;
  }

  @Override
  public Map<String, Object> event(Random random) {
    Place place = place(random);
    return ImmutableMap.of(
        "lat", degrees(place.lat),
        "lon", degrees(place.lon),
        "speed", random.nextInt(140),
        "vehicle", random.nextInt(1_000_000));
  }

  private Place place(Random random) {
    Place city = cities.get(popularity.draw(random));
    return new Place(random.nextGaussian(city.lat, 0.25), random.nextGaussian(city.lon, 0.25));
  }

  private static double degrees(double angle) {
    return Draws.rounded(angle, 5);
  }
}
