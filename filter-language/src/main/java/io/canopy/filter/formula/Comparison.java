package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Untyped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A comparison with arithmetic, or between attributes, that has a given outcome. UNKNOWN is neither
 * outcome.
 */
public record Comparison(Expression left, Relation relation, Expression right, boolean outcome)
    implements Predication {
  static final Comparator<Comparison> ORDER =
      Comparator.comparing(Comparison::left)
          .thenComparing(Comparison::right)
          .thenComparing(Comparison::relation)
          .thenComparing(Comparison::outcome);

  /** Returns the canonical formula, which is a constant if no attribute takes part. */
  static Formula of(Expression left, Relation relation, Expression right, boolean outcome) {
    int order = left.compareTo(right);
    if (order > 0 || (order == 0 && relation.compareTo(relation.mirrored()) > 0)) {
      return of(right, relation.mirrored(), left, outcome);
    }
    Comparison comparison = new Comparison(left, relation, right, outcome);
    List<Name> names = new ArrayList<>();
    comparison.forEachName(names::add);
    return names.isEmpty()
        ? Junction.constant(comparison.holds(name -> null))
        : Junction.allOf(List.of(comparison));
  }

  /** Returns the formula of the flat tuples in which an expression is UNKNOWN. */
  static Formula whereUnknown(Expression expression) {
    List<Formula> causes = new ArrayList<>();
    expression.forEachName(name -> causes.add(new Constraint(name, ValueSet.NULL_OR_MISSING)));
    addZeroDivisors(expression, causes);
    return Junction.anyOf(causes);
  }

  private static void addZeroDivisors(Expression expression, List<Formula> causes) {
    if (expression instanceof Expression.Chain chain) {
      for (int i = 0; i < chain.operands().size(); i++) {
        Expression operand = chain.operands().get(i);
        addZeroDivisors(operand, causes);
        if (i > 0 && chain.operations().get(i - 1).divides()) {
          causes.add(
              Proposition.compare(operand, Relation.EQUAL, new Expression.Literal(0L)).when(true));
        }
      }
    }
  }

  @Override
  public List<Constraint> box() {
    Circle circle = Circle.of(this);
    return circle == null ? List.of() : circle.box();
  }

  @Override
  public boolean holds(Function<Name, @Nullable Object> tuple) {
    Object a = left.evaluate(tuple);
    Object b = a == null ? null : right.evaluate(tuple);
    return a != null && b != null && relates(a, b) == outcome;
  }

  private boolean relates(Object a, Object b) {
    Line line = lineOf(a, b);
    Object x = a instanceof Instant && line == Line.TIME ? a : line.read(a);
    Object y = b instanceof Instant && line == Line.TIME ? b : line.read(b);
    if (x == null || y == null || (line == Line.BOOLEAN && relation.isOrder())) {
      return false;
    }
    return relation.holds(
        line == Line.NUMBER ? Arithmetic.compare((Number) x, (Number) y) : line.compare(x, y));
  }

  /** Text is read as the other side's type, and two untyped texts as numbers if both are. */
  private static Line lineOf(Object a, Object b) {
    if (a instanceof Untyped && b instanceof Untyped) {
      return Line.NUMBER.read(a) != null && Line.NUMBER.read(b) != null ? Line.NUMBER : Line.TEXT;
    }
    return Line.of(a instanceof CharSequence ? b : a);
  }

  @Override
  public void forEachName(Consumer<Name> action) {
    left.forEachName(action);
    right.forEachName(action);
  }

  @Override
  public long size() {
    return 1;
  }
}
