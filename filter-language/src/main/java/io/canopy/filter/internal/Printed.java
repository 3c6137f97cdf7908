package io.canopy.filter.internal;

import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.logic.Uses;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.selector.Printer;
import io.canopy.filter.selector.Repairs;

/** A filter as its printed text: how that is read back, and how a fault is shown in it. */
public final class Printed {
  /**
   * The limits for reading what another part of Canopy has printed. A filter may print longer and
   * deeper than it was written. The depth stays limited, to protect the stack.
   */
  public static final Limits LIMITS =
      Limits.DEFAULT
          .withMaxFilterLength(Integer.MAX_VALUE)
          .withMaxDepth(2 * Limits.DEFAULT.maxDepth());

  private Printed() {}

  /** Throws {@link FilterException} if reading a filter's text takes more levels than these. */
  public static void checkDepth(Filter filter, int maxDepth) {
    if (Printer.levelsOf(Internals.formulaOf(filter)) > maxDepth) {
      throw new FilterException(
          filter.toString(), 0, "this is nested past the limit of " + maxDepth + " levels");
    }
  }

  /** Throws {@link FilterException}, pointing at the name, if a vocabulary objects to a filter. */
  public static void checkNames(Filter filter, Vocabulary vocabulary) {
    Uses.forEach(
        Internals.formulaOf(filter),
        (name, line, sought) -> {
          String objection = vocabulary.objection(name.text(), line, sought);
          if (objection != null) {
            String text = filter.toString();
            throw new FilterException(text, Repairs.indexOfName(text, name.text()), objection);
          }
        });
  }
}
