package io.canopy.routing;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes random changes to a table, and keeps the plain record of them that the table is judged by:
 * what each interface asked for, and what each neighbour has been told.
 */
final class History {
  private static final List<String> NEIGHBOURS = List.of("N1", "N2", "N3");
  private static final List<String> CLIENTS = List.of("c1", "c2", "c3");

  final RandomFilters world;
  final RoutingTable<String> table;
  final Map<String, Role> roles = new LinkedHashMap<>();
  final Multimap<String, Filter> subscribed = LinkedListMultimap.create();
  final Multimap<String, Filter> advertised = LinkedListMultimap.create();
  final Map<String, Set<Filter>> told = new HashMap<>();
  final Map<String, Set<Filter>> toldOfAdvertisements = new HashMap<>();

  private final List<Role> allowedRoles;
  private final boolean advertises;
  private final List<Filter> pool;

  History(
      long seed,
      RoutingTable.Builder<String> builder,
      boolean advertises,
      List<Role> allowedRoles) {
    this.world = new RandomFilters(seed);
    this.table = builder.advertisements(advertises).build();
    this.advertises = advertises;
    this.allowedRoles = allowedRoles;
    this.pool = Stream.generate(world::filter).limit(5 + world.random().nextInt(120)).toList();
    NEIGHBOURS.forEach(this::connect);
  }

  private void connect(String neighbour) {
    Role role = world.oneOf(allowedRoles);
    Update<String> update = table.connect(neighbour, role);
    roles.put(neighbour, role);
    told.put(neighbour, new HashSet<>());
    toldOfAdvertisements.put(neighbour, new HashSet<>());
    replay(update);
  }

  void disconnect(String name) {
    Update<String> update = table.disconnect(name);
    roles.remove(name);
    told.remove(name);
    toldOfAdvertisements.remove(name);
    subscribed.removeAll(name);
    advertised.removeAll(name);
    replay(update);
  }

  /** Makes one change. If the table throws, the record stays as it was. */
  void step(boolean growing) {
    int kind = world.random().nextInt(60);
    if (kind == 0) {
      String name = world.oneOf(world.random().nextBoolean() ? NEIGHBOURS : CLIENTS);
      disconnect(name);
      if (NEIGHBOURS.contains(name)) {
        connect(name);
      }
    } else if (kind == 1) {
      replay(table.refresh());
    } else {
      Batch<String> batch = table.batch();
      Multimap<String, Filter> subscriptions = LinkedListMultimap.create(subscribed);
      Multimap<String, Filter> advertisements = LinkedListMultimap.create(advertised);
      for (int i = kind < 8 ? world.random().nextInt(12) : 1; i > 0; i--) {
        change(batch, growing, subscriptions, advertisements);
      }
      Update<String> update = batch.commit();
      subscribed.clear();
      subscribed.putAll(subscriptions);
      advertised.clear();
      advertised.putAll(advertisements);
      replay(update);
    }
  }

  private void change(
      Batch<String> batch,
      boolean growing,
      Multimap<String, Filter> subscriptions,
      Multimap<String, Filter> advertisements) {
    String name = world.oneOf(world.random().nextBoolean() ? NEIGHBOURS : CLIENTS);
    boolean advertisement = advertises && world.random().nextInt(5) == 0;
    List<Filter> own = (List<Filter>) (advertisement ? advertisements : subscriptions).get(name);
    if (world.random().nextInt(10) >= (growing ? 8 : 2)) {
      Filter filter = world.oneOf(own.isEmpty() ? pool : own);
      own.remove(filter);
      Batch<String> unused =
          advertisement ? batch.unadvertise(name, filter) : batch.unsubscribe(name, filter);
    } else if (advertisement || roles.get(name) != Role.PARENT) {
      Filter filter = world.oneOf(pool);
      if (!roles.containsKey(name) || !own.contains(filter)) {
        own.add(filter);
      }
      Batch<String> unused =
          advertisement ? batch.advertise(name, filter) : batch.subscribe(name, filter);
    }
  }

