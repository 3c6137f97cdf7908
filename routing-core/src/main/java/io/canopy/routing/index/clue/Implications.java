package io.canopy.routing.index.clue;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tells what follows from a residual: the conditions inside EXISTS, and the range of a calculation.
 */
public final class Implications {
  private Implications() {}

  /** Is told each thing that an event must have if it meets a formula. */
  public interface Listener {
    /** Some value of an attribute meets a constraint. */
    void constraint(Constraint constraint);

    /** A calculation has one of some values. */
    void calculation(Expression.Chain calculation, ValueSet values);

    /** One part of an OR holds. */
    void alternatives(Junction any);
  }

  public static void forEach(Formula formula, Listener listener) {
    if (formula instanceof Constraint constraint) {
      listener.constraint(constraint);
    } else if (formula instanceof Comparison comparison) {
      inComparison(comparison, listener);
    } else if (formula instanceof Exists exists) {
      if (!exists.negated()) {
        forEach(exists.formula(), listener);
      }
    } else if (formula instanceof Junction all && all.isAll()) {
      for (Formula part : all.parts()) {
        forEach(part, listener);
      }
    } else {
      listener.alternatives((Junction) formula);
    }
  }

  private static void inComparison(Comparison comparison, Listener listener) {
    if (comparison.outcome()
        && comparison.left() instanceof Expression.Chain calculation
        && comparison.right() instanceof Expression.Literal literal
        && literal.value() instanceof Number) {
      listener.calculation(calculation, comparison.relation().valuesTo(literal.value()));
    } else {
      comparison.forEachName(name -> listener.constraint(new Constraint(name, ValueSet.ANY_VALUE)));
    }
  }

  /** Tells of each calculation that may become a column, in whichever alternative it lies. */
  static void forEachCalculation(Formula formula, Consumer<Expression.Chain> action) {
    if (formula instanceof Comparison comparison
        && comparison.left() instanceof Expression.Chain calculation) {
      action.accept(calculation);
    } else if (formula instanceof Exists exists) {
      forEachCalculation(exists.formula(), action);
    } else if (formula instanceof Junction junction) {
      for (Formula part : junction.parts()) {
        forEachCalculation(part, action);
      }
    }
  }

  /** Returns the first attribute of an expression that has one. */
  static Name firstName(Expression expression) {
    List<Name> names = new ArrayList<>(2);
    expression.forEachName(names::add);
    return names.get(0);
  }

  /** Returns the first attribute of a part of a conjunction. */
  public static Name firstName(Formula part) {
    List<Name> names = new ArrayList<>(2);
    part.forEachName(names::add);
    return names.get(0);
  }
}
