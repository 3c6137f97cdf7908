package io.canopy.filter.logic;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.TopicAlgebra;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one conjunction of several: exactly their union, or else the least that is around them. */
public final class Unions {
  private Unions() {}

  /** What a schema has to say on uniting the values of an attribute. */
  public interface Advice {
    boolean allowsUniting(Name name);

    /** Adds to a set the gaps in it that no conforming value can lie in. */
    ValueSet closeGaps(Name name, ValueSet set);
  }

  /**
   * The perfect rule: conjunctions that differ in one constraint become one with the union. Returns
   * null for any others. Takes n log n for any number of them.
   */
  public static @Nullable Junction exact(List<Junction> conjunctions, Advice advice) {
    Junction first = conjunctions.get(0);
    int differing = -1;
    for (Junction each : conjunctions) {
      if (each.count() != first.count()) {
        return null;
      }
      for (int i = 0; i < each.count(); i++) {
        if (i != differing && !each.part(i).equals(first.part(i))) {
          if (differing >= 0) {
            return null;
          }
          differing = i;
        }
      }
    }
    return differing < 0 ? first : unitedAt(differing, conjunctions, advice);
  }

  private static @Nullable Junction unitedAt(
      int index, List<Junction> conjunctions, Advice advice) {
    if (!(conjunctions.get(0).part(index) instanceof Constraint first
        && advice.allowsUniting(first.name()))) {
      return null;
    }
    List<ValueSet> sets = new ArrayList<>(conjunctions.size());
    for (Junction each : conjunctions) {
      if (!(each.part(index) instanceof Constraint own && own.name().equals(first.name()))) {
        return null;
      }
      sets.add(own.values());
    }
    ValueSet union = ValueSet.unionOf(sets);
    if (union == null) {
      return null;
    }
    List<Formula> parts = new ArrayList<>(conjunctions.get(0).parts());
    parts.set(index, Constraint.of(first.name(), advice.closeGaps(first.name(), union)));
    // Without the united constraint, a residual may have become small enough to multiply out.
    List<Junction> merger = NormalForm.conjunctionsOf(NormalForm.of(Junction.allOf(parts)));
    return merger.size() == 1 ? merger.get(0) : null;
  }

  /**
   * Returns the parts of a conjunction that covers all of these: the residuals that they share and,
   * on each attribute that they all read, the union.
   */
  public static List<Formula> around(List<Junction> conjunctions) {
    List<Formula> parts = new ArrayList<>();
    for (Formula part : conjunctions.get(0).parts()) {
      if (part instanceof Constraint own) {
        ValueSet united = around(own, conjunctions);
        ValueSet values = united != null ? united : topicAround(own.name(), conjunctions);
        if (values != null && !values.isEverything()) {
          parts.add(values.equals(own.values()) ? own : new Constraint(own.name(), values));
        }
      } else if (conjunctions.stream()
          .allMatch(each -> Collections.binarySearch(each.parts(), part) >= 0)) {
        parts.add(part);
      }
    }
    return parts.isEmpty() ? presenceOfShared(conjunctions) : parts;
  }

  /** Returns a set around a constraint and one on its attribute in each conjunction, or null. */
  private static @Nullable ValueSet around(Constraint own, List<Junction> conjunctions) {
    ValueSet model = own.values();
    List<ValueSet> sets = new ArrayList<>(conjunctions.size());
    for (Junction each : conjunctions) {
      ValueSet found = counterpart(own.name(), model, each);
      if (found == null) {
        return null;
      } else if (found.sharesViewWith(model)) {
        sets.add(found);
      } else if (found.covers(model)) {
        model = found;
        sets.removeIf(found::covers);
        sets.add(found);
      }
    }
    return ValueSet.unionOf(sets);
  }

  /** Returns a topic pattern around one, or a list of texts, in each conjunction, or null. */
  private static @Nullable ValueSet topicAround(Name name, List<Junction> conjunctions) {
    List<ValueSet> sets = new ArrayList<>();
    TopicKind kind = null;
    for (Junction each : conjunctions) {
      ValueSet found =
          setsOn(name, each).stream()
              .filter(set -> set.listsItsTexts() || TopicPattern.acceptedBy(set) != null)
              .findFirst()
              .orElse(null);
      if (found == null) {
        return null;
      }
      kind = found.view() instanceof TopicPattern pattern ? pattern.kind() : kind;
      sets.add(found);
    }
    return kind == null ? null : TopicAlgebra.around(kind, sets);
  }

  private static List<ValueSet> setsOn(Name name, Junction conjunction) {
    List<ValueSet> sets = new ArrayList<>(1);
    for (int i = Conjunctions.firstOn(conjunction, name);
        i < conjunction.count()
            && conjunction.part(i) instanceof Constraint on
            && on.name().equals(name);
        i++) {
      sets.add(on.values());
    }
    return sets;
  }

  /**
   * Returns a conjunction's set that unites with a model or, failing that, covers or is covered.
   */
  private static @Nullable ValueSet counterpart(Name name, ValueSet model, Junction conjunction) {
    ValueSet comparable = null;
    for (ValueSet set : setsOn(name, conjunction)) {
      if (set.sharesViewWith(model)) {
        return set;
      } else if (comparable == null && (set.covers(model) || model.covers(set))) {
        comparable = set;
      }
    }
    return comparable;
  }

  /**
   * Two patterns, or a prefix and a suffix, have no union. That the attribute has a value is still
   * narrower than match-all, which would swallow every other merger.
   */
  private static List<Formula> presenceOfShared(List<Junction> conjunctions) {
    Set<Name> shared = needed(conjunctions.get(0));
    conjunctions.forEach(each -> shared.retainAll(needed(each)));
    return shared.stream().<Formula>map(name -> new Constraint(name, ValueSet.ANY_VALUE)).toList();
  }

  private static Set<Name> needed(Junction conjunction) {
    Set<Name> names = new LinkedHashSet<>();
    for (Formula part : conjunction.parts()) {
      if (part instanceof Constraint constraint && ValueSet.ANY_VALUE.covers(constraint.values())) {
        names.add(constraint.name());
      }
    }
    return names;
  }
}
