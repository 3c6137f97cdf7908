package io.canopy.routing.wire;

import io.canopy.filter.Filter;
import io.canopy.filter.formula.Formula;
import java.util.ArrayList;
import java.util.List;

/** The spellings of filters, for a format that is not a link's. */
public final class Spellings {
  private Spellings() {}

  public static byte[] of(Filter filter) {
    return FilterWriter.spell(filter);
  }

  /**
   * Returns the conjunctions of a spelling in the order in which it has them and then, unless there
   * is just one, the whole filter.
   *
   * @throws IllegalArgumentException if the bytes are no spelling
   */
  public static List<Filter> read(byte[] spelling) {
    List<Formula> alternatives = FilterReader.alternativesOf(spelling);
    List<Filter> filters = new ArrayList<>(alternatives.size());
    alternatives.forEach(each -> filters.add(FilterReader.filterOf(List.of(each))));
    if (alternatives.size() != 1) {
      filters.add(FilterReader.filterOf(alternatives));
    }
    return filters;
  }
}
