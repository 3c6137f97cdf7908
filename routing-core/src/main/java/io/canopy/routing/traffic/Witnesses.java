package io.canopy.routing.traffic;

import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Line;
import io.canopy.routing.merge.stage.Callbacks;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The witnesses of a table's traffic, by the attributes that they have. */
final class Witnesses {
  /** An axis is made from at most this many events and as many filters, to bound its cost. */
  static final int MOST_WITNESSES = 30_000;

  private final Map<Name, Attribute> byName = new HashMap<>();
  private final ArrayDeque<Witness.OfEvent> events = new ArrayDeque<>(0);

  /** Events that a function backs, which can only be asked for one name after another. */
  private final List<Witness> unlisted = new ArrayList<>();

  private final boolean trustsFilters;
  private int filters;

  /** Counts the witnesses that ever came, so that an axis can tell how old it is. */
  private long arrivals;

  private static final class Attribute {
    final ArrayDeque<Witness> events = new ArrayDeque<>(1);
    final Set<Witness> filters = new ObjectLinkedOpenHashSet<>(1);

    /** The subscriptions that read it, whether or not they count as witnesses. */
    int readers;

    long arrivals;
  }

  /** Starts from a sample. If there is one, the filters are no witnesses. */
  Witnesses(List<Notification> sample) {
    trustsFilters = sample.isEmpty();
    for (Notification event : thinned(sample)) {
      Witness.OfEvent witness = new Witness.OfEvent(Internals.fieldsOf(event));
      if (witness.fields.keys() == null) {
        unlisted.add(witness);
      } else {
        add(witness);
      }
    }
  }

  /** Returns a fair choice that is not too many. */
  private static <T> Collection<T> thinned(Collection<T> all) {
    if (all.size() <= MOST_WITNESSES) {
      return all;
    }
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, new Random(1));
    return shuffled.subList(0, MOST_WITNESSES);
  }

  boolean trustsFilters() {
    return trustsFilters;
  }

  void add(Witness.OfEvent event) {
    events.add(event);
    arrivals++;
    for (Name name : event.names()) {
      Attribute attribute = attribute(name);
      attribute.events.add(event);
      attribute.arrivals++;
    }
  }

  /** Forgets the oldest events, down to so many. */
  void keepNewest(int most) {
    if (events.size() >= most) {
      unlisted.clear();
    }
    while (events.size() > most) {
      for (Name name : events.remove().names()) {
        attribute(name).events.remove();
        dropIfEmpty(name);
      }
    }
  }

  void add(Witness.OfFilter filter) {
    filters += trustsFilters ? 1 : 0;
    arrivals += trustsFilters ? 1 : 0;
    for (Name name : filter.names()) {
      Attribute attribute = attribute(name);
      attribute.readers++;
      if (trustsFilters) {
        attribute.filters.add(filter);
        attribute.arrivals++;
      }
    }
  }

  void remove(Witness.OfFilter filter) {
    filters -= trustsFilters ? 1 : 0;
    for (Name name : filter.names()) {
      Attribute attribute = attribute(name);
      attribute.readers--;
      attribute.filters.remove(filter);
      dropIfEmpty(name);
    }
  }

  private Attribute attribute(Name name) {
    return byName.computeIfAbsent(name, unused -> new Attribute());
  }

  private void dropIfEmpty(Name name) {
    byName.computeIfPresent(
        name, (unused, known) -> known.readers == 0 && known.events.isEmpty() ? null : known);
  }

  /** Tells whether a subscription reads an attribute. */
  boolean isRead(Name name) {
    Attribute attribute = byName.get(name);
    return attribute != null && attribute.readers > 0;
  }

  /** Returns how many witnesses have ever come. */
  long arrivals() {
    return arrivals;
  }

  /** Returns how many witnesses with an attribute have come since it was last unknown. */
  long arrivals(Name name) {
    Attribute attribute = byName.get(name);
    return attribute == null ? 0 : attribute.arrivals;
  }

  int size() {
    return eventCount() + filters;
  }

  int eventCount() {
    return events.size() + unlisted.size();
  }

  /** Returns up to so many of the events. */
  List<Fields> someEvents(int most) {
    return Stream.concat(events.stream(), unlisted.stream())
        .limit(most)
        .map(witness -> ((Witness.OfEvent) witness).fields)
        .toList();
  }

  /** Returns the witnesses that lie on one line of an attribute, by their place. */
  Map<Object, List<Witness>> on(Name name, Line line) {
    Map<Object, List<Witness>> found = new HashMap<>();
    Attribute attribute = byName.get(name);
    if (attribute != null) {
      look(attribute.events, name, line, found);
      look(thinned(attribute.filters), name, line, found);
    }
    Callbacks.guarded("Reading the sample", () -> look(unlisted, name, line, found), found);
    return found;
  }

  private static Map<Object, List<Witness>> look(
      Collection<Witness> witnesses, Name name, Line line, Map<Object, List<Witness>> found) {
    for (Witness witness : witnesses) {
      Object place = witness.placeOn(name, line);
      if (place != null) {
        found.computeIfAbsent(place, unused -> new ArrayList<>(1)).add(witness);
      }
    }
    return found;
  }

  /**
   * Returns how many witnesses all the traffic is worth, on the scale of those that {@link #on}
   * returns. A filter that does not read an attribute says little of whether its events have it, so
   * the filters' share is taken halfway to all, geometrically.
   */
  double worth(Name name) {
    Attribute attribute = byName.get(name);
    int reading = attribute == null ? 0 : attribute.filters.size();
    double kept = Math.min(1, (double) MOST_WITNESSES / Math.max(1, reading));
    return eventCount() + kept * Math.sqrt((double) Math.max(1, reading) * filters);
  }
}
