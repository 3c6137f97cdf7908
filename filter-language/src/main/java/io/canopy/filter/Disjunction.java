package io.canopy.filter;

import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.List;

/** A filter with several alternatives, or with none. */
final class Disjunction extends Filter {
  private final List<Conjunction> conjunctions;

  Disjunction(Formula whole, List<Junction> alternatives) {
    super(whole);
    conjunctions = alternatives.stream().map(Conjunction::new).toList();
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
