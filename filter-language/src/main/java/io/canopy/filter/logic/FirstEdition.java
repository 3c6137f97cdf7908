package io.canopy.filter.logic;

import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Widens a formula into one that version 1 of filter text can say, for upstreams and peers that
 * know no regular expressions, topics or places. Patterns become LIKE patterns, and a place its
 * box.
 */
public final class FirstEdition {
  private FirstEdition() {}

  /** Returns a formula that every flat tuple meets which meets the given one. */
  public static Formula around(Formula formula) {
    return canSay(formula) ? formula : widened(formula);
  }

  private static Formula widened(Formula formula) {
    if (formula instanceof Junction junction) {
      List<Formula> parts = new ArrayList<>();
      for (Formula part : junction.parts()) {
        parts.add(widened(part));
      }
      return junction.isAll() ? Junction.allOf(parts) : Junction.anyOf(parts);
    } else if (formula instanceof Exists exists && !exists.negated()) {
      return Exists.of(widened(exists.formula()), false);
    } else if (canSay(formula)) {
      return formula;
    }
    return formula instanceof Constraint on ? asLikes(on) : Junction.constant(true);
  }

  private static Formula asLikes(Constraint constraint) {
    ValueSet set = constraint.values();
    TextPattern.Likeness likeness = ((TextPattern) set.view()).likeness();
    List<Formula> parts = new ArrayList<>();
    for (Glob like : (set.holds(true) || likeness.exact()) ? likeness.likes() : List.<Glob>of()) {
      ValueSet texts = set.holds(true) ? like.fitting() : like.fitting().restOfType();
      parts.add(Constraint.of(constraint.name(), texts.union(set.withoutTexts())));
    }
    if (parts.isEmpty()) {
      return Constraint.of(constraint.name(), set.union(set.restOfType()));
    }
    return set.holds(true) ? Junction.anyOf(parts) : Junction.allOf(parts);
  }

  /** Tells whether a part of a conjunction is known to lose nothing by {@link #around}. */
  public static boolean isExactFor(Formula part) {
    return (part instanceof Constraint on && on.values().view() instanceof TextPattern pattern)
        ? pattern.likeness().exact()
        : canSay(part);
  }

  public static boolean canSay(Formula formula) {
    if (formula instanceof Constraint on) {
      return on.isAttributeFilter() || on.values().view() instanceof Glob;
    } else if (formula instanceof Comparison comparison) {
      return canSay(comparison.left()) && canSay(comparison.right());
    } else if (formula instanceof Junction junction) {
      for (Formula part : junction.parts()) {
        if (!canSay(part)) {
          return false;
        }
      }
      return true;
    }
    return formula instanceof Exists exists && canSay(exists.formula());
  }

  private static boolean canSay(Expression expression) {
    if (expression instanceof Expression.Chain chain) {
      for (Expression operand : chain.operands()) {
        if (!canSay(operand)) {
          return false;
        }
      }
    }
    return !(expression instanceof Expression.Distance);
  }
}
