package io.canopy.routing.merge.stage;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.Watches.Watch;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Interface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Keeps the deletion of a component from a stage, so that its merger stays in place and nothing is
 * sent. The deletion goes through once the merger is seen to pass too much, has no other component
 * left, or is replaced anyway.
 */
public final class Laziness<O extends Filter> implements Stage<O> {
  /** Whose stage this is, to be told when a merger is due. */
  final Object owner;

  /** Tests whether a neighbour's events are drawn by the outputs. Routing threads call it. */
  final Predicate<Interface> hears;

  private final Stage<O> merging;
  private final Watches watches;
  private final Map<Filter, Watch> byMerger = new HashMap<>();
  private final Map<Conjunction, Watch> byDeleted = new HashMap<>();
  private final List<Watch> expired = new ArrayList<>();
  private int inputs;

  /** What a layout has as deleted, until the first change. */
  private List<Conjunction> resumed = List.of();

  public Laziness(Stage<O> merging, Watches watches, Object owner, Predicate<Interface> hears) {
    this.merging = merging;
    this.watches = watches;
    this.owner = owner;
    this.hears = hears;
  }

  void expire(Watch watch) {
    expired.add(watch);
  }

  @Override
  public Delta<O> apply(Delta<Conjunction> change) {
    if (!resumed.isEmpty()) {
      return startWithDeleted(change);
    }
    inputs += change.added().size() - change.removed().size();
    Delta<Conjunction> now = new Delta<>();
    for (Conjunction input : change.added()) {
      Watch watch = byDeleted.remove(input);
      if (watch == null) {
        now.add(input);
      } else if (watch.deleted.remove(input) && watch.deleted.isEmpty()) {
        release(watch, now);
      }
    }
    change.removed().forEach(input -> delete(input, now));
    expired.forEach(watch -> release(watch, now));
    expired.clear();
    // This bounds the memory of what is gone by that of what is there.
    if (byDeleted.size() > inputs) {
      releaseAll(now);
    }
    return pass(now);
  }

  private Delta<O> startWithDeleted(Delta<Conjunction> first) {
    List<Conjunction> gone =
        resumed.stream().filter(each -> !first.added().contains(each)).toList();
    resumed = List.of();
    inputs = first.size();
    Delta<Conjunction> all = Delta.adding(gone);
    all.include(first);
    Delta<O> outputs = merging.apply(all);
    Delta<Conjunction> now = new Delta<>();
    gone.forEach(input -> delete(input, now));
    if (!now.isEmpty()) {
      outputs.include(pass(now));
    }
    return outputs;
  }

  @Override
  public void describe(StageLayout layout) {
    merging.describe(layout);
    layout.deleted().addAll(byDeleted.keySet());
  }

  @Override
  public void resume(StageLayout layout) {
    merging.resume(layout);
    resumed = layout.deleted();
  }

  private void delete(Conjunction input, Delta<Conjunction> now) {
    Filter merger = merging.outputOf(input);
    if (merger.equals(input)) {
      now.remove(input);
      return;
    }
    Watch watch = byMerger.computeIfAbsent(merger, unused -> watches.start(merger, this));
    watch.deleted.add(input);
    byDeleted.put(input, watch);
    // Asking ever more rarely keeps the cost linear for a large merger.
    int deleted = watch.deleted.size();
    boolean asks = deleted % Math.max(1, Integer.highestOneBit(deleted) / 64) == 0;
    if (asks
        && merging.originsOf(merger).stream()
            .allMatch(origin -> watch.deleted.containsAll(origin.components()))) {
      release(watch, now);
    }
  }

  private void release(Watch watch, Delta<Conjunction> now) {
    if (byMerger.remove(watch.merger, watch)) {
      watches.stop(watch);
      watch.deleted.forEach(byDeleted::remove);
      watch.deleted.forEach(now::remove);
    }
  }

  private void releaseAll(Delta<Conjunction> now) {
    List.copyOf(byMerger.values()).forEach(watch -> release(watch, now));
  }

  private Delta<O> pass(Delta<Conjunction> change) {
    return releasingReplaced(merging.apply(change));
  }

  /** A merger that has been replaced anyway lets go of its deleted components. */
  private Delta<O> releasingReplaced(Delta<O> outputs) {
    Delta<Conjunction> next = new Delta<>();
    for (O replaced : outputs.removed()) {
      Watch watch = byMerger.get(replaced);
      if (watch != null) {
        release(watch, next);
      }
    }
    if (!next.isEmpty()) {
      outputs.include(pass(next));
    }
    return outputs;
  }

  @Override
  public Delta<O> refresh() {
    Delta<Conjunction> now = new Delta<>();
    releaseAll(now);
    Delta<O> outputs = pass(now);
    outputs.include(merging.refresh());
    return outputs;
  }

  @Override
  public void close() {
    releaseAll(new Delta<>());
  }

  @Override
  public void limit(int mostFilters) {
    merging.limit(mostFilters);
  }

  @Override
  public Filter outputOf(Conjunction input) {
    return merging.outputOf(input);
  }

  @Override
  public List<Origin> originsOf(Filter output) {
    return merging.originsOf(output).stream().map(this::withoutDeleted).toList();
  }

  private Origin withoutDeleted(Origin origin) {
    List<Conjunction> components = live(origin.components());
    return new Origin(
        origin.filter(),
        components,
        live(origin.covered()),
        origin.widened() || components.size() < origin.components().size());
  }

  private List<Conjunction> live(List<Conjunction> filters) {
    return filters.stream().filter(input -> !byDeleted.containsKey(input)).toList();
  }
}
