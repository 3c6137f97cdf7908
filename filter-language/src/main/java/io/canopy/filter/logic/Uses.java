package io.canopy.filter.logic;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Inside;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists how a formula uses its attributes. */
public final class Uses {
  private Uses() {}

  /** Is told each use. */
  public interface Listener {
    /**
     * Hears that an attribute is read.
     *
     * @param line the type that it is read as; {@link Line#PRESENCE} if that is not fixed
     * @param sought a value that it is to equal or differ from, if there is one
     */
    void use(Name name, Line line, @Nullable Object sought);
  }

  public static void forEach(Formula formula, Listener listener) {
    if (formula instanceof Constraint constraint) {
      inSet(constraint.name(), constraint.values(), listener);
    } else if (formula instanceof Comparison comparison) {
      inSide(comparison.left(), comparison.right(), listener);
      inSide(comparison.right(), comparison.left(), listener);
    } else if (formula instanceof Inside) {
      formula.forEachName(name -> listener.use(name, Line.NUMBER, null));
    } else if (formula instanceof Exists exists) {
      forEach(exists.formula(), listener);
    } else {
      for (Formula part : ((Junction) formula).parts()) {
        forEach(part, listener);
      }
    }
  }

  private static void inSet(Name name, ValueSet set, Listener listener) {
    Line line = set.view().readsAllText() ? Line.TEXT : set.view().line();
    listener.use(name, line, null);
    if (line == set.view()) {
      Stream.of(set, set.complement())
          .flatMap(side -> side.intervals().stream())
          .map(Interval::single)
          .filter(Objects::nonNull)
          .forEach(value -> listener.use(name, line, value));
    }
  }

  private static void inSide(Expression side, Expression other, Listener listener) {
    boolean isSum =
        side instanceof Expression.Calculation || other instanceof Expression.Calculation;
    side.forEachName(name -> listener.use(name, isSum ? Line.NUMBER : Line.PRESENCE, null));
  }
}
