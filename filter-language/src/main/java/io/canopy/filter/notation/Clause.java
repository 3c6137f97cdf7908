package io.canopy.filter.notation;

import java.util.List;
import java.util.StringJoiner;

/**
 * Printed text, and how tightly it binds, so that it gets brackets only where it needs them.
 *
 * @param depth how many levels of AND and OR it has
 * @param brackets how many levels of brackets it has, those of lists apart
 */
public record Clause(String text, Binding binding, int depth, int brackets) {
  /** Deeper clauses get no brackets for the reader's sake, which would double their nesting. */
  private static final int DEEPEST_FOR_READERS = 4;

  public enum Binding {
    OR,
    AND,
    PREDICATE
  }

  public static Clause of(String predicate) {
    return new Clause(predicate, Binding.PREDICATE, 0, 0);
  }

  public static Clause all(List<Clause> clauses) {
    return join(Binding.AND, clauses);
  }

  /** Brackets each AND too, which precedence does not need but a reader does. */
  public static Clause any(List<Clause> clauses) {
    return join(Binding.OR, clauses);
  }

  private static Clause join(Binding binding, List<Clause> clauses) {
    if (clauses.size() == 1) {
      return clauses.get(0);
    }
    StringJoiner text = new StringJoiner(" " + binding + " ");
    int depth = 0;
    int brackets = 0;
    for (Clause clause : clauses) {
      boolean bracketed = clause.isBracketedIn(binding);
      text.add(bracketed ? "(" + clause.text + ")" : clause.text);
      depth = Math.max(depth, clause.depth);
      brackets = Math.max(brackets, clause.brackets + (bracketed ? 1 : 0));
    }
    return new Clause(text.toString(), binding, depth + 1, brackets);
  }

  private boolean isBracketedIn(Binding outer) {
    return outer == Binding.AND
        ? binding == Binding.OR
        : binding == Binding.AND && depth <= DEEPEST_FOR_READERS;
  }

  public Clause negated() {
    return after("NOT");
  }

  /** Returns this in brackets after a keyword. */
  public Clause after(String keyword) {
    return new Clause(keyword + " (" + text + ")", Binding.PREDICATE, depth, brackets + 1);
  }
}
