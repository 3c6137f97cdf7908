package io.canopy.cli.browse;

import com.google.common.primitives.Ints;
import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Random filters in the paper's model, which come from three neighbours in turn. Each asks for a
 * type, and compares one to three integers.
 */
final class GeneratedFilters {
  static final Schema SCHEMA =
      Schema.parse("type: string\nval0: int 0..99\nval1: int 0..99\nval2: int 0..99");

  private static final List<String> NEIGHBOURS = List.of("east", "west", "north");
  private static final List<String> COMPARISONS =
      List.of("= %s", "<> %s", "< %s", "<= %s", "> %s", ">= %s", "BETWEEN %2$s AND %3$s");
  private static final int INTEGERS = 3;
  private static final int LARGEST_VALUE = 99;
  private static final int MOST_TYPES = 100;

  /** A few filters over all the model's types would never cover each other, or merge. */
  private static final int FILTERS_OF_A_TYPE = 15;

  private GeneratedFilters() {}

  /** Returns so many filters, which are the same for the same count and seed. */
  static List<NamedFilter> of(int count, long seed) {
    int types = Ints.constrainToRange(count / FILTERS_OF_A_TYPE, 1, MOST_TYPES);
    Random random = new Random(seed);
    List<NamedFilter> filters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      StringJoiner selector = new StringJoiner(" AND ");
      random
          .ints(0, INTEGERS)
          .distinct()
          .limit(random.nextInt(1, INTEGERS + 1))
          .forEach(number -> selector.add("val" + number + " " + comparison(random)));
      selector.add("type = 't" + random.nextInt(types) + "'");
      String name = NEIGHBOURS.get(i % NEIGHBOURS.size()) + "/f" + (i + 1);
      filters.add(new NamedFilter(name, Filter.parse(selector.toString(), SCHEMA)));
    }
    return filters;
  }

  /** No operand is 0 or the largest value, with which some comparisons could never hold. */
  private static String comparison(Random random) {
    String form = COMPARISONS.get(random.nextInt(COMPARISONS.size()));
    int a = random.nextInt(1, LARGEST_VALUE);
    int b = random.nextInt(1, LARGEST_VALUE);
    return form.formatted(a, Math.min(a, b), Math.max(a, b));
  }
}
