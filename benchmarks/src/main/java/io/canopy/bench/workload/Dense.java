package io.canopy.bench.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Wide ranges on 10 of 20 attributes, so that no single one prunes much. */
public final class Dense implements Distribution {
  /** Every event has each of these. */
  public static final List<String> ATTRIBUTES =
      IntStream.range(0, 20).mapToObj(number -> "d" + Draws.padded(number, 2)).toList();

  /** How many of them a filter has a range on. */
  public static final int RANGES = 10;

  /** Values and bounds are the integers from 0 to just below this. */
  public static final int VALUES = 1_000_000;

  /** How far the upper bound of every range lies above its lower. */
  public static final int WIDTH = 400_000;

  Dense() {}

  @Override
  public List<Criterion> filter(Random random) {
    return Draws.someOf(random, ATTRIBUTES, RANGES).stream()
        .map(name -> range(name, random.nextInt(VALUES - WIDTH)))
        .toList();
  }

  private static Criterion range(String name, int low) {
    return Criterion.between(name, low, low + WIDTH);
  }

  @Override
  public Map<String, Object> event(Random random) {
    Map<String, Object> event = new LinkedHashMap<>();
    ATTRIBUTES.forEach(name -> event.put(name, random.nextInt(VALUES)));
    return event;
  }
}
