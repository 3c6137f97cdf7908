package io.canopy.routing.merge.stage;

import io.canopy.filter.Filter;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Measures filters against a budget. For one thread. */
public final class BudgetMeter {
  /** A number of filters or characters that stands for no limit. */
  public static final int ANY = Integer.MAX_VALUE;

  /** Each stage measures what the last one just made, so a few lengths are worth remembering. */
  private static final int REMEMBERED = 4;

  private final int mostFilters;
  private final int mostCharacters;
  private final @Nullable ToIntFunction<? super Filter> upstreamsLength;
  private final @Nullable Filter[] recent = new Filter[REMEMBERED];
  private final int[] lengths = new int[REMEMBERED];
  private int next;

  /** Counts characters with a user's function or, if that is null, in the printed selector. */
  public BudgetMeter(
      int mostFilters, int mostCharacters, @Nullable ToIntFunction<? super Filter> length) {
    this.mostFilters = mostFilters;
    this.mostCharacters = mostCharacters;
    this.upstreamsLength = length;
  }

  public static BudgetMeter unlimited() {
    return new BudgetMeter(ANY, ANY, null);
  }

  public int mostFilters() {
    return mostFilters;
  }

  public int mostCharacters() {
    return mostCharacters;
  }

  public boolean limitsLength() {
    return mostCharacters != ANY;
  }

  public boolean isLimited() {
    return mostFilters != ANY || limitsLength();
  }

  /** Tells whether a length is that of the printed selector. */
  public boolean countsPrint() {
    return upstreamsLength == null;
  }

  public boolean isSameAs(BudgetMeter other) {
    return mostFilters == other.mostFilters
        && mostCharacters == other.mostCharacters
        && Objects.equals(upstreamsLength, other.upstreamsLength);
  }

  /** Returns a filter's length, which is {@link #ANY} where the user's function fails. */
  public int lengthOf(Filter filter) {
    for (int i = 0; i < REMEMBERED; i++) {
      if (filter.equals(recent[i])) {
        return lengths[i];
      }
    }
    ToIntFunction<? super Filter> length = upstreamsLength;
    next = (next + 1) % REMEMBERED;
    lengths[next] =
        length == null
            ? filter.toString().length()
            : Callbacks.guarded("The length function", () -> length.applyAsInt(filter), ANY);
    recent[next] = filter;
    return lengths[next];
  }

  public boolean fits(Filter filter) {
    return !limitsLength() || lengthOf(filter) <= mostCharacters;
  }
}
