package io.canopy.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging.Placement;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A table that is saved and loaded goes on as if nothing had happened. */
class SnapshotTest {
  private static final List<String> NEIGHBOURS = List.of("N1", "N2", "N3", "N4");

  /** A table, its neighbours' view of it, and restarts that they must not notice. */
  private static final class Restarting {
    final RandomFilters world;
    final SubscriptionTable.Builder<String, String> builder;
    final Map<String, Set<Filter>> told = new HashMap<>();
    final SetMultimap<String, Filter> asked = LinkedHashMultimap.create();
    final Supplier<Filter> filters;
    SubscriptionTable<String, String> table;
    int updates;

    Restarting(
        RandomFilters world, RoutingTable.Builder<String> routing, Supplier<Filter> filters) {
      this.world = world;
      this.filters = filters;
      this.builder =
          SubscriptionTable.<String, String>builder().routing(routing).listener(this::hear);
      this.table = builder.build();
    }

    void hear(Update<String> update) {
      updates++;
      for (String neighbour : update.neighbours()) {
        Set<Filter> held = told.computeIfAbsent(neighbour, unused -> new HashSet<>());
        assertThat(update.removed(neighbour)).allMatch(held::remove);
        assertThat(update.added(neighbour)).allMatch(held::add);
      }
    }

    void change(boolean peers) {
      String neighbour = world.oneOf(NEIGHBOURS.subList(0, 2));
      int kind = world.random().nextInt(10);
      if (kind < 2) {
        table.unsubscribe("c" + world.random().nextInt(3), "s" + world.random().nextInt(40));
      } else if (kind < 4 && peers) {
        Filter filter = filters.get();
        boolean adds = asked.put(neighbour, filter) || !asked.remove(neighbour, filter);
        table.apply(
            neighbour,
            adds ? Changes.of(List.of(filter), List.of()) : Changes.of(List.of(), List.of(filter)));
      } else {
        table.subscribe(
            "c" + world.random().nextInt(3), "s" + world.random().nextInt(40), filters.get(), "é");
      }
    }

    List<Object> state() {
      List<Object> state = new ArrayList<>(table.neighbours());
      for (String client : new TreeSet<>(table.clients())) {
        state.add(table.subscriptions(client));
        state.add(
            table.subscriptions(client).stream().map(ClientSubscription::matchCount).toList());
      }
      for (String neighbour : table.neighbours()) {
        state.add(
            table.mergers(neighbour).stream().map(Merger::filter).collect(Collectors.toSet()));
        table.restate(neighbour, state::add);
      }
      return state;
    }

    void restart() {
      List<Object> before = state();
      updates = 0;
      byte[] snapshot = save(table);
      table = load(builder, snapshot);
      assertThat(state()).isEqualTo(before);
      table = load(builder, snapshot);
      table.catchUp();
      assertThat(updates).as("updates for a restart").isZero();
    }

    void checkNothingIsLost() {
      Notification event = world.tuple();
      boolean wanted = !table.match(event).subscriptions().isEmpty();
      assertThat(wanted)
          .isEqualTo(
              table.clients().stream()
                  .flatMap(client -> table.subscriptions(client).stream())
                  .anyMatch(each -> each.filter().matches(event)));
      for (String neighbour : table.neighbours()) {
        if (wanted || History.anyMatches(History.ofOthers(asked, neighbour), event)) {
          assertThat(History.anyMatches(told.getOrDefault(neighbour, Set.of()), event)).isTrue();
        }
      }
    }
  }

