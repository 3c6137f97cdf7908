package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.merge.stage.Callbacks;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a user's rule so that a fault in it cannot leave a table half changed. */
final class UsersRule implements Rule {
  private final MergeRule rule;

  UsersRule(MergeRule rule) {
    this.rule = rule;
  }

  @Override
  public long[] keys(Conjunction filter) {
    return Callbacks.guarded(
        "The merge rule",
        () -> rule.keys(filter).stream().mapToLong(Object::hashCode).distinct().toArray(),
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
                      () -> rule.merge(sofar, next).map(UsersRule::asConjunction),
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
