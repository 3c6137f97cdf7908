package io.canopy.routing.wire;

import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.place.Area;
import io.canopy.filter.place.Sphere;
import io.canopy.filter.set.Line;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads a spelling. Parts and values may come in any order, and are put into this release's
 * canonical form. Nothing is multiplied out, so a filter is no larger than its spelling says.
 */
final class FilterReader {
  private final Input in;

  private FilterReader(byte[] spelling) {
    in = new Input(spelling, "a filter of the message");
  }

  static Filter read(byte[] spelling) {
    return filterOf(alternativesOf(spelling));
  }

  static List<Formula> alternativesOf(byte[] spelling) {
    FilterReader reader = new FilterReader(spelling);
    List<Formula> alternatives = new ArrayList<>();
    while (!reader.in.isAtEnd()) {
      alternatives.add(reader.junction(true, 0));
    }
    return alternatives;
  }

  static Filter filterOf(List<Formula> alternatives) {
    // A conjunction whose only part is a disjunction is not equal to that disjunction.
    boolean isConjunction =
        alternatives.size() == 1 && !alternatives.get(0).equals(Junction.constant(false));
    return Internals.filterOfNormal(
        isConjunction ? Junction.asConjunction(alternatives.get(0)) : Junction.anyOf(alternatives));
  }

  private Formula junction(boolean all, int depth) {
    List<Formula> parts = new ArrayList<>();
    for (int first = in.octet(); first != Grammar.END; first = in.octet()) {
      Formula part = formula(first, depth);
      boolean isBoxed = all && first != Grammar.ALL && first != Grammar.ANY;
      if (part instanceof Junction inner
          && inner.isAll() == all
          && !(isBoxed && inner.count() > 0)) {
        throw in.refusal("has an AND in an AND, or an OR in an OR");
      }
      parts.add(part);
    }
    if (all && Iterables.any(parts, FilterReader::isPattern)) {
      checkNoListMeetsAPattern(parts);
    }
    return all ? Junction.allOf(parts) : Junction.anyOf(parts);
  }

  /**
   * Refuses a list of texts and a pattern for one attribute. Intersecting them would try each text
   * against each pattern, in quadratic time, and a sender's filter has them intersected already.
   * Two sets of texts count as a list, because their intersection may be one.
   */
  private void checkNoListMeetsAPattern(List<Formula> parts) {
    Set<Name> texts = new HashSet<>();
    Set<Name> lists = new HashSet<>();
    for (Formula part : parts) {
      if (part instanceof Constraint c
          && c.values().view() == Line.TEXT
          && (!texts.add(c.name()) || c.values().listsItsTexts())) {
        lists.add(c.name());
      }
    }
    for (Formula part : parts) {
      if (isPattern(part) && lists.contains(((Constraint) part).name())) {
        throw in.refusal("has both a list and a pattern for one attribute");
      }
    }
  }

  private static boolean isPattern(Formula part) {
    return part instanceof Constraint on && !on.isAttributeFilter();
  }

  private Formula formula(int first, int depth) {
    return switch (first) {
      case Grammar.ALL, Grammar.ANY -> junction(first == Grammar.ALL, Grammar.deeper(depth));
      case Grammar.EXISTS, Grammar.NOT_EXISTS ->
          Exists.of(formula(in.octet(), Grammar.deeper(depth)), first == Grammar.NOT_EXISTS);
      case Grammar.HOLDS, Grammar.FAILS -> comparison(first == Grammar.HOLDS, depth);
      case Grammar.INSIDE, Grammar.NOT_INSIDE ->
          new Proposition.Located(
                  Constraints.readName(in),
                  Constraints.readName(in),
                  Constraints.readText(in, Area::parse))
              .when(first == Grammar.INSIDE);
      default -> Constraints.read(first, in);
    };
  }

  private Formula comparison(boolean outcome, int depth) {
    Relation relation = pick(Grammar.RELATIONS, in.octet(), "a relation");
    Expression left = expression(depth);
    return new Proposition.Compared(left, relation, expression(depth)).when(outcome);
  }

  private Expression expression(int depth) {
    return switch (in.octet()) {
      case Grammar.ATTRIBUTE -> new Expression.Attribute(Constraints.readName(in));
      case Grammar.LITERAL -> literal();
      case Grammar.DISTANCE -> distance(Grammar.deeper(depth));
      case Grammar.CHAIN -> chain(Grammar.deeper(depth));
      default -> throw in.refusal("has an expression of no known kind");
    };
  }

  private Expression literal() {
    Line line = pick(Grammar.LINES, in.octet(), "a literal");
    Object value = new Values(line).read(in.octet(), in);
    if (Line.of(value) != line) {
      throw in.refusal("has a literal of no known kind");
    }
    return new Expression.Literal(value);
  }

  private Expression distance(int depth) {
    List<Expression> operands = new ArrayList<>();
    for (int i = 0; i < Expression.Distance.OPERANDS; i++) {
      Expression operand = expression(depth);
      int most = i % 2 == 0 ? Sphere.MOST_LATITUDE : Sphere.MOST_LONGITUDE;
      if (!(operand instanceof Expression.Attribute
          || (operand instanceof Expression.Literal literal
              && Math.abs(Expression.Distance.degreesOf(literal.value())) <= most))) {
        throw in.refusal("has a distance from what is no place");
      }
      operands.add(operand);
    }
    return Expression.distance(operands);
  }

  private Expression chain(int depth) {
    List<Expression> operands = new ArrayList<>();
    List<Arithmetic> operations = new ArrayList<>();
    operands.add(expression(depth));
    for (int code = in.octet(); code != Grammar.END; code = in.octet()) {
      operations.add(pick(Grammar.OPERATIONS, code - 1, "an operation"));
      operands.add(expression(depth));
    }
    if (operations.stream().map(Arithmetic::isAdditive).distinct().count() != 1) {
      throw in.refusal("has a calculation that is neither a sum nor a product");
    }
    return Expression.chain(operands, operations);
  }

  private <T> T pick(List<T> known, int code, String what) {
    if (code >= known.size()) {
      throw in.refusal("has " + what + " of no known kind");
    }
    return known.get(code);
  }
}
