package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import io.canopy.filter.place.Area;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A condition in three-valued logic, which can still be negated. */
public sealed interface Proposition {
  /** Returns the canonical formula of the flat tuples for which this has the given outcome. */
  Formula when(boolean outcome);

  /** Returns that of all other flat tuples, for which this has the other outcome or is UNKNOWN. */
  default Formula unless(boolean outcome) {
    return when(!outcome);
  }

  /** TRUE for the values in a set, UNKNOWN for null and missing, and FALSE for all else. */
  record Member(Name name, ValueSet values) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Constraint.of(name, valuesWhen(outcome));
    }

    @Override
    public Formula unless(boolean outcome) {
      return Constraint.of(name, valuesWhen(outcome).complement());
    }

    private ValueSet valuesWhen(boolean outcome) {
      return outcome ? values : values.complement().withAbsenceOf(values);
    }
  }

  /** Never UNKNOWN: TRUE for what is in a set, null and missing included, and else FALSE. */
  record Is(Name name, ValueSet values) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Constraint.of(name, outcome ? values : values.complement());
    }
  }

  /** TRUE or FALSE, whatever the event. */
  record Constant(boolean truth) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Junction.constant(truth == outcome);
    }
  }

  /** A comparison that is no set of one attribute's values. */
  record Compared(Expression left, Relation relation, Expression right) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Comparison.of(left, relation, right, outcome);
    }

    @Override
    public Formula unless(boolean outcome) {
      return Junction.anyOf(
          List.of(when(!outcome), Comparison.whereUnknown(left), Comparison.whereUnknown(right)));
    }
  }

  /** INSIDE. */
  record Located(Name latitude, Name longitude, Area area) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Junction.allOf(List.of(new Inside(latitude, longitude, area, outcome)));
    }

    @Override
    public Formula unless(boolean outcome) {
      return Junction.anyOf(
          List.of(
              when(!outcome),
              new Constraint(latitude, ValueSet.NULL_OR_MISSING),
              new Constraint(longitude, ValueSet.NULL_OR_MISSING)));
    }
  }

  /** IS TRUE, which makes UNKNOWN FALSE. */
  record Surely(Proposition condition) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return outcome ? condition.when(true) : condition.unless(true);
    }
  }

  /** EXISTS, which is never UNKNOWN. */
  record Somewhere(Proposition condition) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Exists.of(condition.when(true), !outcome);
    }
  }

  /** NOT, which leaves UNKNOWN as it is. */
  record Not(Proposition condition) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return condition.when(!outcome);
    }

    @Override
    public Formula unless(boolean outcome) {
      return condition.unless(!outcome);
    }
  }

  /** AND or OR. */
  record Joined(boolean all, List<Proposition> parts) implements Proposition {
    @Override
    public Formula when(boolean outcome) {
      return Junction.of(all == outcome, formulasOfParts(outcome, false));
    }

    @Override
    public Formula unless(boolean outcome) {
      return Junction.of(all != outcome, formulasOfParts(outcome, true));
    }

    /**
     * A caller's loop of or() makes a chain as deep as it is long, so this does not recurse on it.
     */
    private List<Formula> formulasOfParts(boolean outcome, boolean otherwise) {
      List<Formula> formulas = new ArrayList<>();
      Deque<Proposition> pending = new ArrayDeque<>(parts);
      while (!pending.isEmpty()) {
        Proposition next = pending.pop();
        if (next instanceof Joined joined && joined.all == all) {
          pending.addAll(joined.parts);
        } else {
          formulas.add(otherwise ? next.unless(outcome) : next.when(outcome));
        }
      }
      return formulas;
    }
  }

  /** Returns a comparison, as a set of values where it is an attribute against a literal. */
  static Proposition compare(Expression left, Relation relation, Expression right) {
    if (left instanceof Expression.Attribute attribute
        && right instanceof Expression.Literal literal) {
      return new Member(attribute.name(), relation.valuesTo(literal.value()));
    }
    return left instanceof Expression.Literal && right instanceof Expression.Attribute
        ? compare(right, relation.mirrored(), left)
        : new Compared(left, relation, right);
  }

  /** Returns BETWEEN or, if negated, NOT BETWEEN, which is also FALSE for another type. */
  static Proposition between(Expression value, Expression low, Expression high, boolean negated) {
    if (!negated
        && value instanceof Expression.Attribute attribute
        && low instanceof Expression.Literal from
        && high instanceof Expression.Literal to
        && Line.of(from.value()) == Line.of(to.value())) {
      Line line = Line.of(from.value());
      Interval range =
          new Interval(line, Cut.below(line, from.value()), Cut.above(line, to.value()));
      return new Member(attribute.name(), ValueSet.of(range));
    }
    return new Joined(
        !negated,
        List.of(
            compare(value, negated ? Relation.LESS : Relation.AT_LEAST, low),
            compare(value, negated ? Relation.GREATER : Relation.AT_MOST, high)));
  }
}
