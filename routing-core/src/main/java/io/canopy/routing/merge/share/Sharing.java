package io.canopy.routing.merge.share;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Interface;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One set of mergers for the neighbours that have the same budget.
 *
 * <p>The shared stage merges each filter whose forwards set has at least half of them. A neighbour
 * holds the shared mergers as they are, but for those with a component that it is not owed, such as
 * a filter of its own. Its {@link Share} merges what is left of these, and what it alone is owed,
 * in a stage of its own. So a merger goes to the intersection of its components' forwards sets, and
 * a neighbour costs work and memory only for its difference.
 */
public final class Sharing {
  private final BudgetMeter budget;
  private final Function<Predicate<Interface>, Stage<? extends Filter>> stages;
  private final Stage<? extends Filter> stage;
  private final List<Share> shares = new ArrayList<>();

  /** Routing threads read this, to tell whose events a lazy merger has drawn. */
  private final Set<Interface> audience = ConcurrentHashMap.newKeySet(1);

  /** For each filter, how many of the neighbours are owed it. */
  private final Object2IntOpenHashMap<Conjunction> owed = new Object2IntOpenHashMap<>(2);

  private final Set<Conjunction> inputs = new ObjectOpenHashSet<>(2);
  private final Set<Filter> outputs = new ObjectOpenHashSet<>(2);

  /** The inputs that each output stands for. Kept only once a neighbour has a difference. */
  private @Nullable Map<Filter, List<Conjunction>> contents;

  /** Whether a neighbour has come or gone, which changes what half of them is. */
  private boolean recounts;

  /** What an image has as {@link #miscounted}, until the first change. */
  private Set<Conjunction> resumed = Set.of();

  /**
   * Starts with no neighbour.
   *
   * @param stages makes a stage whose outputs go to the neighbours that pass a test
   */
  public Sharing(
      BudgetMeter budget, Function<Predicate<Interface>, Stage<? extends Filter>> stages) {
    this.budget = budget;
    this.stages = stages;
    this.stage = stages.apply(audience::contains);
  }

  public BudgetMeter budget() {
    return budget;
  }

  int size() {
    return shares.size();
  }

  public boolean isEmpty() {
    return shares.isEmpty();
  }

  /** Adds a neighbour that is owed nothing yet. */
  public Share join(Interface neighbour) {
    Share share = new Share(this, neighbour, () -> stages.apply(neighbour::equals));
    shares.add(share);
    audience.add(neighbour);
    recounts = true;
    return share;
  }

  boolean startsWith(Share share) {
    return shares.get(0).equals(share);
  }

  StageLayout layout() {
    return StageLayout.of(stage);
  }

  /** Returns the filters that are shared and should not be, or the reverse. */
  List<Conjunction> miscounted() {
    return Sets.union(owed.keySet(), inputs).stream()
        .filter(filter -> isCommon(filter) != inputs.contains(filter))
        .toList();
  }

  void resume(StageLayout layout, List<Conjunction> miscounted) {
    stage.resume(layout);
    resumed = new HashSet<>(miscounted);
  }

  private boolean isCommon(Conjunction filter) {
    return 2 * owed.getInt(filter) >= shares.size();
  }

  void leave(Share share) {
    shares.remove(share);
    audience.remove(share.neighbour);
    for (Conjunction filter : share.owed()) {
      count(filter, -1);
    }
    recounts = true;
    if (shares.isEmpty()) {
      stage.close();
    }
  }

  private void count(Conjunction filter, int step) {
    if (owed.addTo(filter, step) + step == 0) {
      owed.removeInt(filter);
    }
  }

  /** Merges what the neighbours have come to be owed, and tells each share the outcome. */
  public void settle(boolean refreshes) {
    Delta<Conjunction> change = recount();
    Set<Conjunction> reclassified = new LinkedHashSet<>(0);
    boolean differs = false;
    for (Share share : shares) {
      share.compare(change, reclassified);
      differs |= share.differs();
    }
    Set<Filter> touched = new LinkedHashSet<>(0);
    if (contents != null) {
      change.removed().forEach(input -> touched.add(stage.outputOf(input)));
    }
    change.applyTo(inputs);
    Delta<Filter> merged = new Delta<>();
    merged.include(stage.apply(change));
    if (refreshes) {
      merged.include(stage.refresh());
    }
    merged.applyTo(outputs);

    if (contents != null) {
      touched.addAll(merged.added());
      touched.addAll(merged.removed());
      Iterables.concat(change.added(), reclassified)
          .forEach(input -> touched.add(stage.outputOf(input)));
      relist(contents, touched);
    } else if (differs) {
      contents = new HashMap<>();
      touched.addAll(outputs);
      relist(contents, touched);
    }
    for (Share share : List.copyOf(shares)) {
      share.follow(merged, touched, change.size(), refreshes);
    }
    if (!differs && shares.size() == 1 && !shares.get(0).differs()) {
      contents = null;
    }
  }

  /** Returns the change of the filters that at least half of the neighbours are owed. */
  private Delta<Conjunction> recount() {
    Set<Conjunction> recounted = new LinkedHashSet<>(4);
    for (int from = 0, to = 1; to <= shares.size(); to++) {
      Delta<Conjunction> news = shares.get(from).news;
      if (to == shares.size() || !news.isSameAs(shares.get(to).news)) {
        int alike = to - from;
        news.removed().forEach(filter -> count(filter, -alike));
        news.added().forEach(filter -> count(filter, alike));
        recounted.addAll(news.removed());
        recounted.addAll(news.added());
        from = to;
      }
    }
    if (recounts) {
      recounted.addAll(owed.keySet());
      recounted.addAll(inputs);
      recounted.addAll(resumed);
      recounts = !resumed.isEmpty();
    }
    Delta<Conjunction> change = new Delta<>();
    for (Conjunction filter : recounted) {
      boolean common = isCommon(filter) != resumed.contains(filter);
      if (common != inputs.contains(filter)) {
        change.record(common, filter);
      }
    }
    resumed = Set.of();
    return change;
  }

  /** Lists the inputs of outputs anew. An input may have moved to an output that did not change. */
  private void relist(Map<Filter, List<Conjunction>> listed, Set<Filter> touched) {
    Deque<Filter> pending = new ArrayDeque<>(touched);
    for (Filter output; (output = pending.poll()) != null; ) {
      List<Conjunction> before =
          outputs.contains(output) ? listed.put(output, inputsOf(output)) : listed.remove(output);
      for (Conjunction input : before == null ? List.<Conjunction>of() : before) {
        Filter now = inputs.contains(input) ? stage.outputOf(input) : output;
        if (touched.add(now)) {
          pending.add(now);
        }
      }
    }
  }

  private List<Conjunction> inputsOf(Filter output) {
    List<Conjunction> all = new ArrayList<>();
    stage.originsOf(output).forEach(origin -> origin.inputs().forEach(all::add));
    return all;
  }

  Set<Conjunction> inputs() {
    return inputs;
  }

  Set<Filter> outputs() {
    return outputs;
  }

  List<Conjunction> contentsOf(Filter output) {
    return requireNonNull(requireNonNull(contents).get(output));
  }

  List<Origin> originsOf(Filter output) {
    return stage.originsOf(output);
  }
}
