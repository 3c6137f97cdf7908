package io.canopy.filter.internal;

import com.google.common.collect.Iterables;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Comparison;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.logic.FirstEdition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes filters for what reads only version 1 of filter text: other systems, and release 1.0. */
public final class OlderReaders {
  /** No number equals a text, so a comparison of this with one never holds. */
  private static final Expression NEVER_A_TEXT =
      Expression.chain(
          List.of(new Expression.Attribute(Name.of("canopy_original")), new Expression.Literal(0L)),
          List.of(Arithmetic.PLUS));

  private OlderReaders() {}

  /** Tells whether a filter has no regular expression, topic or place. */
  public static boolean canRead(Filter filter) {
    return Internals.termsOf(filter).stream().allMatch(term -> FirstEdition.canSay(Parts.of(term)));
  }

  /** Returns a filter that they can read, and that matches all that the given one does. */
  public static Filter widened(Filter filter) {
    return canRead(filter)
        ? filter
        : Internals.filterOf(FirstEdition.around(Internals.formulaOf(filter)));
  }

  /** Tells whether a filter of one condition is known to be no wider once it is widened. */
  public static boolean loseNothingOf(Filter condition) {
    return condition instanceof Conjunction one
        && Parts.of(one).stated().stream().allMatch(FirstEdition::isExactFor);
  }

  /**
   * Returns a filter as text for a peer that may be of release 1.0. If it has to be widened, it
   * {@linkplain #carrying carries} its own text.
   */
  public static String print(Filter filter) {
    return (canRead(filter) ? filter : carrying(filter, filter.toString())).toString();
  }

  /** Reads what {@link #print} wrote as the filter that it was given. */
  public static Filter parse(String text) {
    Filter filter = Filter.parse(text, Printed.LIMITS);
    String original = carriedBy(filter);
    return original == null ? filter : Filter.parse(original, Printed.LIMITS);
  }

  /**
   * Returns a widened filter with a condition that always holds, and that has a text in it. So two
   * filters that widen alike stay two for a peer, which would else drop both when one goes, and a
   * newer peer can read the original.
   */
  public static Filter carrying(Filter filter, String original) {
    Proposition never =
        Proposition.compare(NEVER_A_TEXT, Relation.EQUAL, new Expression.Literal(original));
    return widened(filter).and(Internals.filterOf(Exists.of(never.when(true), true)));
  }

  /** Returns the text that a filter {@linkplain #carrying carries}, or null. */
  public static @Nullable String carriedBy(Filter filter) {
    for (Conjunction first : Iterables.limit(Internals.termsOf(filter), 1)) {
      for (Formula part : Parts.of(first).parts()) {
        if (part instanceof Exists exists
            && exists.formula() instanceof Comparison never
            && never.left().equals(NEVER_A_TEXT)
            && never.right() instanceof Expression.Literal literal
            && literal.value() instanceof String original) {
          return original;
        }
      }
    }
    return null;
  }
}
