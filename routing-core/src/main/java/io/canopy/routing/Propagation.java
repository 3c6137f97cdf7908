package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Schema;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.Merging.Placement;
import io.canopy.routing.merge.Origins;
import io.canopy.routing.merge.Pipelines;
import io.canopy.routing.merge.share.Share;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.Watches;
import io.canopy.routing.structure.CoveringStructure;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Forwarding;
import io.canopy.routing.structure.Interface;
import io.canopy.routing.structure.MinimalCover;
import io.canopy.routing.structure.Node;
import io.canopy.routing.traffic.Learner;
import io.canopy.routing.traffic.Traffic;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The way from what interfaces ask for to what each neighbour is told.
 *
 * <pre>
 * subscriptions - local merging - structure - root merging - gate - aggregate merging - budget
 * advertisements ---------------- structure
 * </pre>
 *
 * <p>All of it follows from what the interfaces hold, so a table whose change fails on the way
 * throws this away, and makes another.
 */
final class Propagation<I> {

  private final Merging merging;
  private final Forwarding subscriptions;
  private final @Nullable Forwarding advertisements;
  private final Pipelines pipelines;
  private final Map<Interface, Outbox<I>> outboxes = new LinkedHashMap<>();
  private final Map<Interface, LocalMerging> localMerging = new LinkedHashMap<>(0);

  /** Under root merging, a neighbour that subscribes to nothing, and so is sent just the roots. */
  private final Interface roots = new Interface(true);

  private final @Nullable Stage<? extends Filter> rootMerging;
  private final Set<Conjunction> mergedRoots = new ObjectOpenHashSet<>(0);

  /** Null unless deletion is lazy. */
  final @Nullable Watches watches;

  /** The merging of one interface's own filters, which need not be a minimal cover. */
  private record LocalMerging(MinimalCover cover, Stage<? extends Filter> stage) {}

  /**
   * Starts from what the interfaces hold. What the neighbours lack of it goes with the next update.
   */
  Propagation(Ports<I> ports, TableSettings settings, @Nullable Learner learner) {

    merging = settings.merging();
    watches = merging.watches();
    subscriptions = new Forwarding(settings.structure().create());
    advertisements = settings.advertises() ? new Forwarding(settings.structure().create()) : null;
    Schema schema = settings.schema();
    pipelines =
        new Pipelines(
            merging.rule(schema),
            new Hints(Internals.declarationsOf(schema)),
            () -> estimate(ports, settings.merging(), learner),
            watches);
    if (merging.isAt(Placement.LOCAL) && merging.rate() > 0) {
      pipelines.estimate();
    }
    rootMerging =
        merging.isAt(Placement.ROOT)
            ? pipelines.stage(merging.rate(), BudgetMeter.unlimited(), roots, from -> true)
            : null;
    if (rootMerging != null) {
      subscriptions.connect(roots);
    }
    for (Port<I> port : ports.all()) {
      if (port.isNeighbour()) {
        connect(port);
      }
    }
    for (Port<I> port : ports.all()) {
      pass(port, port.subscriptions.conjunctions());
      if (advertisements != null) {
        advertisementsChanged(port, port.advertisements().conjunctions());
      }
    }
    gather(false);
  }

  private static Traffic estimate(Ports<?> ports, Merging merging, @Nullable Learner learner) {
    Traffic traffic = new Traffic(merging.sample(), learner);
    ports.all().forEach(port -> traffic.subscribed(port.group, port.subscriptions.conjunctions()));
    return traffic;
  }

  CoveringStructure structure() {
    return subscriptions.structure();
  }

  /** Starts sending to a new neighbour. No change may be waiting for {@link #finish}. */
  void connect(Port<I> neighbour) {
    boolean receives = neighbour.role != Role.CHILD;
    boolean aggregate = merging.isAt(Placement.AGGREGATE);
    Share share =
        receives && (aggregate || neighbour.budget.isLimited())
            ? pipelines.sharing(aggregate ? merging.rate() : 0, neighbour.budget).join(neighbour)
            : null;
    Outbox<I> outbox = new Outbox<>(neighbour, receives && advertisements != null, share);
    outboxes.put(neighbour, outbox);
    if (receives) {
      outbox.owed.include(
          rootMerging == null ? subscriptions.connect(neighbour) : Delta.adding(mergedRoots));
    }
    if (advertisements != null) {
      outbox.ourAdvertisements.include(advertisements.connect(neighbour));
    }
  }

  /** Stops sending to a neighbour, whose own filters must go before the next {@link #finish}. */
  void disconnect(Port<I> neighbour) {
    requireNonNull(outboxes.remove(neighbour)).close();
    subscriptions.disconnect(neighbour);
    if (advertisements != null) {
      advertisements.disconnect(neighbour);
    }
  }

  void subscriptionsChanged(Port<I> port, Delta<Conjunction> change) {
    pipelines.subscribed(port.group, change);
    pass(port, change);
  }

  private void pass(Port<I> port, Delta<Conjunction> change) {
    if (!merging.isAt(Placement.LOCAL)) {
      subscriptions.change(port, change);
      return;
    }
    LocalMerging local =
        localMerging.computeIfAbsent(
            port,
            unused ->
                new LocalMerging(
                    new MinimalCover(),
                    pipelines.stage(
                        merging.rate(),
                        BudgetMeter.unlimited(),
                        port,
                        from -> !from.equals(port))));
    subscriptions.change(port, conjunctionsOf(local.stage.apply(local.cover.apply(change))));
    if (local.cover.isEmpty()) {
      localMerging.remove(port);
    }
  }

