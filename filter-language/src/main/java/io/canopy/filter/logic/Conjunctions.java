package io.canopy.filter.logic;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Circle;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.ValueSet;
import java.util.Collections;
import java.util.function.BiPredicate;

/** Covering and overlap of two conjunctions, each one pass over their parts. */
public final class Conjunctions {
  /** So few parts are scanned, and more are searched by halving. */
  private static final int FEW = 8;

  /** Between conjunctions that both have more parts, overlap does not try pairs of patterns. */
  private static final int MANY = 1000;

  private Conjunctions() {}

  /**
   * Tells whether each part of the wide conjunction follows from a single part of the narrow one.
   * That is transitive because {@link ValueSet#covers} is.
   */
  public static boolean covers(Junction wide, Junction narrow) {
    int from = 0;
    for (int i = 0; i < wide.count(); i++) {
      Formula part = wide.part(i);
      from = seek(narrow, from, part);
      boolean implied =
          part instanceof Constraint constraint
              ? isAmongMany(narrow, part) || anyOnName(narrow, from, constraint, ValueSet::covers)
              : (from < narrow.count() && narrow.part(from).equals(part))
                  || surroundsAny(part, narrow);
      if (!implied) {
        return false;
      }
    }
    return true;
  }

  private static boolean surroundsAny(Formula part, Junction narrow) {
    Circle wide = narrow.count() > MANY ? null : Circle.of(part);
    for (int i = 0; wide != null && i < narrow.count(); i++) {
      Circle circle = Circle.of(narrow.part(i));
      if (circle != null && wide.surrounds(circle)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false only if two constraints on one attribute exclude each other. */
  public static boolean overlap(Junction a, Junction b) {
    if (a.count() > b.count()) {
      return overlap(b, a);
    }
    int from = 0;
    for (int i = 0; i < a.count() && a.part(i) instanceof Constraint constraint; i++) {
      from = seek(b, from, constraint);
      if ((a.count() <= MANY || constraint.isAttributeFilter())
          && anyOnName(b, from, constraint, ValueSet::isDisjointFrom)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the first place, from the given one on, whose part does not come before this one. */
  private static int seek(Junction conjunction, int from, Formula part) {
    int low = from;
    int high = conjunction.count();
    while (low < high) {
      int probe = high - low <= FEW ? low : (low + high) >>> 1;
      if (comesBefore(conjunction.part(probe), part)) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return low;
  }

  /** Returns the place of the first constraint on an attribute, or of what comes after it. */
  static int firstOn(Junction conjunction, Name name) {
    return seek(conjunction, 0, new Constraint(name, ValueSet.ANY_VALUE));
  }

  /** Spares trying a pattern against each of thousands on the same attribute. */
  private static boolean isAmongMany(Junction conjunction, Formula part) {
    return conjunction.count() > MANY && Collections.binarySearch(conjunction.parts(), part) >= 0;
  }

  /** The canonical order, but with the constraints on one name level with each other. */
  private static boolean comesBefore(Formula a, Formula b) {
    return (a instanceof Constraint x && b instanceof Constraint y)
        ? !x.name().equals(y.name()) && x.name().compareTo(y.name()) < 0
        : a.compareTo(b) < 0;
  }

  private static boolean anyOnName(
      Junction conjunction, int from, Constraint constraint, BiPredicate<ValueSet, ValueSet> test) {
    for (int i = from; i < conjunction.count(); i++) {
      if (!(conjunction.part(i) instanceof Constraint other
          && other.name().equals(constraint.name()))) {
        return false;
      }
      if (test.test(constraint.values(), other.values())) {
        return true;
      }
    }
    return false;
  }
}
