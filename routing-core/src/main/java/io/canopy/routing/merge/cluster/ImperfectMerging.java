package io.canopy.routing.merge.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.pack.Packing;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.merge.widen.Widening;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.traffic.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges as far as a false-positive rate allows, and further if a budget demands it.
 *
 * <h2>Clusters</h2>
 *
 * Each input is a {@link Member} of one {@link Cluster}, and each cluster is forwarded as its
 * {@link Outline}: a conjunction that has, on every attribute that all members read, the union of
 * their values. An outline always covers its members, so no event is lost whatever the rest of this
 * package decides. The rest is only about how many unwanted events get through.
 *
 * <p>The best partners are often not near each other. Boxes around two distant cities unite into
 * two ranges of latitude and two of longitude, and the two corners that nobody asked for lie in the
 * sea. Only an estimate of where events are can know that.
 *
 * <h2>The estimate</h2>
 *
 * {@link Traffic} goes by <i>witnesses</i>: the events of a sample, those that a learning table has
 * routed, and, where no sample was given, the subscriptions, since people ask for what they expect.
 * From them it lays each attribute out on an axis, on which a set of values is as wide as its share
 * of the events. Were attributes independent, a conjunction would pass the product of its widths.
 * They are not: a price goes with its symbol, and a column with its tenant. So for two attributes
 * that the witnesses clearly tie together, the product is corrected by how many witnesses lie near
 * both sets. Each axis is made again by itself once enough of its witnesses have changed, and
 * whatever was weighed on it is weighed again when it is next looked at.
 *
 * <h2>Price</h2>
 *
 * A budget is so much {@link Space}. Merging two clusters saves some and lets more events through,
 * and the one divided by the other is the pair's <i>price</i>. A new input starts as a cluster of
 * its own. While the outlines do not fit, after {@link Packing} has joined them with OR, {@link
 * Greedy} takes the cheapest pair that it knows of. {@link Pairing} finds a cluster's pairs among
 * the few that the {@link Neighbourhood} offers. A pair that keeps to the rate is taken at once,
 * needed or not.
 *
 * <h2>Change</h2>
 *
 * Nothing is ever done for all clusters at once, unless a refresh asks for it. A deletion shrinks
 * one outline ({@link Redrawing}). Merges that were right when they were made go wrong as filters
 * and traffic change, so each change also pays for a little {@link Upkeep}, in which a wasteful
 * cluster is divided if its parts do better apart or elsewhere. A compaction is the same with more
 * {@link Effort}: all inputs come in one change, and a refresh follows.
 *
 * <h2>Rejected</h2>
 *
 * An index of the outlines, to find one that covers an input, costs more to keep up than all the
 * rest, because outlines are long lists and change often. Counting a sample's events in a merger,
 * with no smoothing, picks the mergers that the sample happens to miss.
 */
public final class ImperfectMerging implements Stage<Filter> {
  /**
   * In a change of up to so many filters, a new input may take the place of one that it is like.
   */
  private static final int MOST_REPLACED = 4;

  /** Once room is tight, each input that comes or goes pays for placing so many members. */
  private static final int PLACED = 24;

  private final Steering steering;
  private final Map<Conjunction, Member> members = new HashMap<>();
  private final Neighbourhood neighbourhood = new Neighbourhood();
  private final Packing packing;
  private final Clusters clusters;
  private final Space space;
  private final Outlines outlines;
  private final Greedy greedy;
  private final Redrawing redrawing;
  private final Upkeep upkeep;
  private List<List<Conjunction>> deployed = List.of();
  private @Nullable StageLayout resumed;
  private long changes;

  public ImperfectMerging(Steering steering) {
    this.steering = steering;
    SplittableRandom random = new SplittableRandom(1);
    Widening widening = new Widening(steering.traffic(), steering.hints(), steering.budget());
    packing = new Packing(steering.budget(), steering.effort().inBulk());
    clusters = new Clusters(packing);
    space = new Space(packing, clusters);
    outlines = new Outlines(widening, steering);
    Pairing pairing = new Pairing(clusters, outlines, space, steering, widening, random);
    greedy = new Greedy(clusters, pairing, outlines, space, neighbourhood, steering);
    redrawing = new Redrawing(clusters, outlines, space, greedy, steering);
    Reviewer reviewer =
        new Reviewer(clusters, outlines, pairing, greedy, space, steering.traffic(), random);
    upkeep = new Upkeep(clusters, space, greedy, reviewer, steering);
  }

  /**
   * Names filters that the next change keeps joined as they are, if it has all their conjunctions.
   */
  public void startFrom(List<Filter> filters) {
    deployed = Lists.transform(filters, Filter::conjunctions);
  }

