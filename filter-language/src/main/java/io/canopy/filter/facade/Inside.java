package io.canopy.filter.facade;

import io.canopy.filter.event.Fields;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.schema.Declarations;

/**
 * Opens facades, whose own public members the API would inherit. They share no supertype, because
 * the compiler would infer it for {@code List.of(filter, event)}, in modules that cannot see it.
 */
public final class Inside {
  private Inside() {}

  public static Formula of(FormulaFacade facade) {
    return facade.inside;
  }

  public static Fields of(FieldsFacade facade) {
    return facade.inside;
  }

  public static Declarations of(DeclarationsFacade facade) {
    return facade.inside;
  }

  /** Returns the filter of a canonical formula. Any filter can make it. */
  public static FormulaFacade around(FormulaFacade anyFilter, Formula formula) {
    return anyFilter.around(formula);
  }

  /** Returns the filter of conjunctions in canonical order, and multiplies no residual out. */
  public static FormulaFacade aroundNormal(FormulaFacade anyFilter, Formula normal) {
    return anyFilter.aroundNormal(normal);
  }
}
