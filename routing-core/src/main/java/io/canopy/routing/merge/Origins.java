package io.canopy.routing.merge;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.index.Tree;
import io.canopy.routing.merge.stage.Origin;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out what filters stand for from the filters alone, where no stage remembers it. */
public final class Origins {
  private Origins() {}

  /** Tells whether a conjunction is not known to match just what its inputs do. */
  public static boolean isImperfect(Origin origin) {
    return origin.widened() && !Filter.anyOf(origin.components()).covers(origin.filter());
  }

  /**
   * Takes each output to stand for the inputs that it covers.
   *
   * @param exact whether the outputs are known to match nothing else
   */
  public static List<Origin> covering(
      Collection<Conjunction> inputs, Collection<? extends Filter> outputs, boolean exact) {
    Tree<Conjunction> all = Tree.of(inputs);
    return outputs.stream()
        .flatMap(output -> output.conjunctions().stream())
        .map(output -> new Origin(output, all.coveredBy(output), List.of(), !exact))
        .toList();
  }

  /**
   * An output stands for the inputs that it covers, and for those cut up that it has a piece of.
   */
  static List<Origin> withPieces(List<Conjunction> inputs, List<Filter> outputs) {
    List<Origin> origins = covering(inputs, outputs, false);
    Set<Conjunction> cut = new LinkedHashSet<>(inputs);
    origins.forEach(origin -> origin.components().forEach(cut::remove));
    Tree<Conjunction> rest = Tree.of(cut);
    origins.forEach(origin -> origin.components().addAll(rest.overlapping(origin.filter())));
    return origins;
  }
}
