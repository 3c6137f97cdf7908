package io.canopy.routing.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.merge.Origins;
import io.canopy.routing.merge.Pipelines;
import io.canopy.routing.merge.share.Share;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.merge.stage.Watches;
import io.canopy.routing.structure.CoveringStructure;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.Forwarding;
import io.canopy.routing.structure.Interface;
import io.canopy.routing.structure.Lineage;
import io.canopy.routing.structure.MinimalCover;
import io.canopy.routing.structure.Node;
import io.canopy.routing.table.MergePlan.Site;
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
 * Works out what each neighbour is told from what the interfaces ask for, in these steps:
 *
 * <pre>
 * subscriptions - local merging - structure - root merging - gate - aggregate merging - budget
 * advertisements ---------------- structure
 * </pre>
 *
 * <p>Everything here can be worked out again from what the interfaces hold. So if a change fails
 * halfway, the table throws this object away and makes another.
 */
final class Propagation<I> {

  private final MergePlan merging;
  private final Forwarding subscriptions;
  private final @Nullable Forwarding advertisements;
  private final Pipelines pipelines;
  private final Map<Interface, Outbox<I>> outboxes = new LinkedHashMap<>();
  private final Map<Interface, LocalMerging> localMerging = new LinkedHashMap<>(0);

  /**
   * Under root merging, a stand-in for a neighbour. It subscribes to nothing, so the structure
   * forwards it exactly the roots.
   */
  private final Interface roots = new Interface(true);

  private final @Nullable Stage<? extends Filter> rootMerging;
  private final Set<Conjunction> mergedRoots = new ObjectOpenHashSet<>(0);

  /** Null unless deletion is lazy. */
  final @Nullable Watches watches;

  /**
   * Merges one interface's own filters. They may cover each other, so their minimal cover is taken
   * first.
   */
  private record LocalMerging(MinimalCover cover, Stage<? extends Filter> stage) {}

  /**
   * Starts from what the interfaces hold. The next {@link #finish} tells each neighbour how that
   * differs from what it holds.
   *
   * @param image an earlier table with the same filters, whose mergers this is to have
   */
  Propagation(
      Interfaces<I> interfaces,
      TableSettings settings,
      @Nullable Learner learner,
      @Nullable TableImage<I> image) {
    merging = settings.merging();
    watches = merging.lazyRate().isPresent() ? new Watches(merging.lazyRate().getAsDouble()) : null;
    subscriptions = new Forwarding(settings.structure().get());
    advertisements = settings.advertises() ? new Forwarding(settings.structure().get()) : null;
    pipelines =
        new Pipelines(
            merging.rule(),
            new Hints(Internals.declarationsOf(settings.schema())),
            () -> estimate(interfaces, settings.merging(), learner),
            watches);
    if (merging.site() == Site.LOCAL && merging.rate() > 0) {
      pipelines.estimate();
    }
    rootMerging =
        merging.site() == Site.ROOT
            ? pipelines.stage(merging.rate(), BudgetMeter.unlimited(), roots, from -> true)
            : null;
    if (rootMerging != null) {
      subscriptions.connect(roots);
    }
    fill(interfaces, image, image != null && image.plan().equals(settings.plan()));
  }

  private void fill(Interfaces<I> interfaces, @Nullable TableImage<I> image, boolean resumes) {
    Map<I, TableImage.Holder<I>> saved =
        image != null && resumes
            ? Maps.uniqueIndex(image.holders(), TableImage.Holder::name)
            : Map.of();
    Map<Outbox<I>, TableImage.Link> links = new HashMap<>();
    for (TableInterface<I> neighbour : interfaces.neighbours()) {
      connect(neighbour);
      TableImage.Holder<I> known = saved.get(neighbour.name);
      if (known != null) {
        Outbox<I> outbox = requireNonNull(outboxes.get(neighbour));
        outbox.resume(requireNonNull(known.link()));
        links.put(outbox, known.link());
      }
    }
    if (image != null && resumes && rootMerging != null) {
      rootMerging.resume(image.roots());
    }
    Runnable passAll =
        () -> {
          for (TableInterface<I> holder : interfaces.all()) {
            if (resumes && merging.site() == Site.LOCAL) {
              TableImage.Holder<I> known = saved.get(holder.name);
              localOf(holder).stage.resume(known == null ? StageLayout.NONE : known.local());
            }
            pass(holder, holder.subscriptions.conjunctions());
            if (advertisements != null) {
              advertisementsChanged(holder, holder.advertisements().conjunctions());
            }
          }
        };
    structure().resume(image == null ? Lineage.NONE : image.lineage(), passAll);
    gather(false);
    links.forEach(Outbox::keepBack);
  }

