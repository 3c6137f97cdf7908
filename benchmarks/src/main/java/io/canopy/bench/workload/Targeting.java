package io.canopy.bench.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Audience targeting: of 60 attributes, a filter has 4 to 8 and an event has 30. */
final class Targeting implements Distribution {
  private static final int ATTRIBUTES = 60;
  private static final int NUMBERS = 1000;
  private static final List<Integer> VOCABULARY_SIZES = List.of(4, 12, 50, 250, 2000);

  private final Weights popularity = Weights.zipf(ATTRIBUTES, 0.6);
  private final List<Weights> vocabularies;

  Targeting(Random world) {
    vocabularies =
        Stream.generate(() -> Weights.zipf(Draws.oneOf(world, VOCABULARY_SIZES), 0.7))
            .limit(ATTRIBUTES)
            .toList();
  }

  @Override
  public List<Criterion> filter(Random random) {
    return popularity.drawDistinct(random, random.nextInt(4, 9)).stream()
        .map(attribute -> term(random, attribute))
        .toList();
  }

  private Criterion term(Random random, int attribute) {
    String name = name(attribute);
    double kind = random.nextDouble();
    if (isNumeric(attribute)) {
      int low = random.nextInt(NUMBERS);
      return kind < 0.7
          ? Criterion.between(name, low, low + random.nextInt(10, 301))
          : Criterion.compare(name, ">=", low);
    }
    Set<String> values = new TreeSet<>();
    for (int draws = kind < 0.6 ? 1 : random.nextInt(2, 4); draws > 0; draws--) {
      values.add(word(random, attribute));
    }
    return kind > 0.93 ? Criterion.notIn(name, values) : Criterion.in(name, values);
  }

  @Override
  public Map<String, Object> event(Random random) {
    Map<String, Object> event = new LinkedHashMap<>();
    for (int attribute : popularity.drawDistinct(random, ATTRIBUTES / 2)) {
      event.put(
          name(attribute),
          isNumeric(attribute) ? random.nextInt(NUMBERS) : word(random, attribute));
    }
    return event;
  }

  private String word(Random random, int attribute) {
    return "v" + vocabularies.get(attribute).draw(random);
  }

  private static boolean isNumeric(int attribute) {
    return attribute % 3 == 2;
  }

  private static String name(int attribute) {
    return "a" + Draws.padded(attribute, 2);
  }
}
