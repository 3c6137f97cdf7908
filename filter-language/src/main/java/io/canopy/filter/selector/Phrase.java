package io.canopy.filter.selector;

import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.set.Line;
import org.jspecify.annotations.Nullable;

/**
 * A parsed stretch of a selector. After an opening bracket either a condition or a value may
 * follow, so the parser reads both alike, and asks for the one it needs afterwards.
 */
sealed interface Phrase {
  /** Returns the index of its first character. */
  int start();

  /**
   * A condition.
   *
   * @param doubled whether it holds a comparison of two conditions, which uses each of them twice
   */
  record Claim(int start, Proposition proposition, boolean doubled) implements Phrase {
    Claim(int start, Proposition proposition) {
      this(start, proposition, false);
    }
  }

  /** A value. */
  record Term(int start, Expression expression) implements Phrase {
    @Nullable Object literal() {
      return expression instanceof Expression.Literal literal ? literal.value() : null;
    }

    /** Returns its type, or {@link Line#PRESENCE} where only the event can tell. */
    Line line() {
      if (expression instanceof Expression.Literal literal) {
        return Line.of(literal.value());
      }
      return expression instanceof Expression.Calculation ? Line.NUMBER : Line.PRESENCE;
    }
  }
}
