package io.canopy.filter;

import com.google.common.collect.Lists;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.List;

/** A filter with several alternatives, or with none. */
final class Disjunction extends Filter {
  private final Formula whole;
  private final List<Conjunction> conjunctions;

  Disjunction(Formula whole, List<Junction> alternatives) {
    this.whole = whole;
    conjunctions = List.copyOf(Lists.transform(alternatives, Conjunction::new));
  }

  @Override
  Formula formula() {
    return whole;
  }

  @Override
  public List<Conjunction> conjunctions() {
    return conjunctions;
  }

  @Override
  public boolean matches(Notification event) {
    for (Conjunction conjunction : conjunctions) {
      if (conjunction.matches(event)) {
        return true;
      }
    }
    return false;
  }
}
