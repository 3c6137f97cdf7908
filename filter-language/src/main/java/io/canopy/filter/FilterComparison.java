package io.canopy.filter;

import io.canopy.filter.example.ExampleSearch;
import io.canopy.filter.example.ExampleSearch.Result;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * How the events of two filters relate, with an example of each difference.
 *
 * <pre>{@code
 * FilterComparison comparison = FilterComparison.of(Filter.parse("x > 1"), Filter.parse("x > 5"));
 * comparison.verdict();     // COVERS
 * comparison.onlyFirst();   // {x=2}
 * }</pre>
 *
 * <p><b>A verdict is certain, and each example has been tried on both filters.</b> This is a
 * bounded search, which costs far more than {@link Filter#covers} and finds more: it sees that
 * several conjunctions together cover another. Immutable; all the work is done by {@link #of}.
 */
public final class FilterComparison {
  /** What the first filter is to the second. */
  public enum Verdict {
    /** They match the same events. */
    EQUAL,
    /** It matches all that the second does. With no {@link #onlyFirst}, they may yet be equal. */
    COVERS,
    /** The second matches all that it does. With no {@link #onlySecond}, they may yet be equal. */
    COVERED,
    /** Some events match both, and each matches some that the other does not. */
    OVERLAPPING,
    /** No event without lists matches both. Different elements of a list may. */
    DISJOINT,
    /** The search could not tell. Any examples that it found still hold. */
    UNKNOWN
  }

  private final Result onlyFirst;
  private final Result onlySecond;
  private final Result both;

  private FilterComparison(Filter first, Filter second) {
    onlyFirst = second.covers(first) ? Result.IMPOSSIBLE : search(first, second, false);
    onlySecond = first.covers(second) ? Result.IMPOSSIBLE : search(second, first, false);
    both = first.overlaps(second) ? search(first, second, true) : Result.IMPOSSIBLE;
  }

  /** Compares two filters. The same two always give the same answer. */
  public static FilterComparison of(Filter first, Filter second) {
    return new FilterComparison(first, second);
  }

  private static Result search(Filter matching, Filter other, boolean otherMatches) {
    return ExampleSearch.run(
        matching.formula(),
        other.formula(),
        otherMatches,
        values -> isExample(values, matching, other, otherMatches));
  }

  /** A search over lists that overruns counts as met, which proves nothing. */
  private static boolean isExample(
      Map<String, @Nullable Object> values, Filter matching, Filter other, boolean otherMatches) {
    AtomicBoolean overran = new AtomicBoolean();
    Notification event =
        Notification.of(values, Limits.DEFAULT.withOverrunListener(f -> overran.set(true)));
    return matching.matches(event) && other.matches(event) == otherMatches && !overran.get();
  }

  /** Returns the first verdict that is certain, in the order of their declaration. */
  public Verdict verdict() {
    if (onlySecond.impossible()) {
      return onlyFirst.impossible() ? Verdict.EQUAL : Verdict.COVERS;
    } else if (onlyFirst.impossible()) {
      return Verdict.COVERED;
    } else if (both.impossible()) {
      return Verdict.DISJOINT;
    }
    return onlyFirst().isPresent() && onlySecond().isPresent() && both().isPresent()
        ? Verdict.OVERLAPPING
        : Verdict.UNKNOWN;
  }

  /** Returns an event that matches the first filter and not the second, if one was found. */
  public Optional<Notification> onlyFirst() {
    return example(onlyFirst);
  }

  /** Returns an event that matches the second filter and not the first, if one was found. */
  public Optional<Notification> onlySecond() {
    return example(onlySecond);
  }

  /** Returns an event that matches both filters, if one was found. */
  public Optional<Notification> both() {
    return example(both);
  }

  private static Optional<Notification> example(Result result) {
    return Optional.ofNullable(result.example()).map(Notification::of);
  }
}
