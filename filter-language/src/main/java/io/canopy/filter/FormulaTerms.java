package io.canopy.filter;

import com.google.common.collect.Lists;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import java.util.ArrayList;
import java.util.List;

/** Makes a {@link Term} of a formula. */
final class FormulaTerms {
  private FormulaTerms() {}

  static Term of(Formula formula) {
    if (formula instanceof Constraint on) {
      return new SetTerms(on.name().text(), on.values()).all();
    } else if (formula instanceof Junction junction) {
      List<Term> terms = new ArrayList<>();
      for (Formula part : junction.parts()) {
        terms.add(of(part));
      }
      return SetTerms.joined(junction.isAll(), terms);
    } else if (formula instanceof Exists exists) {
      return new Term.Exists(of(exists.formula()), exists.negated());
    } else if (formula instanceof Inside inside) {
      return new Term.Inside(
          inside.latitude().text(),
          inside.longitude().text(),
          inside.area().toString(),
          !inside.outcome());
    }
    Comparison comparison = (Comparison) formula;
    return new Term.Comparison(
        of(comparison.left()),
        comparison.relation().symbol(),
        of(comparison.right()),
        !comparison.outcome());
  }

  private static Term.Operand of(Expression expression) {
    if (expression instanceof Expression.Attribute attribute) {
      return new Term.Attribute(attribute.name().text());
    } else if (expression instanceof Expression.Literal literal) {
      return new Term.Literal(literal.value());
    }
    List<Term.Operand> operands = new ArrayList<>();
    for (Expression operand : ((Expression.Calculation) expression).operands()) {
      operands.add(of(operand));
    }
    return expression instanceof Expression.Chain chain
        ? new Term.Arithmetic(operands, Lists.transform(chain.operations(), Arithmetic::symbol))
        : new Term.Distance(operands.get(0), operands.get(1), operands.get(2), operands.get(3));
  }
}
