package io.canopy.format.audit;

import io.canopy.filter.Filter;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Line;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The attributes that some filters read, and as which types. All views of text count as TEXT. */
public final class AskedTypes {
  private final Map<String, Set<Line>> byName = new HashMap<>();

  public AskedTypes(Iterable<? extends Filter> filters) {
    filters.forEach(filter -> add(Internals.formulaOf(filter)));
  }

  /** An attribute that is only tested for presence, or against another, has no types. */
  public Map<String, Set<Line>> byName() {
    return byName;
  }

  private void add(Formula formula) {
    if (formula instanceof Constraint constraint) {
      var view = constraint.values().view();
      ask(constraint.name().text(), view.readsAllText() ? Line.TEXT : view.line());
    } else if (formula instanceof Junction junction) {
      junction.parts().forEach(this::add);
    } else if (formula instanceof Exists exists) {
      add(exists.formula());
    } else if (formula instanceof Comparison comparison) {
      Line type = typeOf(comparison);
      comparison.forEachName(name -> ask(name.text(), type));
    } else {
      formula.forEachName(name -> ask(name.text(), Line.NUMBER));
    }
  }

  private static Line typeOf(Comparison comparison) {
    // The canonical order puts any arithmetic on the left, and any literal on the right.
    if (comparison.left() instanceof Expression.Calculation) {
      return Line.NUMBER;
    }
    return comparison.right() instanceof Expression.Literal literal
        ? Line.of(literal.value())
        : Line.PRESENCE;
  }

  public void ask(String name, Line type) {
    Set<Line> types = byName.computeIfAbsent(name, unused -> EnumSet.noneOf(Line.class));
    if (type != Line.PRESENCE) {
      types.add(type);
    }
  }
}
