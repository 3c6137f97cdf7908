package io.canopy.broker.route;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.routing.Batch;
import io.canopy.routing.Changes;
import io.canopy.routing.Merging;
import io.canopy.routing.Update;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A routing table for each destination that anyone wants, and the router-wide filter. One thread
 * makes all changes, which keeps the updates to each neighbour in order. Any thread may read.
 */
public final class Topics {
  /** A recipient's filter. */
  public record Interest(Recipient recipient, Filter filter) {}

  private final Merging merging;
  private final ThinningGroup.Builder thinning;
  private final Map<String, Topic> topics = new ConcurrentHashMap<>();
  private final Set<Neighbour> neighbours = new LinkedHashSet<>();
  private volatile Filter filter = Filter.all();
  private volatile Set<String> filterAttributes = Set.of();

  /** No number is given twice, so a late event cannot reach a newer application. */
  private long lastApplication;

  public Topics(Merging merging, ThinningGroup.Builder thinning) {
    this.merging = merging;
    this.thinning = thinning;
  }

  Collection<Topic> all() {
    return topics.values();
  }

  @Nullable Topic find(String destination) {
    return topics.get(destination);
  }

  public boolean isWanted(String destination) {
    return topics.containsKey(destination);
  }

  /** Returns the router-wide filter. */
  public Filter filter() {
    return filter;
  }

  public void setFilter(Filter filter) {
    this.filterAttributes = filter.attributes();
    this.filter = filter;
  }

  /** Keeps a destination for good, and returns a live view of the names that are read there. */
  public Set<String> pin(String destination) {
    Topic topic = topics.computeIfAbsent(destination, this::open);
    topic.uses++;
    return topic.attributes;
  }

  /** Changes what is wanted of a destination in one step, so that nobody sees a gap. */
  public void change(String destination, List<Interest> removed, List<Interest> added) {
    Topic topic = topics.computeIfAbsent(destination, this::open);
    Batch<Recipient> batch = topic.table.batch();
    removed.forEach(old -> batch.unsubscribe(old.recipient(), old.filter()));
    added.forEach(wanted -> batch.subscribe(wanted.recipient(), wanted.filter()));
    Update<Recipient> update = batch.commit();
    for (Recipient neighbour : update.neighbours()) {
      ((Neighbour) neighbour).ask(destination, update.to(neighbour));
    }
    use(topic, added.size() - removed.size());
  }

  /** Adds an application, for which every router then thins what enters it. */
  public void join(String destination, Application application) {
    Topic topic = topics.computeIfAbsent(destination, this::open);
    topic.thinned.join(++lastApplication, application);
    tellOthers(topic, application, lastApplication, application.specification());
    use(topic, 1);
  }

  /** Removes an application that has joined. */
  public void leave(String destination, Application application) {
    Topic topic = requireNonNull(topics.get(destination));
    tellOthers(topic, application, topic.thinned.leave(application), null);
    use(topic, -1);
  }

  private void tellOthers(
      Topic topic, Application application, long number, @Nullable Specification specification) {
    for (Neighbour neighbour : neighbours) {
      if (!topic.isLocal() && !neighbour.equals(application.recipient())) {
        neighbour.askThinned(topic.destination, number, specification);
      }
    }
  }

  private void use(Topic topic, int more) {
    topic.uses += more;
    if (topic.uses == 0) {
      topics.remove(topic.destination);
    }
  }

  private Topic open(String destination) {
    Topic topic =
        new Topic(destination, merging, new Applications(thinning), () -> filterAttributes);
    if (!topic.isLocal()) {
      neighbours.forEach(topic.table::connect);
    }
    return topic;
  }

  /** Starts routing with a neighbour that holds nothing of ours, and asks it for all we want. */
  void connect(Neighbour neighbour) {
    neighbours.add(neighbour);
    for (Topic topic : topics.values()) {
      if (!topic.isLocal()) {
        topic.table.connect(neighbour);
        neighbour.ask(topic.destination, Changes.of(topic.table.forwarded(neighbour), Set.of()));
        topic
            .thinned
            .byNumber()
            .forEach(
                (number, wanted) ->
                    neighbour.askThinned(topic.destination, number, wanted.specification()));
      }
    }
  }

  /** Stops routing with a neighbour whose own filters are gone, and takes back all we asked. */
  void disconnect(Neighbour neighbour) {
    neighbours.remove(neighbour);
    for (Topic topic : topics.values()) {
      if (!topic.isLocal()) {
        neighbour.ask(topic.destination, Changes.of(Set.of(), topic.table.forwarded(neighbour)));
        topic
            .thinned
            .byNumber()
            .keySet()
            .forEach(number -> neighbour.askThinned(topic.destination, number, null));
        topic.table.disconnect(neighbour);
      }
    }
  }
}
