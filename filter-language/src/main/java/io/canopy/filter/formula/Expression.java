package io.canopy.filter.formula;

import com.google.common.collect.Comparators;
import io.canopy.filter.event.Name;
import io.canopy.filter.place.Sphere;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One side of a comparison. */
public sealed interface Expression extends Comparable<Expression> {
  /**
   * Returns a value, a {@code BigInteger} for an integer past 64 bits, NaN where arithmetic met
   * another type, or null for UNKNOWN.
   */
  @Nullable Object evaluate(Function<Name, @Nullable Object> tuple);

  void forEachName(Consumer<Name> action);

  /** A number, a string, a boolean or an {@code Instant}. */
  record Literal(Object value) implements Expression {
    @Override
    public Object evaluate(Function<Name, @Nullable Object> tuple) {
      return value;
    }

    @Override
    public void forEachName(Consumer<Name> action) {}
  }

  /** The value of an attribute. */
  record Attribute(Name name) implements Expression {
    @Override
    public @Nullable Object evaluate(Function<Name, @Nullable Object> tuple) {
      Object value = tuple.apply(name);
      return value == Null.VALUE ? null : value;
    }

    @Override
    public void forEachName(Consumer<Name> action) {
      action.accept(name);
    }
  }

  /** A number that is worked out from others. */
  sealed interface Calculation extends Expression {
    List<Expression> operands();

    @Override
    default void forEachName(Consumer<Name> action) {
      for (Expression operand : operands()) {
        operand.forEachName(action);
      }
    }
  }

  /**
   * The metres between two places.
   *
   * @param operands the latitude and the longitude of one, and then of the other. Each is an
   *     attribute or a number.
   */
  record Distance(List<Expression> operands) implements Calculation {
    public static final int OPERANDS = 4;

    private static final Comparator<Iterable<Expression>> ORDER =
        Comparators.lexicographical(Comparator.<Expression>naturalOrder());

    @Override
    public @Nullable Object evaluate(Function<Name, @Nullable Object> tuple) {
      double[] degrees = new double[OPERANDS];
      for (int i = 0; i < OPERANDS; i++) {
        Object value = operands.get(i).evaluate(tuple);
        if (value == null) {
          return null;
        }
        degrees[i] = degreesOf(value);
      }
      return Numbers.of(Sphere.distance(degrees[0], degrees[1], degrees[2], degrees[3]));
    }

    /** Returns a value as a number, or else NaN. */
    public static double degreesOf(@Nullable Object value) {
      return value != null && Line.NUMBER.read(value) instanceof Number number
          ? number.doubleValue()
          : Double.NaN;
    }
  }

  /** Returns the distance with its places in canonical order, or its value if it is constant. */
  static Expression distance(List<Expression> operands) {
    List<Expression> ordered = new ArrayList<>(operands);
    if (Distance.ORDER.compare(operands.subList(0, 2), operands.subList(2, Distance.OPERANDS))
        > 0) {
      Collections.rotate(ordered, 2);
    }
    return folded(new Distance(List.copyOf(ordered)));
  }

  /**
   * Operations of one precedence, applied from left to right. A long sum is one wide chain and not
   * a deep tree, so nothing recurses on its length. A sign is a chain that starts at zero.
   */
  record Chain(List<Expression> operands, List<Arithmetic> operations) implements Calculation {
    private static final Comparator<Iterable<Arithmetic>> OPERATIONS_ORDER =
        Comparators.lexicographical(Comparator.<Arithmetic>naturalOrder());

    @Override
    public @Nullable Object evaluate(Function<Name, @Nullable Object> tuple) {
      Object result = operands.get(0).evaluate(tuple);
      for (int i = 0; result != null && i < operations.size(); i++) {
        Object operand = operands.get(i + 1).evaluate(tuple);
        result = operand == null ? null : operations.get(i).apply(result, operand);
      }
      return result;
    }

    // The generated equals and hashCode take too many frames for 500 levels of brackets.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Chain that && compare(this, that) == 0;
    }

    @Override
    public int hashCode() {
      int hash = operands.get(0).hashCode();
      for (int i = 0; i < operations.size(); i++) {
        hash =
            (hash * 31 + operations.get(i).symbol().hashCode()) * 31
                + operands.get(i + 1).hashCode();
      }
      return hash;
    }

    private static int compare(Chain a, Chain b) {
      int order = OPERATIONS_ORDER.compare(a.operations, b.operations);
      for (int i = 0; order == 0 && i < a.operands.size(); i++) {
        Expression x = a.operands.get(i);
        Expression y = b.operands.get(i);
        order = x instanceof Chain p && y instanceof Chain q ? compare(p, q) : x.compareTo(y);
      }
      return order;
    }
  }

  /** Returns the chain, or its value if it is constant and a literal can say it. */
  static Expression chain(List<Expression> operands, List<Arithmetic> operations) {
    return folded(new Chain(List.copyOf(operands), List.copyOf(operations)));
  }

  private static Expression folded(Calculation calculation) {
    if (calculation.operands().stream().allMatch(Literal.class::isInstance)) {
      Object value = calculation.evaluate(name -> null);
      if (value instanceof Long || (value instanceof Double real && Double.isFinite(real))) {
        return new Literal(value);
      }
    }
    return calculation;
  }

  /** The canonical order: chains, then distances, then attributes, then literals. */
  @Override
  default int compareTo(Expression other) {
    if (this instanceof Attribute a && other instanceof Attribute b) {
      return a.name.compareTo(b.name);
    } else if (this instanceof Literal a && other instanceof Literal b) {
      Line line = Line.of(a.value);
      int order = line.compareTo(Line.of(b.value));
      return order != 0 ? order : line.compare(a.value, b.value);
    } else if (this instanceof Chain a && other instanceof Chain b) {
      return Chain.compare(a, b);
    } else if (this instanceof Distance a && other instanceof Distance b) {
      return Distance.ORDER.compare(a.operands, b.operands);
    }
    return rank(this) - rank(other);
  }

  private static int rank(Expression expression) {
    if (expression instanceof Calculation) {
      return expression instanceof Chain ? 0 : 1;
    }
    return expression instanceof Attribute ? 2 : 3;
  }
}
