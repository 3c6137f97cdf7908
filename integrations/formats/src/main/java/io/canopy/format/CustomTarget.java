package io.canopy.format;

import io.canopy.filter.Filter;
import io.canopy.filter.Term;
import java.util.List;
import java.util.Optional;

/**
 * An upstream of your own, which is used as a {@link Target} is. You say how it writes the
 * conditions that it knows. Any other is {@linkplain Term#wider widened} until it can be written or
 * is dropped, also one of a kind that a later release adds. So <b>writing never narrows</b>, if
 * your conditions do not.
 *
 * <pre>{@code
 * CustomTarget equalities = term ->
 *     term instanceof Term.OneOf list && !list.negated() && list.values().size() == 1
 *         ? Optional.of(quote(list.name()) + " == " + quote(list.values().get(0)))
 *         : Optional.empty();
 * Budget budget = Budget.of(20, 500).measuredBy(equalities::length);
 * }</pre>
 */
@FunctionalInterface
public interface CustomTarget {
  /**
   * Returns a condition that the upstream finds true wherever a term holds, or nothing if it has
   * none. The term is never an {@code All} or an {@code Any}. The text must be safe to join, and so
   * brings any brackets that it needs.
   */
  Optional<String> condition(Term term);

  /**
   * Returns what is to be written in a term's place, where the upstream needs it a little wider, as
   * with fewer decimals. A result that is not seen to cover the term is passed over.
   */
  default Term loosen(Term term) {
    return term;
  }

  /** Joins two or more conditions that must all hold. With none, it says "every event". */
  default String allOf(List<String> conditions) {
    return conditions.isEmpty() ? "TRUE" : "(" + String.join(" AND ", conditions) + ")";
  }

  /** Joins two or more conditions of which one must hold. With none, it says "no event". */
  default String anyOf(List<String> conditions) {
    return conditions.isEmpty() ? "FALSE" : "(" + String.join(" OR ", conditions) + ")";
  }

  /** Returns a filter as the upstream takes it, with what had to be widened. */
  default Translation write(Filter filter) {
    TermWriter writer = new TermWriter(this);
    Term said = writer.sayable(filter.toTerm());
    return new Translation(writer.print(said), said.toFilter(), writer.widenings(filter));
  }

  /** Returns the length of the text that {@link #write} gives, for a budget. */
  default int length(Filter filter) {
    TermWriter writer = new TermWriter(this);
    return writer.print(writer.sayable(filter.toTerm())).length();
  }

  /** As {@link Target#widen}. */
  default Filter widen(Filter filter) {
    return new TermWriter(this).sayable(filter.toTerm()).toFilter();
  }
}
