package io.canopy.filter;

import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.logic.Conjunctions;
import io.canopy.filter.logic.Evaluator;
import io.canopy.filter.logic.NormalForm;
import io.canopy.filter.logic.Shortlists;
import io.canopy.filter.logic.Unions;
import io.canopy.filter.selector.Doubts;
import io.canopy.filter.selector.Parser;
import io.canopy.filter.selector.Printer;
import io.canopy.filter.value.SyntaxError;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A set of events, held in canonical form: a disjunction of {@link Conjunction}s. Whether a filter
 * matches an event depends on that filter and that event alone.
 *
 * <p><b>Equality ignores spelling:</b> order, repetition, double negation, and how one set of
 * values is written. {@code x = 1 OR x = 2} equals {@code x IN (2, 1)}. Other equivalent filters
 * may be unequal, as {@code x + 1 = 2} and {@code x = 1} are.
 *
 * <p>A filter cannot be negated, because it no longer knows FALSE from UNKNOWN. A {@link Condition}
 * can.
 *
 * <p><b>Threads.</b> Immutable, so any number of threads may share one.
 */
public abstract sealed class Filter permits Conjunction, Disjunction, Factored {
  /** Pairs of conjunctions that one comparison tries before it gives the cautious answer. */
  private static final long MOST_PAIRS = 10_000_000;

  Filter() {}

  /** Returns what this asks, in canonical form. */
  abstract Formula formula();

  /**
   * Returns conjunctions that together match just what this does: its own or, if those are many,
   * fewer that still have an OR among their parts.
   */
  List<Conjunction> terms() {
    return conjunctions();
  }

  final boolean isFactored() {
    return this instanceof Factored;
  }

  int hash() {
    return formula().hashCode();
  }

  /** Tries a formula that stands for this filter. A search that overruns counts as met. */
  final boolean meets(Formula formula, Notification event, @Nullable Shortlists shortlists) {
    Limits limits = event.limits();
    Evaluator.Outcome outcome =
        Evaluator.evaluate(formula, event.fields(), limits.maxSteps(), shortlists);
    if (outcome == Evaluator.Outcome.OVERRUN) {
      limits.reportOverrun(this);
    }
    return outcome != Evaluator.Outcome.UNMET;
  }

  /**
   * Reads a selector. A blank one matches every event.
   *
   * @throws FilterException if the text is no selector, or is past the {@link Limits#DEFAULT
   *     limits}
   */
  public static Filter parse(String selector) {
    return parse(selector, Limits.DEFAULT);
  }

  /**
   * Reads a selector within other limits.
   *
   * @throws FilterException if the text is no selector, or is past the limits
   */
  public static Filter parse(String selector, Limits limits) {
    return parse(selector, Schema.NONE, limits);
  }

  /**
   * Reads a selector and checks its names and literals. The filter does not keep the schema, and
   * means the same as without it.
   *
   * @throws FilterException also if a name is not in the schema, or is used as another type
   */
  public static Filter parse(String selector, Schema schema) {
    return parse(selector, schema, Limits.DEFAULT);
  }

  /**
   * Reads a selector against a schema, within other limits.
   *
   * @throws FilterException as {@link #parse(String, Schema)} does
   */
  public static Filter parse(String selector, Schema schema, Limits limits) {
    return read(
        selector, schema, limits, new Doubts(selector, schema.declarations(), /* wanted= */ false));
  }

  /**
   * Reads a selector, and tells of what is legal in it but almost surely not what was meant, such
   * as {@code kind = "refund"}, which compares two attributes. At most ten warnings come, in the
   * order of the text, and only if the selector parses.
   *
   * @throws FilterException as {@link #parse(String, Schema)} does
   */
  public static Filter parse(
      String selector, Schema schema, Limits limits, Consumer<? super FilterWarning> warnings) {
    Doubts doubts = new Doubts(selector, schema.declarations(), /* wanted= */ true);
    Filter filter = read(selector, schema, limits, doubts);
    doubts
        .found()
        .forEach((offset, reason) -> warnings.accept(new FilterWarning(selector, offset, reason)));
    return filter;
  }

  private static Filter read(String selector, Schema schema, Limits limits, Doubts doubts) {
    if (selector.length() > limits.maxFilterLength()) {
      throw new FilterException(
          selector,
          limits.maxFilterLength(),
          "the filter is longer than the limit of " + limits.maxFilterLength() + " characters");
    }
    try {
      return of(
          Parser.parse(selector, schema.declarations(), limits.maxDepth(), doubts).when(true));
    } catch (SyntaxError error) {
      throw new FilterException(selector, error.offset(), error.reason());
    }
  }

  /** Returns the filter that matches every event. It prints as {@code TRUE}. */
  public static Conjunction all() {
    return new Conjunction(Junction.constant(true));
  }

  /** Returns the filter that matches what all of these match in one flat tuple. */
  public static Filter allOf(Collection<? extends Filter> filters) {
    return of(Junction.allOf(filters.stream().map(Filter::formula).toList()));
  }

  /**
   * Returns the filter that matches what any of these matches. Of none, it prints as {@code FALSE}.
   */
  public static Filter anyOf(Collection<? extends Filter> filters) {
    return of(Junction.anyOf(filters.stream().map(Filter::formula).toList()));
  }

