package io.canopy.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What a router's author is promised. */
class SubscriptionTableTest {
  private final List<Update<String>> updates = new ArrayList<>();
  private final SubscriptionTable.Builder<String, String> builder =
      SubscriptionTable.<String, String>builder().listener(updates::add);

  private static Notification price(int price) {
    return Notification.of(Map.of("price", price));
  }

  private static ClientSubscription<String, String> of(String client, String id, String selector) {
    return ClientSubscription.of(client, id, Filter.parse(selector), "");
  }

  private static List<String> ids(List<ClientSubscription<String, String>> subscriptions) {
    return subscriptions.stream().map(ClientSubscription::id).toList();
  }

  @Property(seed = "18", tries = 40)
  void matchesAndTransitionsAreThoseOfALoop(@ForAll long seed) {
    RandomFilters world = new RandomFilters(seed);
    SubscriptionTable<String, String> table = SubscriptionTable.<String, String>builder().build();
    Map<String, ClientSubscription<String, String>> held = new HashMap<>();
    Filter asked = world.filter();
    table.connect("N");
    table.apply("N", Changes.of(List.of(asked), List.of()));
    for (int step = 0; step < 120; step++) {
      String client = "c" + world.random().nextInt(3);
      String id = "s" + world.random().nextInt(30);
      int kind = world.random().nextInt(40);
      if (kind == 0) {
        table.disconnect(client);
        held.values().removeIf(each -> each.client().equals(client));
      } else if (kind < 10) {
        assertThat(table.unsubscribe(client, id)).isEqualTo(held.remove(client + id) != null);
      } else {
        List<ClientSubscription<String, String>> come =
            IntStream.range(0, kind == 10 ? 70 : 1)
                .mapToObj(i -> ClientSubscription.of(client, id + i % 60, world.filter(), "p"))
                .toList();
        table.subscribeAll(come);
        come.forEach(each -> held.put(client + each.id(), each));
      }
      Notification before = world.event();
      Notification after = world.event();
      Set<ClientSubscription<String, String>> old = matching(held.values(), before);
      Set<ClientSubscription<String, String>> next = matching(held.values(), after);
      Transitions<String, String> change = table.matchChange(before, after);

      assertThat(table.size()).isEqualTo(held.size());
      assertThat(table.match(after).subscriptions()).hasSameSizeAs(next).allMatch(next::contains);
      assertThat(table.match(after).neighbours().contains("N")).isEqualTo(asked.matches(after));
      assertThat(table.match(after, "N").neighbours()).isEmpty();
      assertThat(Set.copyOf(change.entered())).isEqualTo(Sets.difference(next, old));
      assertThat(Set.copyOf(change.stayed())).isEqualTo(Sets.intersection(next, old));
      assertThat(Set.copyOf(change.left())).isEqualTo(Sets.difference(old, next));
      assertThat(change.neighbours().contains("N"))
          .isEqualTo(asked.matches(before) || asked.matches(after));
    }
    table.restate(
        "N",
        whole ->
            assertThat(whole.added())
                .isEqualTo(
                    History.minimalCover(
                        held.values().stream().map(ClientSubscription::filter).toList())));
  }

  private static Set<ClientSubscription<String, String>> matching(
      Collection<ClientSubscription<String, String>> all, Notification event) {
    return all.stream().filter(each -> each.filter().matches(event)).collect(Collectors.toSet());
  }

  @Example
  void eitherImageMayBeAbsent() {
    SubscriptionTable<String, String> table = builder.build();
    table.subscribe(of("a", "dear", "price > 100"));

    assertThat(ids(table.matchChange(null, price(120)).entered())).containsExactly("dear");
    assertThat(ids(table.matchChange(price(120), null).left())).containsExactly("dear");
    assertThat(table.matchChange(null, null))
        .isEqualTo(new Transitions<>(List.of(), List.of(), List.of(), Set.of()));
  }

