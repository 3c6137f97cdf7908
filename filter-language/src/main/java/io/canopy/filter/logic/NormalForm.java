package io.canopy.filter.logic;

import com.google.common.collect.Lists;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a formula into a disjunction of conjunctions, unless that would explode. */
public final class NormalForm {
  /** A term is multiplied out if the result has no more conditions than this... */
  private static final int SMALL = 512;

  /** ...or no more than this many times those that it had. */
  private static final int GROWTH = 8;

  /** A long list or sum counts as several conditions: each copy is hashed, indexed and printed. */
  private static final int LENGTH_OF_A_CONDITION = 64;

  /** A normal form of so many conjunctions and so many times the conditions is worth forgetting. */
  private static final int MANY_CONJUNCTIONS = 16;

  private static final int FAR_LARGER = 4;

  private NormalForm() {}

  /**
   * Tells whether a formula says in far less memory what its normal form does, by the same names.
   */
  public static boolean isFarLarger(Formula normal, Formula formula) {
    return !normal.equals(formula)
        && alternatives(normal).size() >= MANY_CONJUNCTIONS
        && normal.size() > FAR_LARGER * formula.size()
        && namesOf(normal).equals(namesOf(formula));
  }

  private static Set<Name> namesOf(Formula formula) {
    Set<Name> names = new HashSet<>();
    formula.forEachName(names::add);
    return names;
  }

  /** The size of a formula as written, and as a disjunction of conjunctions. */
  private record Cost(double written, double conjunctions, double conditions) {}

  /**
   * Returns a canonical formula as a disjunction of conjunctions. Each term is multiplied out
   * wholly or not at all, so the normal form of a normal form is itself.
   */
  public static Formula of(Formula formula) {
    if (isFlat(formula) || alternatives(formula).stream().allMatch(NormalForm::isFlat)) {
      return formula;
    }
    List<Formula> conjunctions = new ArrayList<>();
    for (Formula term : alternatives(formula)) {
      Cost cost = cost(term);
      if (cost.conditions <= Math.max(SMALL, GROWTH * cost.written)) {
        conjunctions.addAll(multiplyOut(term));
      } else {
        conjunctions.add(term);
      }
    }

    return Junction.anyOf(conjunctions);
  }

  /** Returns the conjunctions of a normal form, in canonical order. */
  public static List<Junction> conjunctionsOf(Formula normal) {
    return normal instanceof Junction any && !any.isAll()
        ? any.parts().stream().map(Junction::asConjunction).toList()
        : List.of(Junction.asConjunction(normal));
  }

  private static boolean isFlat(Formula formula) {
    if (!(formula instanceof Junction junction)) {
      return true;
    }
    // Junctions come last in canonical order.
    return junction.isAll()
        && (junction.count() == 0 || !(junction.part(junction.count() - 1) instanceof Junction));
  }

  private static List<Formula> alternatives(Formula formula) {
    return formula instanceof Junction any && !any.isAll() ? any.parts() : List.of(formula);
  }

  private static Cost cost(Formula formula) {
    if (!(formula instanceof Junction junction)) {
      double weight = weight(formula);
      return new Cost(weight, 1, weight);
    }
    double written = 0;
    double conjunctions = junction.isAll() ? 1 : 0;
    double conditions = 0;
    for (Formula part : junction.parts()) {
      Cost cost = cost(part);
      written += cost.written;
      if (junction.isAll()) {
        conditions = conditions * cost.conjunctions + cost.conditions * conjunctions;
        conjunctions *= cost.conjunctions;
      } else {
        conditions += cost.conditions;
        conjunctions += cost.conjunctions;
      }
    }
    return new Cost(written, conjunctions, conditions);
  }

  private static double weight(Formula condition) {
    long[] length = {condition.size()};
    condition.forEachName(name -> length[0]++);
    return 1 + Math.floor((double) length[0] / LENGTH_OF_A_CONDITION);
  }

  private static List<Formula> multiplyOut(Formula formula) {
    if (!(formula instanceof Junction junction) || isFlat(formula)) {
      return List.of(formula);
    }
    List<List<Formula>> factors = new ArrayList<>();
    for (Formula part : junction.parts()) {
      factors.add(multiplyOut(part));
    }
    return junction.isAll()
        ? Lists.cartesianProduct(factors).stream().map(Junction::allOf).toList()
        : factors.stream().flatMap(List::stream).toList();
  }
}