  /** Only a budget's length joins conjunctions, so a stage with none has one for each output. */
  private static Delta<Conjunction> conjunctionsOf(Delta<? extends Filter> outputs) {
    Delta<Conjunction> change = new Delta<>();
    outputs.removed().forEach(output -> change.remove((Conjunction) output));
    outputs.added().forEach(output -> change.add((Conjunction) output));
    return change;
  }

  void advertisementsChanged(Port<I> port, Delta<Conjunction> change) {
    requireNonNull(advertisements).change(port, change);
    Outbox<I> outbox = outboxes.get(port);
    if (outbox != null) {
      outbox.theirAdvertisements.include(change);
    }
  }

  /** Returns the update for all that has changed, and if asked to, redoes what was put off. */
  Update<I> finish(boolean refreshes) {
    gather(refreshes);
    Map<I, Changes> told = new LinkedHashMap<>();
    Set<I> widenedToAll = new HashSet<>(0);
    Map<I, List<String>> brokenHints = new HashMap<>(0);
    for (Outbox<I> outbox : outboxes.values()) {
      if (outbox.additions().contains(Filter.all())
          && originsOf(outbox, List.of(Filter.all())).stream().anyMatch(Origins::isImperfect)) {
        widenedToAll.add(outbox.neighbour.name);
      }
      if (pipelines.hints().forbidsWidening() && outbox.neighbour.budget.isLimited()) {
        brokenHints.put(
            outbox.neighbour.name,
            pipelines.hints().widenedBy(originsOf(outbox, outbox.additions())));
      }
    }
    for (Outbox<I> outbox : outboxes.values()) {
      Changes changes = outbox.send();
      if (!changes.isEmpty()) {
        told.put(outbox.neighbour.name, changes);
      }
    }
    return new Update<>(told, widenedToAll, brokenHints);
  }

  /** Takes all that has changed as far as the outboxes. */
  private void gather(boolean refreshes) {
    boolean learns = pipelines.renew(refreshes);
    Set<Object> due = watches == null ? Set.of() : watches.takeDue();
    if (refreshes || !due.isEmpty()) {
      localMerging.forEach(
          (port, local) -> {
            if (refreshes || due.contains(port)) {
              subscriptions.change(
                  port,
                  conjunctionsOf(
                      refreshes ? local.stage.refresh() : local.stage.apply(new Delta<>())));
            }
          });
    }
    Map<Interface, Delta<Conjunction>> forwards = subscriptions.settle();
    if (rootMerging != null) {
      mergeRoots(rootMerging, forwards.getOrDefault(roots, new Delta<>()), refreshes);
    } else {
      forwards.forEach(
          (neighbour, change) -> requireNonNull(outboxes.get(neighbour)).owed.include(change));
    }
    if (advertisements != null) {
      advertisements
          .settle()
          .forEach(
              (neighbour, change) ->
                  requireNonNull(outboxes.get(neighbour)).ourAdvertisements.include(change));
    }
    outboxes.values().forEach(Outbox::offer);
    pipelines.settle(refreshes);
    for (Outbox<I> outbox : outboxes.values()) {
      outbox.collect(refreshes, refreshes || learns || !due.isEmpty());
    }
  }

  private void mergeRoots(
      Stage<? extends Filter> stage, Delta<Conjunction> change, boolean refreshes) {
    Delta<Conjunction> merged = conjunctionsOf(stage.apply(change));
    if (refreshes) {
      merged.include(conjunctionsOf(stage.refresh()));
    }
    merged.applyTo(mergedRoots);
    for (Outbox<I> outbox : outboxes.values()) {
      if (outbox.neighbour.role == Role.PARENT) {
        outbox.owed.include(merged);
      }
    }
  }

  /** Tells whether a node's forwards set, before advertisements and merging, has a neighbour. */
  boolean forwards(Node node, Port<I> neighbour) {
    return neighbour.role != Role.CHILD && Forwarding.isForwarded(node, neighbour);
  }

  /** Returns what the filters that a neighbour holds stand for. */
  List<Origin> originsOf(Port<I> neighbour) {
    return originsOf(requireNonNull(outboxes.get(neighbour)), neighbour.forwarded);
  }

  private List<Origin> originsOf(Outbox<I> outbox, Collection<Filter> filters) {
    List<Origin> origins = new ArrayList<>();
    List<Filter> outdated = new ArrayList<>();
    for (Filter filter : filters) {
      List<Origin> known = outbox.originsOf(filter);
      if (known == null) {
        outdated.add(filter);
      } else {
        origins.addAll(known);
      }
    }
    if (!outdated.isEmpty()) {
      origins.addAll(
          Origins.covering(
              outbox.owedNow(),
              outdated,
              merging.isExact() && !outbox.neighbour.budget.isLimited()));
    }
    Stage<? extends Filter> earlier = rootMerging;
    return earlier == null
        ? origins
        : origins.stream()
            .map(
                origin ->
                    origin.through(
                        root ->
                            mergedRoots.contains(root)
                                ? earlier.originsOf(root)
                                : List.of(Origin.of(root))))
            .toList();
  }
}
