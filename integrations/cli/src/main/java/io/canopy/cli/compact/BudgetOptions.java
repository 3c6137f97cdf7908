package io.canopy.cli.compact;

import io.canopy.filter.Filter;
import io.canopy.routing.Budget;
import io.canopy.routing.Compaction;
import io.canopy.routing.Merging;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The most that an upstream holds. */
final class BudgetOptions {
  @Option(names = "--max-filters", paramLabel = "K", description = "Most filters to print.")
  private @Nullable Integer maxFilters;

  @Option(
      names = "--max-length",
      paramLabel = "L",
      description = "Most characters in each printed filter, its name apart.")
  private @Nullable Integer maxLength;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  int maxFilters() {
    return maxFilters == null ? Integer.MAX_VALUE : maxFilters;
  }

  boolean limitsLength() {
    return maxLength != null;
  }

  /** Returns the budget, or refuses as wrong usage one that nothing can meet. */
  Budget budget(ToIntFunction<Filter> length) {
    try {
      Budget budget = maxFilters == null ? Budget.UNLIMITED : Budget.ofFilters(maxFilters);
      if (maxLength != null) {
        budget = budget.withMaxLength(maxLength).measuredBy(length);
        // A length that not even match-all fits is thus refused before any file is read.
        Compaction.with(Merging.none().within(budget)).compact(List.of());
      }
      return budget;
    } catch (IllegalArgumentException impossible) {
      throw new ParameterException(command.commandLine(), impossible.getMessage(), impossible);
    }
  }
}
