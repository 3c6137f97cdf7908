package io.canopy.routing.merge.stage;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.structure.Delta;
import java.util.List;

/**
 * Keeps a set of outputs that match at least what a changing set of inputs does.
 *
 * @param <O> the outputs, which are conjunctions until a stage joins them with OR
 */
public interface Stage<O extends Filter> {
  /** Passes everything on as it is. */
  Stage<Conjunction> NONE = change -> change;

  /** Takes a change of the inputs, and returns the change of the outputs. */
  Delta<O> apply(Delta<Conjunction> change);

  /** Redoes what was put off or done in haste, and returns the change of the outputs. */
  default Delta<O> refresh() {
    return new Delta<>();
  }

  /**
   * Sets how many outputs there may be after the next {@link #apply}, if the stage has a budget.
   */
  default void limit(int mostFilters) {}

  /** Returns the output that stands for an input. */
  default Filter outputOf(Conjunction input) {
    return input;
  }

  /** Returns what each conjunction of an output stands for. */
  default List<Origin> originsOf(Filter output) {
    return output.conjunctions().stream().map(Origin::of).toList();
  }

  /** Adds its part to a layout. */
  default void describe(StageLayout layout) {}

  /** Makes the first {@link #apply} follow a layout, in place of searching. */
  default void resume(StageLayout layout) {}

  /** Lets go of what it shares with other stages, because it is being thrown away. */
  default void close() {}

  /** Returns the stage that feeds one stage's outputs to another. */
  static <O extends Filter> Stage<O> chain(Stage<Conjunction> first, Stage<O> second) {
    return new Chain<>(first, second);
  }
}
