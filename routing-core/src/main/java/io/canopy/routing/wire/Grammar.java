package io.canopy.routing.wire;

import com.google.common.collect.ImmutableList;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.set.Line;

/**
 * The codes of a spelling. Each is one byte, and has a number here so that no enum's order matters.
 *
 * <pre>
 * filter      = conjunction*
 * conjunction = formula* END
 * formula     = (ALL | ANY) formula* END
 *             | (EXISTS | NOT_EXISTS) formula
 *             | (HOLDS | FAILS) relation expression expression
 *             | (INSIDE | NOT_INSIDE) name name text
 *             | CONSTRAINT+8*view+flags name [pattern] interval* END
 * expression  = ATTRIBUTE name | LITERAL line value
 *             | DISTANCE expression expression expression expression
 *             | CHAIN expression (1+operation expression)+ END
 * interval    = SINGLE+value | cut cut
 * cut         = FIRST | LAST | (BELOW | ABOVE | PAST)+value
 * name        = text
 * text        = count unit*
 * pattern     = count (2+token)* | text
 * </pre>
 *
 * <p>The box of a circle or a polygon is left out, since the reader works it out again.
 *
 * <p>A list has an end and no count, so that one more element is one insertion. The low six bits of
 * a value's first byte are its form, which {@link Values} explains.
 */
final class Grammar {
  /**
   * The most formulas and expressions inside each other. One level of brackets in a selector can
   * make three.
   */
  static final int MAX_DEPTH = 2_000;

  static final int END = 0;
  static final int ALL = 1;
  static final int ANY = 2;
  static final int EXISTS = 3;
  static final int NOT_EXISTS = 4;
  static final int HOLDS = 5;
  static final int FAILS = 6;
  static final int ATTRIBUTE = 7;
  static final int LITERAL = 8;
  static final int CHAIN = 9;
  static final int INSIDE = 10;
  static final int NOT_INSIDE = 11;
  static final int DISTANCE = 12;
  static final int CONSTRAINT = 16;

  // The flags of a constraint.
  static final int MISSING = 1;
  static final int NULL = 2;

  /** The intervals are those refused, and all other values are accepted, of any type. */
  static final int INVERTED = 4;

  static final int FLAG_BITS = 3;

  // What a value stands for, in the top two bits of its first byte.
  static final int SINGLE = 0x00;
  static final int BELOW = 0x40;
  static final int ABOVE = 0x80;
  static final int PAST = 0xC0;
  static final int FORM = 0x3F;

  // No value has the form 0, which leaves these codes, and END, free.
  static final int FIRST = BELOW;
  static final int LAST = ABOVE;

  /** The views with the codes 0 to 8. The kinds of pattern have the next codes. */
  static final ImmutableList<Line> LINES =
      ImmutableList.of(
          Line.PRESENCE,
          Line.BOOLEAN,
          Line.NUMBER,
          Line.TEXT,
          Line.REVERSED,
          Line.FOLDED,
          Line.FOLDED_REVERSED,
          Line.NETWORK,
          Line.TIME);

  static final int LIKE = 9;
  static final int ILIKE = 10;
  static final int REGEXP = 11;
  static final int TOPIC = 12;
  static final int SUBJECT = 13;

  static final ImmutableList<Relation> RELATIONS =
      ImmutableList.of(
          Relation.EQUAL,
          Relation.UNEQUAL,
          Relation.LESS,
          Relation.AT_MOST,
          Relation.GREATER,
          Relation.AT_LEAST);

  static final ImmutableList<Arithmetic> OPERATIONS =
      ImmutableList.of(
          Arithmetic.PLUS,
          Arithmetic.MINUS,
          Arithmetic.TIMES,
          Arithmetic.DIVIDE,
          Arithmetic.REMAINDER);

  private Grammar() {}

  /** Returns the depth one level further in, if the limit allows it. */
  static int deeper(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new IllegalArgumentException(
          "a filter is nested past the limit of " + MAX_DEPTH + " levels of operators");
    }
    return depth + 1;
  }
}
