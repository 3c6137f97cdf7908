package io.canopy.filter;

import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A filter without alternatives: attribute filters, one for each name and type, and perhaps
 * residuals. One flat tuple must meet them all. Routing tables store, forward and merge these.
 */
public final class Conjunction extends Filter {
  private final Junction parts;

  Conjunction(Junction parts) {
    this.parts = parts;
  }

  @Override
  Junction formula() {
    return parts;
  }

  /** Returns the attribute filters, by name. Residuals are not among them. */
  public List<AttributeFilter> attributeFilters() {
    List<AttributeFilter> filters = new ArrayList<>();
    for (Formula part : parts.parts()) {
      if (part instanceof Constraint constraint && constraint.isAttributeFilter()) {
        filters.add(new AttributeFilter(constraint));
      }
    }
    return Collections.unmodifiableList(filters);
  }

  /**
   * Returns this conjunction less one attribute filter. The result covers this one. A circle or
   * polygon whose box is on that attribute goes too. Other residuals stay as they are, even one
   * that parsing the result's text would now multiply out.
   */
  public Conjunction without(AttributeFilter dropped) {
    List<Formula> rest = new ArrayList<>(parts.parts());
    rest.remove(dropped.constraint());
    return new Conjunction(Junction.asConjunction(Junction.allLeft(rest)));
  }

  @Override
  public List<Conjunction> conjunctions() {
    return List.of(this);
  }

  @Override
  public boolean matches(Notification event) {
    return meets(parts, event, null);
  }
}
