package io.canopy.filter.example;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes up events for one branch of a search. The plainest value in each attribute's sets serves
 * unless there are residuals, for which it tries others at random, the same in every run.
 */
final class Guesses {
  private static final int MOST_GUESSES = 400;
  private static final int MOST_LITERALS = 12;
  private static final int LONGEST_LIST = 3;

  private final Assumptions assumed;

  /** For each attribute that a residual reads, the sets near which values are worth a try. */
  private final Map<Name, List<ValueSet>> hints = new TreeMap<>();

  private final Set<Object> literals = new LinkedHashSet<>();
  private final Random random = new Random(0);
  private boolean needsLists;

  Guesses(Assumptions assumed) {
    this.assumed = assumed;
    assumed.residuals().keySet().forEach(this::takeHints);
  }

  private void takeHints(Formula formula) {
    if (formula instanceof Constraint constraint) {
      hintsFor(constraint.name()).add(constraint.values());
    } else if (formula instanceof Junction junction) {
      junction.parts().forEach(this::takeHints);
    } else if (formula instanceof Exists exists) {
      needsLists = true;
      takeHints(exists.formula());
    } else if (formula instanceof Comparison comparison) {
      comparison.forEachName(name -> hints.putIfAbsent(name, new ArrayList<>()));
      takeLiterals(comparison.left());
      takeLiterals(comparison.right());
    } else if (formula instanceof Inside inside) {
      inside.forEachName(name -> hints.putIfAbsent(name, new ArrayList<>()));
      inside
          .area()
          .corners()
          .limit(MOST_LITERALS / 2)
          .forEach(corner -> takeLiterals(new Expression.Literal(Numbers.of(corner))));
    }
  }

  private List<ValueSet> hintsFor(Name name) {
    return hints.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  private void takeLiterals(Expression expression) {
    if (expression instanceof Expression.Calculation calculation) {
      calculation.operands().forEach(this::takeLiterals);
    } else if (expression instanceof Expression.Literal literal
        && literals.size() < MOST_LITERALS) {
      literals.add(literal.value());
    }
  }

  /** Returns the first event that the judge accepts, or null. */
  @Nullable Map<String, @Nullable Object> find(Predicate<Map<String, @Nullable Object>> judge) {
    Map<Name, List<Object>> near = new TreeMap<>();
    Map<Name, List<Object>> allowed = new TreeMap<>();
    Set<Name> names = new LinkedHashSet<>(assumed.sets().keySet());
    names.addAll(hints.keySet());
    for (Name name : names) {
      List<ValueSet> sets =
          Assumptions.setsOf(assumed.sets().getOrDefault(name, Junction.constant(true)));
      List<ValueSet> all = new ArrayList<>(sets);
      all.addAll(hints.getOrDefault(name, List.of()));
      List<Object> values = Samples.near(all, hints.containsKey(name) ? literals : Set.of());
      near.put(name, values);
      allowed.put(name, values.stream().filter(value -> isInAll(sets, value)).toList());
    }
    if (allowed.containsValue(List.of())) {
      return null;
    }
    for (int guess = 0; guess < (hints.isEmpty() ? 1 : MOST_GUESSES); guess++) {
      Map<String, @Nullable Object> event = guess(guess, allowed, near);
      if (judge.test(event)) {
        return event;
      }
    }
    return null;
  }

  private static boolean isInAll(List<ValueSet> sets, Object value) {
    return sets.stream().allMatch(set -> set.accepts(value.equals(Samples.MISSING) ? null : value));
  }

  /** Early guesses keep to the first values, which are the plainest, and have no lists. */
  private Map<String, @Nullable Object> guess(
      int number, Map<Name, List<Object>> allowed, Map<Name, List<Object>> near) {
    Map<String, @Nullable Object> event = new LinkedHashMap<>();
    allowed.forEach(
        (name, values) -> {
          boolean varies = hints.containsKey(name);
          Object value = pick(values, varies ? number : 0);
          if (varies && needsLists && number > MOST_GUESSES / 4 && random.nextBoolean()) {
            value = listWith(value, near.getOrDefault(name, values));
          }
          if (!value.equals(Samples.MISSING)) {
            event.put(name.text(), value == Null.VALUE ? null : value);
          }
        });
    return event;
  }

  private Object pick(List<Object> values, int number) {
    return values.get(random.nextInt(Math.min(values.size(), 1 + number / 3)));
  }

  private List<Object> listWith(Object first, List<Object> others) {
    Set<Object> list = new LinkedHashSet<>(List.of(first));
    for (int more = 1 + random.nextInt(LONGEST_LIST - 1); more > 0; more--) {
      list.add(pick(others, random.nextInt(MOST_GUESSES / 4)));
    }
    list.removeAll(List.of(Samples.MISSING, Null.VALUE));
    return List.copyOf(list);
  }
}
