package io.canopy.broker.route;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import io.canopy.broker.stomp.Names;
import io.canopy.filter.Filter;
import io.canopy.routing.Merging;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wanted of each destination, and the router-wide filter. One thread makes all changes,
 * which keeps the updates to each neighbour in order. Any thread may read.
 */
public final class Topics {
  private final Wishes none;
  private final ThinningGroup.Builder thinning;
  private final SubscriptionSpace space;
  private final Map<String, Topic> topics = new ConcurrentHashMap<>();
  private final Set<Topic> tabled = new LinkedHashSet<>();
  private final Set<Neighbour> neighbours = new LinkedHashSet<>();
  private final NamesInUse names = new NamesInUse();
  private volatile Filter filter = Filter.all();

  /** No number is given twice, so a late event cannot reach a newer application. */
  private long lastApplication;

  private long gains;

  public Topics(Merging merging, ThinningGroup.Builder thinning, SubscriptionSpace space) {
    this.none = new FewWishes(merging, List.of(), Map.of());
    this.thinning = thinning;
    this.space = space;
  }

  Collection<Topic> all() {
    return topics.values();
  }

  /** Returns those that may want an event: its destination's own, and that of the wildcards. */
  List<Topic> of(String destination) {
    Topic own = topics.get(destination);
    Topic wildcards = Topic.isLocal(destination) ? null : topics.get(Names.WILDCARDS);
    if (own == null) {
      return wildcards == null ? List.of() : List.of(wildcards);
    }
    return wildcards == null ? List.of(own) : List.of(own, wildcards);
  }

  public boolean isWanted(String destination) {
    return topics.containsKey(destination);
  }

  /** Returns a live view of the names that any filter or application reads. */
  public Set<String> attributes() {
    return names;
  }

  /** Returns the router-wide filter. */
  public Filter filter() {
    return filter;
  }

  public void setFilter(Filter next) {
    names.count(next.attributes(), 1);
    names.count(filter.attributes(), -1);
    filter = next;
  }

  /** Changes what is wanted of a destination in one step, so that nobody sees a gap. */
  public void change(String destination, List<Wish> removed, List<Wish> added) {
    Topic topic = open(destination);
    added.forEach(wish -> names.count(wish.filter().attributes(), 1));
    topic.lastGain = added.isEmpty() ? topic.lastGain : ++gains;
    topic.wishes = topic.wishes.change(removed, added, neighboursOf(topic), topic);
    removed.forEach(wish -> names.count(wish.filter().attributes(), -1));
    if (topic.wishes instanceof TabledWishes && tabled.add(topic)) {
      space.count(SubscriptionSpace.TABLE);
    }
    use(topic, added.size() - removed.size());
  }

  /** Redoes the lazy mergers that let too much through, and lets learning tables learn. */
  public void redoOverdueMergers() {
    for (Topic topic : List.copyOf(tabled)) {
      if (((TabledWishes) topic.wishes).hasOverdueMergers()) {
        change(topic.destination, List.of(), List.of());
      }
    }
  }

  /** Adds an application, for which every router then thins what enters it. */
  public void join(String destination, Application application) {
    Topic topic = open(destination);
    Applications thinned =
        Objects.requireNonNullElseGet(topic.thinned, () -> new Applications(thinning));
    names.count(application.attributes(), 1);
    thinned.join(++lastApplication, application);
    topic.thinned = thinned;
    topic.lastGain = ++gains;
    tellOthers(topic, application, lastApplication, application.specification());
    use(topic, 1);
  }

  /** Removes an application that has joined. */
  public void leave(String destination, Application application) {
    Topic topic = requireNonNull(topics.get(destination));
    Applications thinned = requireNonNull(topic.thinned);
    tellOthers(topic, application, thinned.leave(application), null);
    topic.thinned = thinned.isEmpty() ? null : thinned;
    names.count(application.attributes(), -1);
    use(topic, -1);
  }

  private void tellOthers(
      Topic topic, Application application, long number, @Nullable Specification specification) {
    for (Neighbour neighbour : neighboursOf(topic)) {
      if (!neighbour.equals(application.recipient())) {
        neighbour.askThinned(topic.destination, number, specification);
      }
    }
  }

  private Stream<Topic> shared() {
    return topics.values().stream().filter(topic -> !topic.isLocal());
  }

  private Set<Neighbour> neighboursOf(Topic topic) {
    return topic.isLocal() ? Set.of() : neighbours;
  }

  private Topic open(String destination) {
    return topics.computeIfAbsent(destination, unused -> new Topic(destination, none));
  }

  private void use(Topic topic, int more) {
    topic.uses += more;
    if (topic.uses == 0) {
      topics.remove(topic.destination);
      if (tabled.remove(topic)) {
        space.count(-SubscriptionSpace.TABLE);
      }
    }
  }

  /**
   * Starts routing with a neighbour that holds nothing of ours, and asks it for all we want. The
   * newest goes last, so that a client whose events arrive can count on its earlier subscriptions.
   */
  void connect(Neighbour neighbour) {
    neighbours.add(neighbour);
    for (Topic topic : shared().sorted(comparingLong(each -> each.lastGain)).toList()) {
      topic
          .applications()
          .forEach(
              (number, wanted) ->
                  neighbour.askThinned(topic.destination, number, wanted.specification()));
      topic.wishes = topic.wishes.connect(neighbour, topic);
    }
  }

  /** Stops routing with a neighbour whose own filters are gone, and takes back all we asked. */
  void disconnect(Neighbour neighbour) {
    neighbours.remove(neighbour);
    for (Topic topic : shared().toList()) {
      topic.wishes = topic.wishes.disconnect(neighbour, topic);
      topic
          .applications()
          .keySet()
          .forEach(number -> neighbour.askThinned(topic.destination, number, null));
    }
  }
}
