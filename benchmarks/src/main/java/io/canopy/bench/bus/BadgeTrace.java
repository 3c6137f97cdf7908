package io.canopy.bench.bus;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A <b>synthetic</b> stand-in for the Cambridge trace, which is not public. It has the paper's
 * 35,811 sightings, 118 stations and 162 badges, and its counts for each network and for the twelve
 * badges that it lists. Who is seen where and when is random.
 */
final class BadgeTrace {
  record Sighting(String network, int station, String badge, long micros) {}

  private record Station(String network, int number) {}

  /** The paper's Table 2. */
  static final Map<String, Integer> NETWORKS =
      ImmutableMap.<String, Integer>builder()
          .put("CL-ArupExtn#", 52)
          .put("CL-ArupMain#", 22)
          .put("ORL-Home#5", 7)
          .put("ORL-Net#0", 2125)
          .put("ORL-Net#1", 5703)
          .put("ORL-Net#2", 6932)
          .put("ORL-Net#4", 2582)
          .put("ORL-Net#5", 5023)
          .put("ORL-Net#6", 2075)
          .put("ORL-Net#7", 1899)
          .put("ORL-Three#8", 7144)
          .put("ORL-Three#9", 2247)
          .buildOrThrow();

  /** The paper's Table 6, for the first badges. The others share what is left evenly. */
  static final List<Integer> FOLLOWED =
      List.of(651, 658, 12, 2, 353, 110, 332, 338, 59, 279, 50, 548);

  static final int SIGHTINGS = 35_811;
  private static final int STATIONS = 118;
  private static final int BADGES = 162;
  private static final long MICROS = Duration.ofHours(21).toMillis() * 1000;

  private BadgeTrace() {}

  static String badge(int number) {
    return "0-0-0-0-0-" + Integer.toHexString(number);
  }

  /** Returns the sightings in the order of their times, the same at every call. */
  static List<Sighting> sightings() {
    Random random = new Random(2000);
    List<Station> stations = stations();
    List<String> badges = badges();
    Collections.shuffle(stations, random);
    Collections.shuffle(badges, random);
    long[] times = random.longs(SIGHTINGS, 0, MICROS).sorted().toArray();
    List<Sighting> sightings = new ArrayList<>();
    for (int i = 0; i < SIGHTINGS; i++) {
      Station station = stations.get(i);
      sightings.add(new Sighting(station.network, station.number, badges.get(i), times[i]));
    }
    return sightings;
  }

  /**
   * Returns the station of each sighting. Each network has at least one station, and the rest are
   * shared out by its number of sightings.
   */
  private static List<Station> stations() {
    List<Station> stations = new ArrayList<>();
    int shared = STATIONS - NETWORKS.size();
    NETWORKS.forEach(
        (network, count) -> {
          int before = stations.size();
          int own = 1 + shared * (before + count) / SIGHTINGS - shared * before / SIGHTINGS;
          for (int i = 0; i < count; i++) {
            stations.add(new Station(network, i % own));
          }
        });
    return stations;
  }

  private static List<String> badges() {
    List<String> badges = new ArrayList<>();
    for (int i = 0; i < FOLLOWED.size(); i++) {
      badges.addAll(Collections.nCopies(FOLLOWED.get(i), badge(i)));
    }
    while (badges.size() < SIGHTINGS) {
      badges.add(badge(FOLLOWED.size() + badges.size() % (BADGES - FOLLOWED.size())));
    }
    return badges;
  }
}
