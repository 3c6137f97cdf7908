package io.canopy.routing.merge.stage;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.structure.Delta;
import java.util.List;

/** Two stages in a row. */
record Chain<O extends Filter>(Stage<Conjunction> first, Stage<O> second) implements Stage<O> {
  @Override
  public Delta<O> apply(Delta<Conjunction> change) {
    return second.apply(first.apply(change));
  }

  @Override
  public Delta<O> refresh() {
    Delta<O> change = second.apply(first.refresh());
    change.include(second.refresh());
    return change;
  }

  @Override
  public void limit(int mostFilters) {
    second.limit(mostFilters);
  }

  @Override
  public Filter outputOf(Conjunction input) {
    return second.outputOf((Conjunction) first.outputOf(input));
  }

  @Override
  public List<Origin> originsOf(Filter output) {
    return second.originsOf(output).stream()
        .map(origin -> origin.through(first::originsOf))
        .toList();
  }

  @Override
  public void describe(StageLayout layout) {
    first.describe(layout);
    second.describe(layout);
  }

  @Override
  public void resume(StageLayout layout) {
    first.resume(layout);
    second.resume(layout);
  }

  @Override
  public void close() {
    first.close();
    second.close();
  }
}
