package io.canopy.bench.thin;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/**
 * Made-up readings, and no measurements. Each is a random walk with noise on top. The thermistors
 * share most of their walk, as they would share their water, and all have calm and lively spells.
 */
final class SyntheticBuoy {
  private static final int TUPLES = 20_000;
  private static final int MEAN_SPELL = 200;
  private static final double LIVELY = 3;

  private SyntheticBuoy() {}

  static Map<String, Readings> readings() {
    Random random = new Random(1);
    double[] liveliness = new double[TUPLES];
    boolean isLively = false;
    for (int row = 0; row < TUPLES; row++) {
      isLively ^= random.nextInt(MEAN_SPELL) == 0;
      liveliness[row] = isLively ? LIVELY : 1;
    }
    double[] water = walk(random, liveliness, 0.015);
    Map<String, Readings> readings = new LinkedHashMap<>();
    for (String name : Trace.ATTRIBUTES) {
      boolean isFluorometer = name.equals("fluoro");
      double[] series = walk(random, liveliness, isFluorometer ? 1.5 : 0.005);
      for (int row = 0; row < TUPLES; row++) {
        double noise = random.nextGaussian();
        series[row] += isFluorometer ? 1000 + noise : 20 + water[row] + 0.01 * noise;
      }
      readings.put(name, Readings.of(series));
    }
    return readings;
  }

  private static double[] walk(Random random, double[] liveliness, double step) {
    double[] walk = new double[TUPLES];
    for (int row = 1; row < TUPLES; row++) {
      walk[row] = walk[row - 1] + step * liveliness[row] * random.nextGaussian();
    }
    return walk;
  }
}
