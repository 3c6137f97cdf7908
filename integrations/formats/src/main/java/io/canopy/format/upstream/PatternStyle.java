package io.canopy.format.upstream;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Parts;
import java.util.ArrayList;
import java.util.List;

/**
 * How patterns are written.
 *
 * @param prefix what goes before each name: nothing, or a name and a dot
 * @param keepsNetworks whether a condition on networks must let their texts through, and not only
 *     those of plain addresses
 */
public record PatternStyle(Service service, String prefix, boolean keepsNetworks) {
  /** Returns the alternatives of a filter whose names all have the prefix, with that taken off. */
  public Filter withoutPrefix(Filter filter) {
    return prefix.isEmpty()
        ? filter
        : Filter.anyOf(filter.conjunctions().stream().map(this::stripped).toList());
  }

  private Filter stripped(Conjunction conjunction) {
    List<Filter> conditions = new ArrayList<>();
    for (Formula part : Parts.of(conjunction).parts()) {
      if (!(part instanceof Constraint asked) || !asked.name().text().startsWith(prefix)) {
        return Filter.anyOf(List.of());
      }
      Name inside = Name.of(asked.name().text().substring(prefix.length()));
      conditions.add(Internals.filterOf(new Constraint(inside, asked.values())));
    }
    return Filter.allOf(conditions);
  }
}
