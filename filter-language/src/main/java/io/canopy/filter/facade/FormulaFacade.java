package io.canopy.filter.facade;

import io.canopy.filter.formula.Formula;

/** A filter, seen from inside. */
public abstract class FormulaFacade {
  final Formula inside;

  protected FormulaFacade(Formula inside) {
    this.inside = inside;
  }

  /** Returns the filter of another canonical formula. */
  protected abstract FormulaFacade around(Formula formula);

  /** Returns the filter of just these conjunctions, which are in canonical order. */
  protected abstract FormulaFacade aroundNormal(Formula normal);
}
