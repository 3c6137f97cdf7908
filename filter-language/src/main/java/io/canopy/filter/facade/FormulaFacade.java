package io.canopy.filter.facade;

import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.List;

/** A filter, seen from inside. */
public abstract class FormulaFacade {
  final Formula inside;

  protected FormulaFacade(Formula inside) {
    this.inside = inside;
  }

  /** Returns the filter of another canonical formula. */
  protected abstract FormulaFacade around(Formula formula);

  /** Returns the filter of just these conjunctions, which are in canonical order. */
  protected abstract FormulaFacade around(List<Junction> conjunctions);
}