  /** Applies an update as a neighbour would, and demands that each part of it changes something. */
  void replay(Update<String> update) {
    for (String neighbour : update.neighbours()) {
      Changes changes = update.to(neighbour);
      assertThat(changes.isEmpty()).isFalse();
      replay(changes.added(), changes.removed(), told.get(neighbour));
      replay(changes.advertised(), changes.withdrawn(), toldOfAdvertisements.get(neighbour));
    }
    checkTold();
  }

  /** Demands that the table has just the neighbours and filters that the record has. */
  void checkRecord() {
    assertThat(table.neighbours()).containsExactlyElementsOf(roles.keySet());
    for (String name : Iterables.concat(NEIGHBOURS, CLIENTS)) {
      assertThat(table.subscriptions(name)).isEqualTo(Set.copyOf(subscribed.get(name)));
    }
    checkTold();
  }

  private void checkTold() {
    for (String neighbour : roles.keySet()) {
      assertThat(table.forwarded(neighbour)).isEqualTo(told.get(neighbour));
      assertThat(table.advertised(neighbour)).isEqualTo(toldOfAdvertisements.get(neighbour));
    }
  }

  private static void replay(Set<Filter> added, Set<Filter> removed, Set<Filter> held) {
    added.forEach(filter -> assertThat(held.add(filter)).as("%s is new", filter).isTrue());
    removed.forEach(
        filter ->
            assertThat(held.remove(filter) && !added.contains(filter))
                .as("%s was held", filter)
                .isTrue());
  }

  /** Returns the filters of all interfaces but one. */
  static List<Filter> ofOthers(Multimap<String, Filter> filters, String name) {
    return List.copyOf(Multimaps.filterKeys(filters, other -> !other.equals(name)).values());
  }

  /** The minimal cover, by its definition. */
  static Set<Filter> minimalCover(Collection<Filter> filters) {
    Set<Filter> all =
        filters.stream().flatMap(filter -> filter.conjunctions().stream()).collect(toSet());
    return all.stream()
        .filter(narrow -> all.stream().noneMatch(wide -> isAbove(wide, narrow)))
        .collect(toSet());
  }

  static boolean isAbove(Filter wide, Filter narrow) {
    return wide.covers(narrow)
        && (!narrow.covers(wide) || wide.toString().compareTo(narrow.toString()) < 0);
  }

  static boolean anyMatches(Collection<? extends Filter> filters, Notification event) {
    return filters.stream().anyMatch(filter -> filter.matches(event));
  }

  /** Demands that an event goes to just the interfaces that asked for it. */
  void checkRoute() {
    Notification event = world.event();
    String from = world.oneOf(List.of("N1", "N2", "c1"));
    Set<String> wanted =
        new HashSet<>(Multimaps.filterValues(subscribed, filter -> filter.matches(event)).keySet());
    wanted.addAll(Maps.filterValues(roles, Role.PARENT::equals).keySet());
    wanted.removeIf(name -> name.equals(from) && roles.containsKey(from));
    assertThat(List.copyOf(table.route(event, from))).containsExactlyInAnyOrderElementsOf(wanted);
  }

  /** Demands that a neighbour sends the events that others want, and if exact, no more. */
  void checkEvents(String neighbour, boolean exact) {
    List<Filter> asked = ofOthers(subscribed, neighbour);
    for (int i = 0; i < 6; i++) {
      Notification event = advertises ? world.tuple() : world.event();
      boolean wanted = anyMatches(asked, event);
      if ((exact || wanted) && (!advertises || anyMatches(advertised.get(neighbour), event))) {
        assertThat(anyMatches(told.get(neighbour), event))
            .as("%s for %s", event, asked)
            .isEqualTo(wanted);
      }
    }
  }

  /** Cancels everything, filter by filter. */
  void empty() {
    List.copyOf(subscribed.entries())
        .forEach(entry -> replay(table.unsubscribe(entry.getKey(), entry.getValue())));
    List.copyOf(advertised.entries())
        .forEach(entry -> replay(table.unadvertise(entry.getKey(), entry.getValue())));
    subscribed.clear();
    advertised.clear();
  }
}
