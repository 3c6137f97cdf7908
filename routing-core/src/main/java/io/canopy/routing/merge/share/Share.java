package io.canopy.routing.merge.share;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.share.ShareImage.Phase;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.merge.stage.Tally;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Interface;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one neighbour makes of the mergers that it shares with others: see {@link Sharing}.
 *
 * <p>A neighbour whose difference is large gains nothing from sharing, and under a budget it loses
 * room to filters that are not for it. It then leaves, by moving a few mergers' inputs to its own
 * stage at each change.
 */
public final class Share {
  /** A difference is large past one in so many of the shared filters. */
  private static final int LARGE_DIFFERENCE = 8;

  /** Among fewer shared filters any difference is large, so there it only parts two neighbours. */
  private static final int WORTH_LEAVING = 256;

  /** A change moves about so many inputs of a neighbour that is leaving. */
  private static final int MOVED_AT_ONCE = 16;

  final Interface neighbour;

  /** The change of what the neighbour is owed, since the last settling. */
  final Delta<Conjunction> news = new Delta<>();

  private final Supplier<Stage<? extends Filter>> stages;
  private final BudgetMeter budget;
  private final int mostFilters;
  private @Nullable Sharing sharing;

  /** The shared inputs that it is not owed, and what it is owed besides. */
  private final Set<Conjunction> excluded = new ObjectOpenHashSet<>(0);

  private final Set<Conjunction> extra = new ObjectOpenHashSet<>(0);

  /** The shared outputs that it does not hold, each with the inputs of it that it is owed. */
  private final Map<Filter, List<Conjunction>> hidden = new Object2ObjectOpenHashMap<>(0);

  /** The shared outputs that are still to be hidden, once it is leaving. */
  private @Nullable Deque<Filter> leaving;

  /** Whether it has yet to look at the shared outputs that were there before it. */
  private boolean isNew = true;

  private @Nullable Stage<? extends Filter> own;
  private Tally<Conjunction> ownInputs = new Tally<>();
  private final Set<Filter> ownOutputs = new ObjectOpenHashSet<>(0);
  private final Delta<Filter> change = new Delta<>();

  /** What an image has as moved, until the first change. */
  private @Nullable Set<Filter> resumed;

  Share(Sharing sharing, Interface neighbour, Supplier<Stage<? extends Filter>> stages) {
    this.sharing = sharing;
    this.neighbour = neighbour;
    this.stages = stages;
    this.budget = sharing.budget();
    this.mostFilters = budget.mostFilters();
    excluded.addAll(sharing.inputs());
    sharing.outputs().forEach(change::add);
  }

  /** Takes a change of what the neighbour is owed. It counts once its sharing has settled. */
  public void owe(Delta<Conjunction> owed) {
    news.include(owed);
  }

  /** Adds to a delta the change of what the neighbour must hold, since the last call. */
  public void handOver(Delta<Filter> unsent, boolean refreshes) {
    if (sharing == null) {
      runOwn(news.drain(), mostFilters, refreshes);
    }
    unsent.include(change);
    change.clear();
  }

  /** Returns what a filter stands for, or null if the neighbour no longer needs it. */
  public @Nullable List<Origin> originsOf(Filter filter) {
    if (own != null && ownOutputs.contains(filter)) {
      return own.originsOf(filter);
    }
    return sharing != null && isVisible(filter) ? sharing.originsOf(filter) : null;
  }

  public BudgetMeter budget() {
    return budget;
  }

  /** Returns the conjunctions that the neighbour is owed. */
  public List<Conjunction> owedNow() {
    if (sharing != null) {
      return Lists.newArrayList(owed());
    }
    List<Conjunction> all = new ArrayList<>();
    ownOutputs.forEach(
        output ->
            requireNonNull(own)
                .originsOf(output)
                .forEach(origin -> origin.inputs().forEach(all::add)));
    return all;
  }

  public ShareImage image() {
    Sharing first = sharing != null && sharing.startsWith(this) ? sharing : null;
    return new ShareImage(
        sharing == null ? Phase.APART : leaving == null ? Phase.SHARING : Phase.LEAVING,
        leaving == null ? List.of() : List.copyOf(hidden.keySet()),
        own == null ? StageLayout.NONE : StageLayout.of(own),
        first == null ? StageLayout.NONE : first.layout(),
        first == null ? List.of() : first.miscounted());
  }

  /** Makes the first change follow an image. The share has just joined a new sharing. */
  public void resume(ShareImage image) {
    Sharing group = requireNonNull(sharing);
    own = stages.get();
    own.resume(image.own());
    if (image.phase() == Phase.APART) {
      group.leave(this);
      sharing = null;
      return;
    }
    if (group.startsWith(this)) {
      group.resume(image.shared(), image.miscounted());
    }
    resumed = new HashSet<>(image.moved());
    leaving = image.phase() == Phase.LEAVING ? new ArrayDeque<>() : null;
  }

  public void close() {
    if (sharing != null) {
      sharing.leave(this);
    }
    if (own != null) {
      own.close();
    }
  }

  Iterable<Conjunction> owed() {
    return Iterables.concat(Sets.difference(requireNonNull(sharing).inputs(), excluded), extra);
  }

  boolean differs() {
    return !excluded.isEmpty() || !extra.isEmpty() || !hidden.isEmpty() || leaving != null;
  }

  private boolean isVisible(Filter output) {
    return sharing != null && sharing.outputs().contains(output) && !hidden.containsKey(output);
  }

