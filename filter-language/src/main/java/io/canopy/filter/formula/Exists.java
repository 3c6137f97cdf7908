package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some flat tuple of the event meets a formula or, if negated, none does. */
public record Exists(Formula formula, boolean negated) implements Formula {
  /** Returns the canonical formula, which is a constant if the one inside is. */
  public static Formula of(Formula formula, boolean negated) {
    return formula instanceof Junction constant && constant.count() == 0
        ? Junction.constant(constant.isAll() != negated)
        : new Exists(formula, negated);
  }

  @Override
  public void forEachName(Consumer<Name> action) {
    formula.forEachName(action);
  }

  @Override
  public long size() {
    return formula.size();
  }

  // The generated equals and hashCode take too many frames for 500 levels of brackets.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Exists that && negated == that.negated && formula.equals(that.formula);
  }

  @Override
  public int hashCode() {
    return formula.hashCode() * 31 + (negated ? 1 : 2);
  }
}