  static Filter of(Formula formula) {
    Formula normal = NormalForm.of(formula);
    Filter filter = ofNormal(normal);
    return filter instanceof Disjunction multiplied && NormalForm.isFarLarger(normal, formula)
        ? new Factored(formula, multiplied)
        : filter;
  }

  static Filter ofNormal(Formula normal) {
    List<Junction> conjunctions = NormalForm.conjunctionsOf(normal);
    return conjunctions.size() == 1
        ? new Conjunction(conjunctions.get(0))
        : new Disjunction(normal, conjunctions);
  }

  /** Returns the alternatives, in canonical order. There are none if no event can match. */
  public abstract List<Conjunction> conjunctions();

  /**
   * Tells whether some flat tuple of the event makes this filter TRUE. Takes time linear in the
   * filter and the event, but for a residual that joins several lists: see {@link Limits#maxSteps}.
   */
  public abstract boolean matches(Notification event);

  /** Returns the filter for both, which scopes a tenant's filter without pasting text together. */
  public final Filter and(Filter other) {
    return allOf(List.of(this, other));
  }

  /** Returns the filter for either. For many, {@link #anyOf} is faster than a loop of these. */
  public final Filter or(Filter other) {
    return anyOf(List.of(this, other));
  }

  /**
   * Tells whether every event that matches the other filter surely matches this one.
   *
   * <ul>
   *   <li><b>Sound.</b> When unsure it says no: {@code x > 0} is not found to cover {@code x * 2 >
   *       4}.
   *   <li><b>A preorder.</b> Reflexive, and transitive on conjunctions.
   *   <li><b>Complete</b> for two conjunctions without residuals that read each attribute as one
   *       type in one way. A conjunction that only several together cover is not found.
   * </ul>
   *
   * <p>Takes linear time for each pair of conjunctions.
   */
  public final boolean covers(Filter other) {
    if (this instanceof Conjunction wide && other instanceof Conjunction narrow) {
      return Conjunctions.covers(wide.formula(), narrow.formula());
    }
    Set<Conjunction> own = new HashSet<>(conjunctions());
    long pairs = 0;
    for (Conjunction narrow : other.conjunctions()) {
      if (!own.contains(narrow)) {
        pairs += own.size();
        if (pairs > MOST_PAIRS || conjunctions().stream().noneMatch(wide -> wide.covers(narrow))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Tells whether one flat tuple may match both filters. <b>Cautious:</b> when unsure it says yes.
   * An event with a list can match two filters that do not overlap, as {@code {"tag": ["a", "b"]}}
   * matches both {@code tag = 'a'} and {@code tag = 'b'}.
   */
  public final boolean overlaps(Filter other) {
    long pairs = 0;
    for (Conjunction a : conjunctions()) {
      for (Conjunction b : other.conjunctions()) {
        if (++pairs > MOST_PAIRS || Conjunctions.overlap(a.formula(), b.formula())) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns the perfect merger, which matches exactly the events that either filter matches. There
   * is one if either covers the other, or both are conjunctions that differ in one attribute
   * filter.
   */
  public final Optional<Filter> merge(Filter other) {
    return merge(other, Schema.NONE);
  }

  /**
   * Returns the perfect merger for the events that conform to a schema. For an {@code int}, 1..3
   * and 4..6 make 1..6; for an {@code ip}, the halves of a network make the whole. Filters that
   * differ in a {@code no-merge} attribute merge only if one covers the other.
   */
  public final Optional<Filter> merge(Filter other, Schema schema) {
    if (covers(other)) {
      return Optional.of(this);
    } else if (other.covers(this)) {
      return Optional.of(other);
    } else if (this instanceof Conjunction a && other instanceof Conjunction b) {
      return Optional.ofNullable(
              Unions.exact(List.of(a.formula(), b.formula()), schema.declarations()))
          .map(Conjunction::new);
    }
    return Optional.empty();
  }

  /** Returns all that this asks, as a tree that can be walked. It is made anew at each call. */
  public final Term toTerm() {
    return FormulaTerms.of(formula());
  }

  /** Returns the names of the attributes that this filter reads. */
  public final Set<String> attributes() {
    Set<String> names = new TreeSet<>();
    formula().forEachName(name -> names.add(name.text()));
    return Collections.unmodifiableSet(names);
  }

  /**
   * Returns the number of conditions in canonical form, each listed value or range counting once.
   */
  public final long size() {
    return formula().size();
  }

  /**
   * Tells whether any condition is no {@link AttributeFilter}: a general pattern, arithmetic, one
   * attribute against another, a place, EXISTS, or a formula too large to multiply out. Those are
   * matched exactly, but cost more and cover less.
   */
  public final boolean hasResiduals() {
    return conjunctions().stream().anyMatch(c -> c.attributeFilters().size() < c.formula().count());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Filter that
            && hash() == that.hash()
            && formula().equals(that.formula()));
  }

  @Override
  public final int hashCode() {
    return hash();
  }

  /** Returns a selector, on one line. <b>Printing round-trips:</b> it parses to an equal filter. */
  @Override
  public final String toString() {
    return Printer.print(formula());
  }
}
