package io.canopy.routing.merge;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.stage.Callbacks;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a user's rule so that a fault in it cannot leave a table half changed. */
public final class UsersRule implements Rule {
  private final Function<Conjunction, Collection<?>> keys;
  private final BiFunction<Conjunction, Conjunction, Optional<Filter>> merger;

  /**
   * Takes the two methods of the user's rule.
   *
   * @param keys gives values of which two conjunctions must have one in common to be tried
   * @param merger gives the merger of two conjunctions, if they have one
   */
  public UsersRule(
      Function<Conjunction, Collection<?>> keys,
      BiFunction<Conjunction, Conjunction, Optional<Filter>> merger) {
    this.keys = keys;
    this.merger = merger;
  }

  @Override
  public long[] keys(Conjunction filter) {
    return Callbacks.guarded(
        "The merge rule",
        () -> keys.apply(filter).stream().mapToLong(Object::hashCode).distinct().toArray(),
        new long[0]);
  }

  @Override
  public @Nullable Conjunction merge(List<Conjunction> filters) {
    Optional<Conjunction> merged = Optional.of(filters.get(0));
    for (Conjunction next : filters.subList(1, filters.size())) {
      merged =
          merged.flatMap(
              sofar ->
                  Callbacks.guarded(
                      "The merge rule",
                      () -> merger.apply(sofar, next).map(UsersRule::asConjunction),
                      Optional.empty()));
    }
    return merged.orElse(null);
  }

  private static Conjunction asConjunction(Filter merger) {
    checkArgument(
        merger instanceof Conjunction, "a merger must be one conjunction, and %s is not", merger);
    return (Conjunction) merger;
  }

  @Override
  public boolean isPerfect() {
    return false;
  }
}
