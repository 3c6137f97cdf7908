package io.canopy.routing.table;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.share.ShareImage;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Lineage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table is made again from, apart from its clients' subscriptions. No later change of the
 * table touches it.
 *
 * @param plan stands for the settings of merging. Under others, the layouts are not followed.
 * @param holders the neighbours in their order, and the clients of which there is more to say
 * @param roots the layout of root merging
 */
public record TableImage<I>(
    String plan, List<Holder<I>> holders, Lineage lineage, StageLayout roots) {
  /**
   * An interface.
   *
   * @param advertisements each as often as it was made
   * @param local the layout of its local merging
   * @param link null for a client
   */
  public record Holder<I>(
      I name, List<Filter> advertisements, StageLayout local, @Nullable Link link) {}

  /**
   * What only a neighbour has.
   *
   * @param subscriptions what it asks for
   * @param forwarded the subscriptions that it holds
   * @param advertised the advertisements that it holds
   * @param unsent how its mergers were rearranged since it was last told
   */
  public record Link(
      Standing standing,
      BudgetMeter budget,
      List<Filter> subscriptions,
      List<Filter> forwarded,
      List<Conjunction> advertised,
      Delta<Filter> unsent,
      @Nullable ShareImage share) {}
}
