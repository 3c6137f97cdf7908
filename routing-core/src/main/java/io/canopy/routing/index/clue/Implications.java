package io.canopy.routing.index.clue;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Circle;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Predication;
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
    void calculation(Expression.Calculation calculation, ValueSet values);

    /** One part of an OR holds. */
    void alternatives(Junction any);
  }

  public static void forEach(Formula formula, Listener listener) {
    if (formula instanceof Constraint constraint) {
      listener.constraint(constraint);
    } else if (formula instanceof Predication predication) {
      if (!hasBox(predication)) {
        inPredication(predication, listener);
      }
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

  /** A box stands beside its place in every conjunction, and says all that the tree can use. */
  private static boolean hasBox(Predication part) {
    return part instanceof Inside inside ? inside.outcome() : Circle.of(part) != null;
  }

  private static void inPredication(Predication predication, Listener listener) {
    if (predication instanceof Comparison comparison
        && comparison.outcome()
        && comparison.left() instanceof Expression.Calculation calculation
        && comparison.right() instanceof Expression.Literal literal
        && literal.value() instanceof Number) {
      listener.calculation(calculation, comparison.relation().valuesTo(literal.value()));
    } else {
      predication.forEachName(
          name -> listener.constraint(new Constraint(name, ValueSet.ANY_VALUE)));
    }
  }

  /** Tells of each calculation that may become a column, in whichever alternative it lies. */
  static void forEachCalculation(Formula formula, Consumer<Expression.Calculation> action) {
    if (formula instanceof Comparison comparison
        && comparison.left() instanceof Expression.Calculation calculation
        && !hasBox(comparison)) {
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
}
