package io.canopy.filter.internal;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.logic.Unions;
import io.canopy.filter.schema.Declarations;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes conjunctions apart, and puts them together. */
public final class Parts {
  private Parts() {}

  public static Junction of(Conjunction filter) {
    return (Junction) Internals.formulaOf(filter);
  }

  /** Returns a conjunction that covers parts that some event meets. It is nearly always exact. */
  public static Conjunction join(List<Formula> parts) {
    Filter joined = Internals.filterOf(Junction.allLeft(parts));
    if (joined instanceof Conjunction conjunction) {
      return conjunction;
    }
    return joined.conjunctions().isEmpty() ? Filter.all() : around(joined.conjunctions());
  }

  /**
   * The perfect rule: returns the union of conjunctions that differ in one constraint, and null for
   * any others.
   */
  public static @Nullable Conjunction united(List<Conjunction> filters, Declarations schema) {
    Junction merger = Unions.exact(filters.stream().map(Parts::of).toList(), schema);
    return merger == null ? null : (Conjunction) Internals.filterOf(merger);
  }

  /** Returns the least conjunction around some: on each attribute, the union of what they ask. */
  public static Conjunction around(List<Conjunction> filters) {
    return filters.size() == 1
        ? filters.get(0)
        : join(Unions.around(Lists.transform(filters, Parts::of)));
  }

  /**
   * Returns a conjunction with another set of values in one constraint, or null if that makes it
   * none.
   */
  public static @Nullable Conjunction replace(Conjunction filter, int index, ValueSet values) {
    List<Formula> parts = new ArrayList<>(of(filter).parts());
    parts.set(index, Constraint.of(((Constraint) parts.get(index)).name(), values));
    return Internals.filterOf(Junction.allLeft(parts)) instanceof Conjunction conjunction
        ? conjunction
        : null;
  }

  /** Returns a conjunction with only the parts that pass a test. */
  public static Conjunction keeping(Conjunction filter, Predicate<Formula> test) {
    return join(of(filter).parts().stream().filter(test).toList());
  }

  /** Returns what a conjunction asks of an attribute on one line, or null if that is nothing. */
  public static @Nullable ValueSet valuesOn(Junction parts, Name name, Line line) {
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint constraint; i++) {
      if (constraint.values().view() == line && constraint.name().equals(name)) {
        return constraint.values();
      }
    }
    return null;
  }

  /** Returns the number of listed values and ranges beyond one for each part. */
  public static long extraTerms(Conjunction filter) {
    return filter.size() - of(filter).count();
  }
}
