package io.canopy.broker.route;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import io.canopy.filter.Filter;
import io.canopy.routing.Changes;
import io.canopy.routing.thin.Specification;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A router's links, of which those in the spanning tree are the neighbours of its tables. For the
 * thread that changes the {@link Topics}, except for {@link #propose} and {@link #accept}.
 */
public final class Overlay {
  /** A link whose handshake is done. */
  public interface Link extends Neighbour {
    Edge edge();

    /** Sends it this router's map of the overlay. */
    void tell(String map);
  }

  private enum Use {
    UNCONFIRMED,
    ACTIVE,
    STANDBY
  }

  /**
   * What a neighbour has asked for, by topic in the order of asking. It is kept even while the link
   * is not active, because the other end may start to use the link before this one does.
   */
  private static final class State {
    final SetMultimap<String, Filter> asked =
        MultimapBuilder.linkedHashKeys().hashSetValues().build();
    final Table<String, Long, Application> applications = HashBasedTable.create();
    Use use = Use.UNCONFIRMED;

    /** What all that takes of the {@link SubscriptionSpace}. */
    long bytes;

    void forEachApplication(BiConsumer<String, Application> action) {
      applications
          .rowMap()
          .forEach((topic, row) -> row.values().forEach(one -> action.accept(topic, one)));
    }
  }

  private final String self;
  private final Topics topics;
  private final SubscriptionSpace space;
  private final Metrics metrics;
  private final Consumer<String> notices;
  private final Topology topology;
  private final Map<Link, State> links = new LinkedHashMap<>();
  private final AtomicLong proposals = new AtomicLong();
  private volatile long highestRank;

  public Overlay(
      String self,
      Topics topics,
      SubscriptionSpace space,
      Metrics metrics,
      Consumer<String> notices) {
    this.space = space;
    this.self = self;
    this.topics = topics;
    this.metrics = metrics;
    this.notices = notices;
    this.topology = new Topology(self);
  }

  /** Returns the edge that a dialler proposes. For any thread. */
  public Edge propose() {
    return new Edge(highestRank + 1, self, proposals.incrementAndGet(), "");
  }

  /** Returns the edge that both ends will report. For any thread. */
  public Edge accept(Edge proposed) {
    long rank = Math.max(proposed.rank(), highestRank + 1);
    return new Edge(rank, proposed.dialler(), proposed.number(), self);
  }

  public void add(Link link) {
    links.put(link, new State());
    report();
  }

  public void remove(Link link) {
    State state = requireNonNull(links.remove(link));
    use(link, state, Use.UNCONFIRMED);
    space.count(-state.bytes);
    report();
  }

  /** Takes in a neighbour's map. */
  public void learn(String map) {
    if (topology.merge(map)) {
      adapt();
    }
  }

  /** Takes in a change of what a neighbour wants. */
  public void apply(Link link, String destination, Changes changes) {
    State state = requireNonNull(links.get(link));
    Set<Filter> asked = state.asked.get(destination);
    List<Filter> removed =
        changes.removed().stream()
            .filter(old -> asked.contains(old) && !changes.added().contains(old))
            .toList();
    List<Filter> added =
        changes.added().stream().filter(wanted -> !asked.contains(wanted)).toList();
    take(state, sizeOf(added, destination) - sizeOf(removed, destination));
    removed.forEach(asked::remove);
    asked.addAll(added);
    if (state.use == Use.ACTIVE) {
      change(link, destination, removed, added);
    }
  }

  private static long sizeOf(List<Filter> filters, String destination) {
    return filters.stream()
        .mapToLong(each -> SubscriptionSpace.sizeOf(each, destination.length()))
        .sum();
  }

  private static long sizeOf(@Nullable Specification thinning, String destination) {
    return thinning == null ? 0 : SubscriptionSpace.sizeOf(thinning, destination.length());
  }

  private void take(State state, long bytes) {
    space.takeForLink(bytes);
    state.bytes += bytes;
  }

  /** Takes in an application beyond a neighbour or, with null, that it has left. */
  public void apply(
      Link link, String destination, long label, @Nullable Specification specification) {
    State state = requireNonNull(links.get(link));
    Application old = state.applications.get(destination, label);
    take(
        state,
        sizeOf(specification, destination)
            - sizeOf(old == null ? null : old.specification(), destination));
    state.applications.remove(destination, label);
    if (old != null && state.use == Use.ACTIVE) {
      topics.leave(destination, old);
    }
    if (specification != null) {
      Application application = new Application(link, label, specification);
      state.applications.put(destination, label, application);
      if (state.use == Use.ACTIVE) {
        topics.join(destination, application);
      }
    }
  }

  private void change(
      Link link, String destination, Collection<Filter> removed, Collection<Filter> added) {
    topics.change(destination, wishes(link, removed), wishes(link, added));
    metrics.add(Metric.LINK_FILTERS, added.size() - removed.size());
  }

  private static List<Wish> wishes(Link link, Collection<Filter> filters) {
    return filters.stream().map(filter -> new Wish(link, filter)).toList();
  }

  private void report() {
    topology.report(links.keySet().stream().map(Link::edge).collect(toSet()));
    adapt();
  }

  private void adapt() {
    highestRank = topology.highestRank();
    String map = topology.print();
    links.keySet().forEach(link -> link.tell(map));
    links.forEach(
        (link, state) -> {
          Edge edge = link.edge();
          Use other = topology.isConfirmed(edge) ? Use.STANDBY : Use.UNCONFIRMED;
          use(link, state, topology.isInTree(edge) ? Use.ACTIVE : other);
        });
  }

  private void use(Link link, State state, Use use) {
    if (use == state.use) {
      return;
    }
    if (state.use == Use.ACTIVE) {
      state.asked.asMap().forEach((topic, filters) -> change(link, topic, filters, List.of()));
      state.forEachApplication(topics::leave);
      topics.disconnect(link);
      metrics.add(Metric.LINKS, -1);
    } else if (state.use == Use.STANDBY) {
      metrics.add(Metric.STANDBY_LINKS, -1);
    }
    state.use = use;
    if (use == Use.ACTIVE) {
      topics.connect(link);
      state.forEachApplication(topics::join);
      state.asked.asMap().forEach((topic, filters) -> change(link, topic, List.of(), filters));
      notices.accept(link + " is up");
      metrics.add(Metric.LINKS, 1);
    } else if (use == Use.STANDBY) {
      notices.accept(link + " stands by, because it would close a cycle");
      metrics.add(Metric.STANDBY_LINKS, 1);
    }
  }
}