  /**
   * Brings the difference up to date, before a change is made to the shared inputs.
   *
   * @param reclassified gets the inputs that stay shared, and that it is now owed or no longer
   */
  void compare(Delta<Conjunction> shared, Set<Conjunction> reclassified) {
    if (news.isSameAs(shared)) {
      news.clear();
      return;
    }
    Delta<Conjunction> owed = news.drain();
    Set<Conjunction> inputs = requireNonNull(sharing).inputs();
    for (Conjunction filter :
        ImmutableSet.copyOf(
            Iterables.concat(owed.added(), owed.removed(), shared.added(), shared.removed()))) {
      boolean wasShared = inputs.contains(filter);
      boolean wasOwed = wasShared ? !excluded.contains(filter) : extra.contains(filter);
      boolean isShared = shared.keeps(filter, wasShared);
      boolean isOwed = owed.keeps(filter, wasOwed);
      if (set(excluded, filter, isShared && !isOwed) && isShared) {
        reclassified.add(filter);
      }
      if (set(extra, filter, isOwed && !isShared)) {
        ownInputs.record(isOwed && !isShared, filter);
      }
    }
  }

  /** Puts a filter in a set or out of it, and tells whether that changed it. */
  private static boolean set(Set<Conjunction> filters, Conjunction filter, boolean in) {
    return in ? filters.add(filter) : filters.remove(filter);
  }

  /**
   * Follows a change of the shared outputs.
   *
   * @param touched the outputs that came, went, or now stand for other inputs
   * @param pace how many inputs the change had
   */
  void follow(Delta<Filter> shared, Set<Filter> touched, int pace, boolean refreshes) {
    Sharing group = requireNonNull(sharing);
    if (hidden.isEmpty() && ownOutputs.isEmpty()) {
      change.include(shared);
    } else {
      shared.removed().stream()
          .filter(output -> !unhide(output))
          .forEach(output -> show(output, false));
      shared.added().forEach(output -> show(output, true));
    }
    if (differs()) {
      (isNew ? group.outputs() : touched)
          .stream().filter(group.outputs()::contains).forEach(this::judge);
      if (leaving == null ? isFarOff(group) : resumed != null) {
        leaving = new ArrayDeque<>(group.outputs());
      }
      int most = resumed == null ? MOVED_AT_ONCE + pace : 0;
      resumed = null;
      moveOut(most);
    }
    resumed = null;
    isNew = false;
    if (own != null || ownInputs.size() > 0) {
      runOwn(
          ownInputs.take(),
          mostFilters == BudgetMeter.ANY ? mostFilters : ownRoom(group),
          refreshes);
    }
    if (leaving != null && leaving.isEmpty()) {
      group.leave(this);
      sharing = null;
      excluded.clear();
      extra.clear();
      hidden.clear();
      ownInputs = new Tally<>();
    }
  }

  private int ownRoom(Sharing group) {
    return mostFilters - (group.outputs().size() - hidden.size());
  }

  /** Decides anew whether the neighbour holds a shared output. */
  private void judge(Filter output) {
    List<Conjunction> inputs = requireNonNull(sharing).contentsOf(output);
    boolean wasHidden = unhide(output);
    boolean hides =
        (leaving != null && (resumed == null || resumed.contains(output)))
            || (!excluded.isEmpty() && inputs.stream().anyMatch(excluded::contains));
    if (hides) {
      List<Conjunction> owed = inputs.stream().filter(input -> !excluded.contains(input)).toList();
      hidden.put(output, owed);
      owed.forEach(ownInputs::add);
    }
    if (hides != wasHidden) {
      show(output, !hides);
    }
  }

  private boolean unhide(Filter output) {
    List<Conjunction> owed = hidden.isEmpty() ? null : hidden.remove(output);
    if (owed != null) {
      owed.forEach(ownInputs::remove);
    }
    return owed != null;
  }

  private void show(Filter output, boolean shown) {
    if (!ownOutputs.contains(output)) {
      change.record(shown, output);
    }
  }

  private boolean isFarOff(Sharing group) {
    long shared = group.inputs().size();
    boolean large = (long) LARGE_DIFFERENCE * (excluded.size() + extra.size()) > shared;
    long room = ownRoom(group);
    if (mostFilters == BudgetMeter.ANY
        || (long) LARGE_DIFFERENCE * (mostFilters - group.outputs().size()) > mostFilters) {
      return (large && (shared >= WORTH_LEAVING || group.size() <= 2)) || ownInputs.size() > room;
    }
    // The budget binds, and its own stage has far more room than it can use, or far less for each
    // input than the others.
    return large
        || LARGE_DIFFERENCE * (room - ownInputs.size()) > mostFilters
        || (long) ownInputs.size() * mostFilters > 4 * shared * room;
  }

  /** Hides shared outputs until so many inputs have moved, and its own stage has room for one. */
  private void moveOut(int most) {
    Sharing group = requireNonNull(sharing);
    for (int moved = 0;
        leaving != null && !leaving.isEmpty() && (moved < most || ownRoom(group) < 1); ) {
      Filter output = leaving.remove();
      if (isVisible(output)) {
        judge(output);
        moved += requireNonNull(hidden.get(output)).size();
      }
    }
  }

  private void runOwn(Delta<Conjunction> inputs, int room, boolean refreshes) {
    if (own == null) {
      own = stages.get();
    }
    own.limit(room);
    Delta<Filter> merged = new Delta<>();
    merged.include(own.apply(inputs));
    if (refreshes) {
      merged.include(own.refresh());
    }
    merged.applyTo(ownOutputs);
    merged.removed().stream().filter(output -> !isVisible(output)).forEach(change::remove);
    merged.added().stream().filter(output -> !isVisible(output)).forEach(change::add);
  }
}
