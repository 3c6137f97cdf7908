package io.canopy.filter.logic;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Predication;
import org.jspecify.annotations.Nullable;

/** The plain evaluator, which is the oracle for every faster way to match. */
public final class Evaluator {
  /** What an event makes of a formula. */
  public enum Outcome {
    MET,
    UNMET,
    /** The search over several lists ran out of steps. */
    OVERRUN
  }

  private Evaluator() {}

  /**
   * Tells whether some flat tuple of the event meets the formula.
   *
   * @param shortlists null to try every element of a list
   */
  public static Outcome evaluate(
      Formula formula, Fields event, long maxSteps, @Nullable Shortlists shortlists) {
    Boolean met = withoutLists(formula, event);
    if (met == null) {
      return ListSearch.run(formula, event, maxSteps, shortlists);
    }
    return met ? Outcome.MET : Outcome.UNMET;
  }

  /** Returns null if the answer depends on which elements of lists are picked. */
  private static @Nullable Boolean withoutLists(Formula formula, Fields event) {
    if (formula instanceof Constraint constraint) {
      Object value = constraint.name().read(event);
      return value == Name.SEVERAL ? null : constraint.values().accepts(value);
    } else if (formula instanceof Junction junction) {
      return withoutLists(junction, event);
    } else if (formula instanceof Exists exists) {
      Boolean met = withoutLists(exists.formula(), event);
      return met == null ? null : met != exists.negated();
    }
    boolean[] listed = {false};
    formula.forEachName(name -> listed[0] |= name.read(event) == Name.SEVERAL);
    return listed[0] ? null : ((Predication) formula).holds(name -> name.read(event));
  }

  private static @Nullable Boolean withoutLists(Junction junction, Fields event) {
    boolean undecided = false;
    for (int i = 0; i < junction.count(); i++) {
      Boolean met = withoutLists(junction.part(i), event);
      if (met == null) {
        undecided = true;
      } else if (met != junction.isAll()) {
        return met;
      }
    }
    return undecided ? null : junction.isAll();
  }
}
