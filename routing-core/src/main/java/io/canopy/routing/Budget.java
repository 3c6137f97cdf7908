package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.BudgetMeter;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The most that one upstream will hold: so many filters, of so many characters each. Immutable.
 *
 * <p>A budget holds after each whole update, so an upstream that takes additions before removals
 * needs some headroom. It is kept by merging, imperfectly if need be, and never by losing an event.
 * When only match-all fits, that is what is asked for.
 */
public final class Budget {
  /** No limit. */
  public static final Budget UNLIMITED = new Budget(BudgetMeter.ANY, BudgetMeter.ANY, null);

  private final int mostFilters;
  private final int mostCharacters;
  private final @Nullable ToIntFunction<? super Filter> length;

  private Budget(
      int mostFilters, int mostCharacters, @Nullable ToIntFunction<? super Filter> length) {
    this.mostFilters = mostFilters;
    this.mostCharacters = mostCharacters;
    this.length = length;
  }

  /** Returns a budget of so many filters, of any length. */
  public static Budget ofFilters(int most) {
    return UNLIMITED.withMaxFilters(most);
  }

  /** Returns a budget of so many filters, of so many characters each. */
  public static Budget of(int mostFilters, int mostCharacters) {
    return ofFilters(mostFilters).withMaxLength(mostCharacters);
  }

  /** Returns this budget with another number of filters, which is at least 1. */
  public Budget withMaxFilters(int most) {
    checkArgument(
        most > 0, "a budget of %s filters would lose every event; it takes at least 1", most);
    return new Budget(most, mostCharacters, length);
  }

  /** Returns this budget with another length for each filter, which match-all must fit. */
  public Budget withMaxLength(int characters) {
    checkArgument(characters > 0, "no filter fits a budget of %s characters", characters);
    return new Budget(mostFilters, characters, length);
  }

  /**
   * Returns this budget with lengths counted as the upstream counts them, and not as the length of
   * {@link Filter#toString}. Where the function throws, the filter counts as too long.
   */
  public Budget measuredBy(ToIntFunction<? super Filter> length) {
    return new Budget(mostFilters, mostCharacters, requireNonNull(length));
  }

  /** Returns a new meter, or throws if nothing at all can meet the limits. */
  BudgetMeter meter() {
    BudgetMeter meter = new BudgetMeter(mostFilters, mostCharacters, length);
    int least = meter.lengthOf(Filter.all());
    checkArgument(
        least <= mostCharacters,
        "no filter fits a budget of %s characters; even match-all takes %s",
        mostCharacters,
        least);
    return meter;
  }

  @Override
  public String toString() {
    return (mostFilters == BudgetMeter.ANY ? "any number of" : Integer.toString(mostFilters))
        + (mostFilters == 1 ? " filter" : " filters")
        + (mostCharacters == BudgetMeter.ANY ? "" : " of " + mostCharacters + " characters");
  }
}