  @Override
  public void limit(int mostFilters) {
    packing.limit(mostFilters);
  }

  @Override
  public Delta<Filter> apply(Delta<Conjunction> change) {
    if (resumed != null) {
      follow(resumed, change.added());
      resumed = null;
      return packing.take();
    }
    List<Member> gone = change.removed().stream().map(this::remove).toList();
    List<Cluster> fresh = new ArrayList<>();
    for (Conjunction input : change.added()) {
      Member member = add(input);
      Member predecessor = change.size() <= MOST_REPLACED ? predecessorOf(member, gone) : null;
      if (predecessor == null) {
        neighbourhood.add(member);
      } else {
        Neighbourhood.replace(predecessor, member);
      }
      if (predecessor == null || !redrawing.inherit(member, predecessor)) {
        fresh.add(clusters.add(outlines.cluster(List.of(member))));
      }
    }
    gone.forEach(neighbourhood::remove);
    gone.forEach(redrawing::afterLossOf);
    packing.keep(deployed);
    deployed = List.of();

    if (steering.rate() > 0 || space.isTight()) {
      neighbourhood.place(PLACED * change.size());
    } else if (++changes % PLACED == 0) {
      neighbourhood.place(1); // So the axes are made one by one, and not all when room runs out.
    }
    if (space.lacksSlack() || !space.settle()) {
      fresh.forEach(greedy::pair);
    }
    greedy.settle();
    upkeep.after(change.size());
    return packing.take();
  }

  @Override
  public void describe(StageLayout layout) {
    for (Cluster cluster : clusters.all.elements()) {
      List<Conjunction> parts = cluster.members.stream().map(member -> member.filter).toList();
      if (!parts.equals(List.of(cluster.outline.filter))) {
        layout.clusters().add(new StageLayout.Group(cluster.outline.filter, parts));
      }
    }
    layout.joined().addAll(packing.joined());
  }

  @Override
  public void resume(StageLayout layout) {
    resumed = layout;
  }

  /** Makes the clusters of a layout, and merges further only if they do not fit. */
  private void follow(StageLayout layout, Set<Conjunction> inputs) {
    List<Member> all = inputs.stream().map(this::add).toList();
    all.forEach(neighbourhood::add);
    for (StageLayout.Group group : layout.clusters()) {
      List<Member> parts =
          group.parts().stream()
              .flatMap(part -> Stream.ofNullable(members.get(part)))
              .filter(member -> member.cluster == null)
              .toList();
      Outline outline = outlines.of(group.merger());
      if (parts.size() == group.parts().size() && group.isSound() && outlines.fits(outline)) {
        clusters.add(outlines.cluster(parts, outline));
      }
    }
    all.stream()
        .filter(member -> member.cluster == null)
        .forEach(member -> clusters.add(outlines.cluster(List.of(member))));
    packing.keep(layout.joined());
    if (steering.rate() > 0 || space.isTight()) {
      neighbourhood.place(Integer.MAX_VALUE);
    }
    if (!space.settle()) {
      greedy.settle();
    } else if (steering.rate() > 0) {
      clusters.unpaired.clear(); // Each has looked for its partners before.
    }
  }

  private Member add(Conjunction input) {
    Member member =
        new Member(input, outlines.fitted(outlines.of(input)), steering.hints().kinOf(input));
    members.put(input, member);
    space.count(member, 1);
    return member;
  }

  private Member remove(Conjunction input) {
    Member member = requireNonNull(members.remove(input));
    clusters.leave(member);
    space.count(member, -1);
    return member;
  }

  /** Returns the exact merger that an input is, but for a component that has come or gone. */
  private static @Nullable Member predecessorOf(Member heir, List<Member> gone) {
    for (Member member : gone) {
      if (!member.places.isEmpty()
          && Parts.of(heir.filter).count() == Parts.of(member.filter).count()
          && (heir.filter.covers(member.filter) || member.filter.covers(heir.filter))) {
        return member;
      }
    }
    return null;
  }

  @Override
  public Delta<Filter> refresh() {
    List.copyOf(clusters.all.elements()).forEach(redrawing::refresh);
    greedy.settle();
    upkeep.reviewAll();
    return packing.take();
  }

  @Override
  public Filter outputOf(Conjunction input) {
    return packing.outputOf(requireNonNull(members.get(input)).cluster().outline.filter);
  }

  @Override
  public List<Origin> originsOf(Filter output) {
    return packing.contentsOf(output).map(this::originOf).toList();
  }

  private Origin originOf(Conjunction filter) {
    List<Conjunction> inputs =
        clusters.withFilter(filter).members.stream().map(member -> member.filter).toList();
    return new Origin(filter, inputs, List.of(), !inputs.contains(filter));
  }
}