  @Example
  void aReplacementLeavesNoGapAndAChangeSeesOneVersion() throws Exception {
    SubscriptionTable<String, String> table = builder.build();
    table.subscribe(of("a", "s", "price > 0"));
    CompletableFuture<?> writer =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(0, 5_000)
                    .forEach(i -> table.subscribe(of("a", "s", "price > " + i % 9))));
    do {
      assertThat(ids(table.matchChange(price(10), price(11)).stayed())).containsExactly("s");
    } while (!writer.isDone());
    writer.get();
  }

  @Example
  void aPredicateComesLastNeverTravelsAndFailsAlone() {
    SubscriptionTable<String, String> table = builder.build();
    table.connect("up");
    List<Notification> asked = new ArrayList<>();
    table.subscribe(
        of("a", "odd", "price > 100").where(event -> asked.add(event) && event.equals(price(101))));
    table.subscribe(
        of("a", "broken", "price > 100").where(event -> event.values("none").get(0).equals(1)));
    table.subscribe(of("b", "plain", "price > 100"));

    assertThat(table.match(price(5)).subscriptions()).isEmpty();
    assertThat(ids(table.match(price(101)).subscriptions()))
        .containsExactlyInAnyOrder("odd", "plain");
    assertThat(ids(table.match(price(102)).subscriptions())).containsExactly("plain");
    assertThat(asked).containsExactly(price(101), price(102));
    assertThat(updates)
        .singleElement()
        .matches(update -> update.added("up").equals(Set.of(Filter.parse("price > 100"))));
    assertThat(table.subscriptions("a"))
        .map(ClientSubscription::matchCount)
        .containsExactly(0L, 1L);
  }

  @Example
  void theBestComeByPriorityAndThenById() {
    SubscriptionTable<String, String> table = builder.build();
    Map.of("low", Integer.MIN_VALUE, "b", 5, "a", 5, "top", Integer.MAX_VALUE)
        .forEach((id, priority) -> table.subscribe(of("c", id, "").withPriority(priority)));

    assertThat(ids(table.match(price(1)).best(3))).containsExactly("top", "a", "b");
    assertThat(table.match(price(1)).best(Integer.MAX_VALUE)).hasSize(4);
    assertThat(table.match(price(1)).best(0)).isEmpty();
  }

  @Example
  void pagingGoesOnPastASubscriptionThatHasGone() {
    SubscriptionTable<String, String> table = builder.build();
    Stream.of("d", "a", "c", "b").forEach(id -> table.subscribe(of("x", id, "")));

    assertThat(ids(table.subscriptions("x", null, 2))).containsExactly("a", "b");
    table.unsubscribe("x", "b");
    assertThat(ids(table.subscriptions("x", "b", 5))).containsExactly("c", "d");
    assertThat(table.subscriptions("nobody", "b", 5)).isEmpty();
    table.disconnect("x");
    assertThat(table.clients()).isEmpty();
    assertThat(table.attributes()).isEmpty();
  }

  @Example
  void aLimitRefusesByNameAndChangesNothing() {
    SubscriptionTable<String, String> table =
        builder
            .maxSubscriptionsPerClient(2)
            .maxSubscriptions(3)
            .maxSizePerClient(4)
            .maxSize(6)
            .build();
    table.subscribeAll(List.of(of("a", "1", "x = 1"), of("a", "2", "x IN (1, 2, 3)")));

    assertRefused(table, "(maxSubscriptionsPerClient)", of("a", "3", ""));
    assertRefused(
        table,
        "a would have filters of size 5, which is past the limit of 4 (maxSizePerClient)",
        of("a", "1", "x IN (7, 8)"));
    assertRefused(table, "(maxSize)", of("b", "1", "x IN (1, 2, 3)"));
    assertRefused(table, "(maxSubscriptions)", of("b", "1", ""), of("c", "1", ""));
    table.subscribe(of("a", "2", "x IN (4, 5, 6)"));
    assertThat(table.size()).isEqualTo(2);
  }

  @SafeVarargs
  private static void assertRefused(
      SubscriptionTable<String, String> table,
      String message,
      ClientSubscription<String, String>... refused) {
    List<ClientSubscription<String, String>> before = table.subscriptions("a");
    List<ClientSubscription<String, String>> all = new ArrayList<>();
    for (ClientSubscription<String, String> each : refused) {
      all.add(each);
    }
    assertThatThrownBy(() -> table.subscribeAll(all))
        .isInstanceOf(SubscriptionLimitException.class)
        .hasMessageEndingWith(message);
    assertThat(table.clients()).containsExactly("a");
    assertThat(table.subscriptions("a")).isEqualTo(before);
  }

  @Example
  void aNameIsAClientOrANeighbour() {
    SubscriptionTable<String, String> table = builder.build();
    table.connect("N");
    table.subscribe(of("c", "1", "FALSE"));

    assertThatThrownBy(() -> table.subscribe(of("N", "1", "")))
        .hasMessage("N is a neighbour, and no client");
    assertThatThrownBy(() -> table.connect("c")).hasMessageContaining("already a client");
  }

  @Example
  void updatesOfManyThreadsComeInTheOrderOfTheirChanges() {
    SubscriptionTable<String, String> table = builder.build();
    table.connect("up");
    IntStream.range(0, 4_000)
        .parallel()
        .forEach(i -> table.subscribe(of("c", "s" + i % 7, "x > " + i * 31 % 50)));

    Set<Filter> held = new HashSet<>();
    for (Update<String> update : updates) {
      assertThat(update.added("up")).allMatch(held::add);
      assertThat(update.removed("up")).allMatch(held::remove);
    }
    table.restate("up", whole -> assertThat(held).hasSize(1).allMatch(whole.added()::contains));
  }

  @Example
  void aListenerThatChangesTheTableOrThrowsMissesNothing() {
    List<String> heard = new ArrayList<>();
    List<SubscriptionTable<String, String>> self = new ArrayList<>();
    self.add(
        builder
            .listener(
                update -> {
                  if (self.get(0).size() == 1) {
                    self.get(0).subscribe(of("c", "2", "y = 2"));
                    throw new IllegalStateException("queue is full");
                  }
                  heard.add(update.added("up").toString());
                })
            .build());
    self.get(0).connect("up");

    assertThatThrownBy(() -> self.get(0).subscribe(of("c", "1", "x = 1")))
        .hasMessage("queue is full");
    self.get(0).subscribe(of("c", "3", "z = 3"));
    assertThat(heard).containsExactly("[x = 1]", "[y = 2]", "[z = 3]");
  }

  @Example
  void replacingWhatANeighbourHoldsSendsOnlyTheDifference() {
    SubscriptionTable<String, String> table = builder.routing(RoutingTable.builder()).build();
    Filter kept = Filter.parse("x = 1");
    Filter old = Filter.parse("y = 1");
    Filter next = Filter.parse("z = 1");
    table.connect("edge");
    table.connect("core");
    table.apply("edge", Changes.of(List.of(kept, old), List.of()));
    table.replace("edge", Changes.of(List.of(kept, next), List.of()));

    assertThat(updates).hasSize(2);
    assertThat(updates.get(1).to("core")).isEqualTo(Changes.of(List.of(next), List.of(old)));
    assertThatThrownBy(() -> table.replace("edge", Changes.of(List.of(), List.of(kept))))
        .hasMessageContaining("apply them");
  }
}
