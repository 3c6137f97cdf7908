package io.canopy.filter.selector;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.notation.Clause;
import io.canopy.filter.notation.Likes;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes a formula as a selector that parses to the same formula. */
public final class Printer {
  private Printer() {}

  public static String print(Formula formula) {
    return clause(formula).text();
  }

  /** Returns the least limit on depth within which the text of a formula can be read. */
  public static int levelsOf(Formula formula) {
    int[] levels = {clause(formula).brackets()};
    formula.forEachName(
        name -> levels[0] = Math.max(levels[0], CharMatcher.is('.').countIn(name.text()) + 1));
    return levels[0];
  }

  private static Clause clause(Formula formula) {
    if (formula instanceof Constraint constraint) {
      return constraint(Literals.name(constraint.name().text()), constraint.values());
    } else if (formula instanceof Exists exists) {
      return clause(exists.formula()).after(exists.negated() ? "NOT EXISTS" : "EXISTS");
    } else if (formula instanceof Comparison comparison) {
      return comparison(comparison);
    } else if (formula instanceof Inside inside) {
      return inside(inside);
    }
    Junction junction = (Junction) formula;
    List<Clause> parts = new ArrayList<>();
    for (Formula part : junction.isAll() ? junction.stated() : withoutRepeats(junction)) {
      parts.add(clause(part));
    }
    if (parts.isEmpty()) {
      return Clause.of(Literals.print(junction.isAll()));
    }
    return junction.isAll() ? Clause.all(parts) : Clause.any(parts);
  }

  /**
   * The alternatives on one attribute agree on null and missing, and its views of text on other
   * types. Parsing spreads those again, so absence is said last, and other types by a negation.
   */
  private static List<Formula> withoutRepeats(Junction any) {
    Set<Name> negated = new HashSet<>();
    for (Formula part : any.parts()) {
      if (part instanceof Constraint c
          && c.values().view().readsAllText()
          && isNegation(c.values())) {
        negated.add(c.name());
      }
    }
    List<Formula> parts = new ArrayList<>(any.parts());
    for (int i = 0; i < parts.size() && parts.get(i) instanceof Constraint c; i++) {
      ValueSet set = c.values();
      if (i + 1 < parts.size()
          && parts.get(i + 1) instanceof Constraint next
          && next.name().equals(c.name())) {
        set = set.withAbsenceOf(ValueSet.NOTHING);
      }
      if (set.view().readsAllText() && !isNegation(set) && negated.contains(c.name())) {
        set = set.intersection(ValueSet.TEXT_OR_ABSENT);
      }
      parts.set(i, new Constraint(c.name(), set));
    }
    return parts;
  }

  private static boolean isNegation(ValueSet texts) {
    return texts.acceptsOtherTypes() && texts.accepts("");
  }

  private static Clause comparison(Comparison comparison) {
    StringBuilder text = new StringBuilder();
    int brackets = write(comparison.left(), text);
    text.append(' ').append(comparison.relation().symbol()).append(' ');
    brackets = Math.max(brackets, write(comparison.right(), text));
    Clause clause = new Clause(text.toString(), Clause.Binding.PREDICATE, 0, brackets);
    return comparison.outcome() ? clause : clause.negated();
  }

  private static Clause inside(Inside inside) {
    return Clause.of(
        "%sINSIDE(%s, %s, '%s')"
            .formatted(
                inside.outcome() ? "" : "NOT ",
                Literals.name(inside.latitude().text()),
                Literals.name(inside.longitude().text()),
                inside.area()));
  }

  private static Clause constraint(String name, ValueSet set) {
    if (set.view() == Line.PRESENCE && set.acceptsOtherTypes() && !set.acceptsMissing()) {
      return Clause.of(name + (set.acceptsNull() ? " IS NOT MISSING" : " IS NOT NULL"));
    }
    List<Clause> alternatives = new ArrayList<>();
    if (set.view() == Line.PRESENCE) {
      if (set.acceptsOtherTypes()) {
        alternatives.add(Clause.of(name + " IS NOT NULL"));
      }
    } else {
      alternatives.add(
          set.acceptsOtherTypes()
              ? intervals(name, set.complement()).negated()
              : intervals(name, set));
    }
    if (set.acceptsMissing()) {
      alternatives.add(Clause.of(name + (set.acceptsNull() ? " IS NULL" : " IS MISSING")));
    } else if (set.acceptsNull()) {
      alternatives.add(
          Clause.all(List.of(Clause.of(name + " IS NULL"), Clause.of(name + " IS NOT MISSING"))));
    }
    return Clause.any(alternatives);
  }

  /** Writes a condition that is TRUE for just the intervals of a set. */
  private static Clause intervals(String name, ValueSet set) {
    if (set.view() instanceof Glob glob) {
      return Likes.of(name, glob.tokens(), glob.ignoresCase(), !set.holds(true));
    } else if (set.view() instanceof Regexp regexp) {
      return pattern(name, set, "REGEXP", regexp.text());
    } else if (set.view() instanceof TopicPattern topic) {
      return pattern(name, set, "LIKE " + topic.kind(), topic.text());
    } else if (set.view() == Line.NETWORK) {
      return new NetworkPrinter(name, set).print();
    }
    return set.view().line().isTrie() ? Likes.of(name, set) : new RangePrinter(name, set).print();
  }

  private static Clause pattern(String name, ValueSet set, String operator, String pattern) {
    return Clause.of(
        name + (set.holds(true) ? " " : " NOT ") + operator + " " + Literals.string(pattern));
  }

  /** Appends an expression, and returns how many levels of brackets it has. */
  private static int write(Expression expression, StringBuilder text) {
    if (!(expression instanceof Expression.Chain chain)) {
      text.append(atom(expression));
      return 0;
    }
    int brackets = 0;
    for (int i = isSign(chain) ? 1 : 0; i < chain.operands().size(); i++) {
      boolean bracketed = needsBrackets(chain.operands().get(i), chain);
      text.append(operatorBefore(i, chain)).append(bracketed ? "(" : "");
      brackets = Math.max(brackets, write(chain.operands().get(i), text) + (bracketed ? 1 : 0));
      text.append(bracketed ? ")" : "");
    }
    return brackets;
  }

  private static String atom(Expression atom) {
    if (atom instanceof Expression.Distance distance) {
      return distance.operands().stream()
          .map(Printer::atom)
          .collect(joining(", ", "DISTANCE(", ")"));
    }
    return atom instanceof Expression.Literal literal
        ? Literals.print(literal.value())
        : Literals.name(((Expression.Attribute) atom).name().text());
  }

  private static String operatorBefore(int operand, Expression.Chain chain) {
    String symbol = operand == 0 ? "" : chain.operations().get(operand - 1).symbol();
    return operand == 0 || isSign(chain) ? symbol : " " + symbol + " ";
  }

  private static boolean isSign(Expression.Chain chain) {
    return chain.operations().size() == 1
        && chain.operations().get(0).isAdditive()
        && chain.operands().get(0).equals(new Expression.Literal(0L));
  }

  private static boolean needsBrackets(Expression operand, Expression.Chain chain) {
    if (isSign(chain)) {
      // A literal keeps a sign before it only if it is negative, and two signs would cancel.
      return operand instanceof Expression.Literal || operand instanceof Expression.Chain;
    }
    return operand instanceof Expression.Chain inner
        && !isSign(inner)
        && (inner.operations().get(0).isAdditive() || !chain.operations().get(0).isAdditive());
  }
}