  TableImage<I> image(Interfaces<I> interfaces, TableSettings settings) {
    List<TableImage.Holder<I>> holders = new ArrayList<>();
    for (TableInterface<I> holder : interfaces.all()) {
      LocalMerging local = localMerging.get(holder);
      StageLayout layout = local == null ? StageLayout.NONE : StageLayout.of(local.stage);
      Outbox<I> outbox = outboxes.get(holder);
      List<Filter> offered = holder.repeatedAdvertisements();
      if (outbox != null || !offered.isEmpty() || !layout.equals(StageLayout.NONE)) {
        holders.add(
            new TableImage.Holder<>(
                holder.name, offered, layout, outbox == null ? null : outbox.image()));
      }
    }
    return new TableImage<>(
        settings.plan(),
        holders,
        structure().lineage(),
        rootMerging == null ? StageLayout.NONE : StageLayout.of(rootMerging));
  }

  private static Traffic estimate(
      Interfaces<?> interfaces, MergePlan merging, @Nullable Learner learner) {
    Traffic traffic = new Traffic(merging.sample(), learner);
    interfaces
        .all()
        .forEach(holder -> traffic.subscribed(holder.group, holder.subscriptions.conjunctions()));
    return traffic;
  }

  CoveringStructure structure() {
    return subscriptions.structure();
  }

  /** Starts sending to a new neighbour. No change may be waiting for {@link #finish}. */
  void connect(TableInterface<I> neighbour) {
    boolean receives = neighbour.standing != Standing.CHILD;
    boolean aggregate = merging.site() == Site.AGGREGATE;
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
  void disconnect(TableInterface<I> neighbour) {
    requireNonNull(outboxes.remove(neighbour)).close();
    subscriptions.disconnect(neighbour);
    if (advertisements != null) {
      advertisements.disconnect(neighbour);
    }
  }

  void subscriptionsChanged(TableInterface<I> holder, Delta<Conjunction> change) {
    pipelines.subscribed(holder.group, change);
    pass(holder, change);
  }

  private void pass(TableInterface<I> holder, Delta<Conjunction> change) {
    if (merging.site() != Site.LOCAL) {
      subscriptions.change(holder, change);
      return;
    }
    LocalMerging local = localOf(holder);
    subscriptions.change(holder, conjunctionsOf(local.stage.apply(local.cover.apply(change))));
    if (local.cover.isEmpty()) {
      localMerging.remove(holder);
    }
  }

  private LocalMerging localOf(Interface holder) {
    return localMerging.computeIfAbsent(
        holder,
        unused ->
            new LocalMerging(
                new MinimalCover(),
                pipelines.stage(
                    merging.rate(),
                    BudgetMeter.unlimited(),
                    holder,
                    from -> !from.equals(holder))));
  }

  /**
   * Casts the outputs of a stage with no budget. They are all conjunctions, because only a budget
   * makes a stage join them with {@code OR}.
   */
  private static Delta<Conjunction> conjunctionsOf(Delta<? extends Filter> outputs) {
    Delta<Conjunction> change = new Delta<>();
    outputs.removed().forEach(output -> change.remove((Conjunction) output));
    outputs.added().forEach(output -> change.add((Conjunction) output));
    return change;
  }

  void advertisementsChanged(TableInterface<I> holder, Delta<Conjunction> change) {
    requireNonNull(advertisements).change(holder, change);
    Outbox<I> outbox = outboxes.get(holder);
    if (outbox != null) {
      outbox.theirAdvertisements.include(change);
    }
  }

  /**
   * Returns what the neighbours must be told of all changes since the last call.
   *
   * @param refreshes whether merging is first to redo what it has put off
   */
  News<I> finish(boolean refreshes) {
    gather(refreshes);
    return send();
  }

  /** Returns what is in the outboxes. */
  News<I> send() {
    Map<I, News.Message> told = new LinkedHashMap<>();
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
      News.Message message = outbox.send();
      if (message != null) {
        told.put(outbox.neighbour.name, message);
      }
    }
    return new News<>(told, widenedToAll, brokenHints);
  }

  /** Runs the waiting changes through every step, and leaves the results in the outboxes. */
  private void gather(boolean refreshes) {
    boolean learns = pipelines.renew(refreshes);
    Set<Object> due = watches == null ? Set.of() : watches.takeDue();
    if (refreshes || !due.isEmpty()) {
      localMerging.forEach(
          (holder, local) -> {
            if (refreshes || due.contains(holder)) {
              subscriptions.change(
                  holder,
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
      if (outbox.neighbour.standing == Standing.PARENT) {
        outbox.owed.include(merged);
      }
    }
  }

  /** Tells whether a node's forwards set, before advertisements and merging, has a neighbour. */
  boolean forwards(Node node, TableInterface<I> neighbour) {
    return neighbour.standing != Standing.CHILD && Forwarding.isForwarded(node, neighbour);
  }

  /** Returns what the filters that a neighbour holds stand for. */
  List<Origin> originsOf(TableInterface<I> neighbour) {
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