  private static byte[] save(SubscriptionTable<String, String> table) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      table.save(bytes, SnapshotCodec.TEXT, SnapshotCodec.TEXT);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteArray();
  }

  private static SubscriptionTable<String, String> load(
      SubscriptionTable.Builder<String, String> builder, byte[] bytes) {
    try {
      return builder.load(new ByteArrayInputStream(bytes), SnapshotCodec.TEXT, SnapshotCodec.TEXT);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Merging anyMerging(RandomFilters world) {
    Merging merging =
        world
            .oneOf(
                List.of(
                    Merging.none(),
                    Merging.perfect(),
                    Merging.perfect(),
                    Merging.imperfect(0.1),
                    Merging.imperfect(0.6)))
            .within(
                world.oneOf(
                    List.of(
                        Budget.UNLIMITED,
                        Budget.UNLIMITED,
                        Budget.ofFilters(1),
                        Budget.ofFilters(12),
                        Budget.of(5, 200),
                        Budget.of(40, 50))));
    return world.random().nextInt(3) == 0 ? merging.lazily(0.3) : merging;
  }

  /** Filters that seldom cover each other, and often merge. */
  private static Filter cell(RandomFilters world) {
    return Filter.parse(
        "a = %d AND b BETWEEN %d AND %2$d.5"
            .formatted(world.random().nextInt(12), world.random().nextInt(12)));
  }

  private static Restarting start(
      RandomFilters world, Structure structure, Placement placement, boolean advertises) {
    Restarting run =
        new Restarting(
            world,
            RoutingTable.<String>builder()
                .structure(structure)
                .merging(anyMerging(world).at(placement))
                .advertisements(advertises),
            world.random().nextBoolean() ? world::filter : () -> cell(world));
    for (String neighbour : NEIGHBOURS.subList(0, 2 + world.random().nextInt(3))) {
      Role role = placement == Placement.ROOT ? Role.PARENT : Role.PEER;
      if (neighbour.equals("N4")) {
        run.table.connect(neighbour, role, Budget.of(7, 90));
      } else {
        run.table.connect(neighbour, role);
      }
      if (advertises) {
        run.table.advertise(neighbour, Filter.all());
        run.table.advertise("publisher", world.filter());
      }
    }
    return run;
  }

  @Property(seed = "3", tries = 24)
  void aRestartSendsNothingAndKeepsTheMergers(
      @ForAll long seed,
      @ForAll Structure structure,
      @ForAll Placement placement,
      @ForAll boolean advertises) {
    Restarting run = start(new RandomFilters(seed), structure, placement, advertises);
    for (int step = 0; step < 120; step++) {
      run.change(placement != Placement.ROOT);
      run.checkNothingIsLost();
      if (run.world.random().nextInt(10) == 0) {
        run.restart();
      }
    }
    List.copyOf(run.table.clients()).forEach(run.table::disconnect);
    List.copyOf(run.asked.keySet()).forEach(name -> run.table.replace(name, Changes.NONE));
    run.table.refresh();
    assertThat(run.told.values()).allMatch(Set::isEmpty);
  }

  @Property(seed = "4", tries = 40)
  void underOtherSettingsTheNeighboursAreSentTheDifference(
      @ForAll long seed, @ForAll Structure before, @ForAll Structure after, @ForAll boolean local) {
    Restarting run =
        start(
            new RandomFilters(seed), before, local ? Placement.LOCAL : Placement.AGGREGATE, false);
    IntStream.range(0, 80).forEach(step -> run.change(true));
    run.table =
        load(run.builder.routing(RoutingTable.<String>builder().structure(after)), save(run.table));
    run.table.catchUp();

    List<Filter> wanted = new ArrayList<>(History.ofOthers(run.asked, "N1"));
    run.table
        .clients()
        .forEach(
            client -> run.table.subscriptions(client).forEach(each -> wanted.add(each.filter())));
    assertThat(run.told.get("N1")).isEqualTo(History.minimalCover(wanted));
  }

  @Example
  void neighboursThatAreLeavingTheSharedMergersKeepTheirs() {
    RandomFilters world = new RandomFilters(1);
    Restarting run =
        new Restarting(
            world, RoutingTable.<String>builder().merging(Merging.perfect()), () -> cell(world));
    NEIGHBOURS.forEach(run.table::connect);
    for (int i = 0; i < 400; i++) {
      Filter filter = Filter.parse("a = %d AND b = %d".formatted(i % 100, i));
      if (i < 300) {
        run.table.subscribe("c", "s" + i, filter, "");
      } else {
        run.table.apply("N1", Changes.of(List.of(filter), List.of()));
        run.restart();
      }
    }
  }

  private static SubscriptionTable<String, String> small() {
    SubscriptionTable<String, String> table = SubscriptionTable.<String, String>builder().build();
    table.connect("up");
    table.subscribe("alice", "dear", Filter.parse("price > 100 OR urgent"), "payload");
    return table;
  }

  @Example
  void everyCutAndEveryWrongByteIsRefusedByName() {
    byte[] whole = save(small());
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;

      assertThatThrownBy(() -> load(SubscriptionTable.builder(), cut))
          .hasMessageEndingWith("is cut short after " + at + " bytes");
      assertThatThrownBy(() -> load(SubscriptionTable.builder(), damaged))
          .hasMessageContaining(at < 8 ? "no snapshot" : "is damaged");
    }
  }

  @Example
  void aNewerVersionIsRefusedByName() {
    CRC32C checksum = new CRC32C();
    checksum.update(Ints.toByteArray(2));
    byte[] newer =
        ByteBuffer.wrap(save(small())).putInt(8, 2).putInt(12, (int) checksum.getValue()).array();

    assertThatThrownBy(() -> load(SubscriptionTable.builder(), newer))
        .hasMessageContaining("version 2, from a newer release");
  }

  @Example
  void aSnapshotOfManyBlocksLeavesTheStreamJustAfterIt() throws IOException {
    SubscriptionTable<String, String> table = small();
    table.subscribe("bob", "\uD800", Filter.parse("FALSE"), "x".repeat(200_000));
    InputStream stream = new ByteArrayInputStream(Bytes.concat(save(table), new byte[] {7}));
    SubscriptionTable<String, String> loaded =
        SubscriptionTable.<String, String>builder()
            .maxSubscriptions(1)
            .load(stream, SnapshotCodec.TEXT, SnapshotCodec.TEXT);

    assertThat(loaded.subscriptions("bob")).isEqualTo(table.subscriptions("bob"));
    assertThat(stream.readAllBytes()).containsExactly(7);
    assertThatThrownBy(() -> loaded.connect("alice")).hasMessageContaining("already a client");
  }

  @Example
  void functionsMustBeGivenAgain() {
    SubscriptionTable<String, String> table = small();
    Budget measured = Budget.of(1, 99).measuredBy(filter -> 1);
    table.connect("metered", Role.PEER, measured);
    table.subscribe(
        ClientSubscription.of("bob", "never", Filter.all(), "")
            .where(event -> false)
            .withPriority(-3));
    byte[] saved = save(table);
    SubscriptionTable.Builder<String, String> builder = SubscriptionTable.builder();

    assertThatThrownBy(() -> load(builder, saved))
        .hasMessageContainingAll("bob/never", "restoringPredicates");
    builder.restoringPredicates(subscription -> event -> false);
    assertThatThrownBy(() -> load(builder, saved))
        .hasMessageContainingAll("metered", "restoringBudgets");
    SubscriptionTable<String, String> loaded =
        load(builder.restoringBudgets(name -> measured), saved);
    assertThat(loaded.match(Notification.of(Map.of())).subscriptions()).isEmpty();
    assertThat(loaded.subscription("bob", "never").orElseThrow().priority()).isEqualTo(-3);
  }

  @Example
  void theTableChangesWhileASnapshotIsWritten() throws IOException {
    SubscriptionTable<String, String> table = small();
    ByteArrayOutputStream bytes =
        new ByteArrayOutputStream() {
          @Override
          public void write(byte[] start) {
            CompletableFuture.runAsync(() -> table.disconnect("alice"))
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
            write(start, 0, start.length);
          }
        };
    table.save(bytes, SnapshotCodec.TEXT, SnapshotCodec.TEXT);

    assertThat(table.size()).isZero();
    assertThat(load(SubscriptionTable.builder(), bytes.toByteArray()).clients())
        .containsExactly("alice");
  }
}
