package io.canopy.routing.merge.stage;

import io.canopy.filter.Conjunction;
import java.util.ArrayList;
import java.util.List;

/**
 * What a stage has made of its inputs, said in filters alone. Another stage with the same inputs
 * can start from it, and then has the same outputs. It takes only what it finds to be sound, so a
 * layout that does not suit it loses no event.
 *
 * @param exact the mergers by rule, each after those that are its parts
 * @param examined those of the rule's results that are dropped if another covers them
 * @param skipped the inputs that have yet to look for a partner
 * @param clusters the imperfect mergers, whose parts are results of the rule
 * @param joined the conjunctions of each filter that joins several with OR
 * @param deleted the inputs that are gone, and that a lazy merger still has
 */
public record StageLayout(
    List<Group> exact,
    List<Conjunction> examined,
    List<Conjunction> skipped,
    List<Group> clusters,
    List<List<Conjunction>> joined,
    List<Conjunction> deleted) {
  /** Nothing is merged. */
  public static final StageLayout NONE =
      new StageLayout(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  /** A merger, and what it was made from. */
  public record Group(Conjunction merger, List<Conjunction> parts) {
    /** Tells whether the merger loses nothing of its parts. */
    public boolean isSound() {
      return !parts.isEmpty() && parts.stream().allMatch(merger::covers);
    }
  }

  public static StageLayout of(Stage<?> stage) {
    StageLayout layout =
        new StageLayout(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    stage.describe(layout);
    return layout.equals(NONE) ? NONE : layout;
  }
}
