package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.merge.OneShot;
import io.canopy.routing.merge.cluster.Effort;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.structure.MinimalCover;
import java.util.Collection;
import java.util.List;

/**
 * Works out, once and for a whole set of filters, the least to ask of an upstream. It merges as a
 * table does, but works harder: a perfect merger may be of any size, and imperfect ones are
 * searched for longer. Immutable.
 *
 * <pre>{@code
 * List<Filter> fewer = Compaction.with(Merging.imperfect(Budget.of(300, 2048))).compact(filters).filters();
 * }</pre>
 */
public final class Compaction {
  private final Merging merging;
  private final Schema schema;
  private final List<Filter> deployed;

  /**
   * The outcome of a compaction.
   *
   * @param filters within the budget, and together matching every event that those given did
   * @param widened whether imperfect merging made them match further events
   * @param widenedDespiteHint the schema's {@code never-widen} attributes that the budget forced
   *     wider
   */
  public record Result(List<Filter> filters, boolean widened, List<String> widenedDespiteHint) {
    /** Tells whether nothing narrower than match-all could be fitted to the budget. */
    public boolean isWidenedToAll() {
      return widened && filters.contains(Filter.all());
    }
  }

  private Compaction(Merging merging, Schema schema, List<Filter> deployed) {
    this.merging = requireNonNull(merging);
    this.schema = requireNonNull(schema);
    this.deployed = deployed;
  }

  /**
   * Returns the conjunctions of the filters that no other of them covers, each once, in the order
   * given. Together they match exactly the events that the filters do.
   */
  public static List<Conjunction> minimalCover(Collection<? extends Filter> filters) {
    return MinimalCover.of(conjunctionsOf(filters));
  }

  /** Returns a compaction that merges so. Placement, learning and lazy deletion do not apply. */
  public static Compaction with(Merging merging) {
    return new Compaction(merging, Schema.NONE, List.of());
  }

  /** Returns this compaction for the events that conform to a schema, and with its hints. */
  public Compaction withSchema(Schema schema) {
    return new Compaction(merging, schema, deployed);
  }

  /**
   * Returns this compaction starting from what the upstream holds now, of which it changes little.
   */
  public Compaction startingFrom(Collection<? extends Filter> deployed) {
    return new Compaction(merging, schema, List.copyOf(deployed));
  }

  /**
   * Compacts filters, in time about n log n.
   *
   * @throws IllegalArgumentException if not even match-all fits the budget
   */
  public Result compact(Collection<? extends Filter> filters) {
    OneShot.Settings settings =
        new OneShot.Settings(
            merging.rule(schema),
            merging.rate(),
            merging.budget().meter(),
            new Hints(Internals.declarationsOf(schema)),
            merging.sample(),
            Effort.forSetOf(filters.size()));
    OneShot shot = new OneShot(conjunctionsOf(filters), settings, deployed);
    OneShot.Outcome outcome = merging.merges() ? shot.merge() : shot.cover();
    return new Result(outcome.filters(), outcome.widened(), outcome.brokenHints());
  }

  private static List<Conjunction> conjunctionsOf(Collection<? extends Filter> filters) {
    return filters.stream().flatMap(filter -> filter.conjunctions().stream()).toList();
  }
}
