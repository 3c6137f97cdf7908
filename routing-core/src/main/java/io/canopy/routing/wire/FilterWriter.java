package io.canopy.routing.wire;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Line;

/** Spells a filter by the {@link Grammar}. Equal filters get the same spelling. */
final class FilterWriter {
  private final Output out = new Output();

  private FilterWriter() {}

  static byte[] spell(Filter filter) {
    FilterWriter writer = new FilterWriter();
    for (Conjunction conjunction : filter.conjunctions()) {
      writer.parts(Parts.of(conjunction), 0);
    }
    return writer.out.toByteArray();
  }

  private void parts(Junction junction, int depth) {
    for (Formula part : junction.stated()) {
      formula(part, depth);
    }
    out.octet(Grammar.END);
  }

  private void formula(Formula formula, int depth) {
    if (formula instanceof Constraint constraint) {
      Constraints.write(constraint, out);
    } else if (formula instanceof Junction junction) {
      out.octet(junction.isAll() ? Grammar.ALL : Grammar.ANY);
      parts(junction, Grammar.deeper(depth));
    } else if (formula instanceof Exists exists) {
      out.octet(exists.negated() ? Grammar.NOT_EXISTS : Grammar.EXISTS);
      formula(exists.formula(), Grammar.deeper(depth));
    } else if (formula instanceof Inside inside) {
      out.octet(inside.outcome() ? Grammar.INSIDE : Grammar.NOT_INSIDE);
      inside.forEachName(name -> Constraints.writeName(name, out));
      Constraints.writeText(inside.area().toString(), out);
    } else {
      Comparison comparison = (Comparison) formula;
      out.octet(comparison.outcome() ? Grammar.HOLDS : Grammar.FAILS);
      out.octet(Grammar.RELATIONS.indexOf(comparison.relation()));
      expression(comparison.left(), depth);
      expression(comparison.right(), depth);
    }
  }

  private void expression(Expression expression, int depth) {
    if (expression instanceof Expression.Attribute attribute) {
      out.octet(Grammar.ATTRIBUTE);
      Constraints.writeName(attribute.name(), out);
    } else if (expression instanceof Expression.Literal literal) {
      Line line = Line.of(literal.value());
      out.octet(Grammar.LITERAL);
      out.octet(Grammar.LINES.indexOf(line));
      new Values(line).write(Grammar.SINGLE, literal.value(), out);
    } else if (expression instanceof Expression.Distance distance) {
      out.octet(Grammar.DISTANCE);
      distance.operands().forEach(operand -> expression(operand, depth));
    } else {
      Expression.Chain chain = (Expression.Chain) expression;
      out.octet(Grammar.CHAIN);
      for (int i = 0; i < chain.operands().size(); i++) {
        expression(chain.operands().get(i), Grammar.deeper(depth));
        boolean isLast = i == chain.operations().size();
        out.octet(isLast ? Grammar.END : 1 + Grammar.OPERATIONS.indexOf(chain.operations().get(i)));
      }
    }
  }
}
