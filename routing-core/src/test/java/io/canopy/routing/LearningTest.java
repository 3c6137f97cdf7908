package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.passes;
import static io.canopy.routing.Examples.point;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A learning table sees only what its own mergers pass, and moves them away from what is busy. */
class LearningTest {
  /** Two filters for these three must pass one of the two places between them. */
  private static final List<Filter> WANTED = List.of(at(0, 0), at(10, 10), at(20, 20));

  private static final Notification LOW = point(0, 10);
  private static final Notification HIGH = point(10, 20);

  enum Upkeep {
    REFRESH,
    EMPTY_BATCHES;

    void run(RoutingTable<String> table) {
      if (this == REFRESH) {
        table.refresh();
        return;
      }
      for (int commits = 0; table.hasOverdueMergers(); commits++) {
        assertThat(commits).as("commits that left the table overdue").isLessThan(1000);
        table.batch().commit();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void mergersLeaveABusyPlaceThatNobodyWantsAndFollowItsDrift(Upkeep upkeep) {
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(2)).learning());
    WANTED.forEach(filter -> table.subscribe("ann", filter));
    List<Notification> places =
        passes(table.forwarded(UP), LOW) ? List.of(LOW, HIGH) : List.of(HIGH, LOW);

    for (Notification busy : places) {
      List<Notification> traffic =
          new ArrayList<>(List.of(point(0, 0), point(10, 10), point(20, 20)));
      traffic.addAll(Collections.nCopies(7, busy));
      for (int round = 0; round < 10; round++) {
        send(table, Iterables.limit(Iterables.cycle(traffic), 2000));
        upkeep.run(table);
      }
      assertThat(table.forwarded(UP)).hasSize(2).noneMatch(filter -> filter.matches(busy));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLargeTablePassesFarLessOfTheBusyPlacesAsTheyMove(Upkeep upkeep) {
    Random random = new Random(3);
    RoutingTable<String> table = squares(random, 400);

    for (int phase = 0; phase < 2; phase++) {
      Set<Filter> held = table.forwarded(UP);
      List<Notification> busy =
          Stream.generate(() -> anywhere(random))
              .filter(event -> passes(held, event) && !passes(table.subscriptions("ann"), event))
              .limit(10)
              .toList();
      for (int round = 0; round < 5; round++) {
        send(
            table,
            Stream.generate(
                    () ->
                        random.nextBoolean()
                            ? anywhere(random)
                            : busy.get(random.nextInt(busy.size())))
                .limit(3000)
                .toList());
        upkeep.run(table);
      }
      assertThat(busy)
          .filteredOn(event -> passes(table.forwarded(UP), event))
          .hasSizeLessThanOrEqualTo(3);
    }
  }

  @Test
  void theSampleStopsGrowing() {
    Random random = new Random(4);
    RoutingTable<String> table = squares(random, 100);
    int[] footprints = new int[2];
    for (int i = 0; i < footprints.length; i++) {
      for (int round = 0; round < 2; round++) {
        IntStream.range(0, 10_000).forEach(unused -> table.route(anywhere(random), UP));
        table.refresh();
      }
      footprints[i] = Footprint.of(table);
    }
    assertThat(footprints[1]).isLessThan(footprints[0] * 6 / 5);
  }

  @Test
  void aTableWithNoImperfectMergerHasNothingToLearn() {
    RoutingTable<String> table = table(Merging.perfect().learning(), "x = 1", "x = 2");
    IntStream.range(0, 2000).forEach(i -> table.route(event("x", i), UP));
    assertThat(table.hasOverdueMergers()).isFalse();
  }

  @Test
  void threadsRouteRightlyWhileTheWriterLearnsFromThem() throws Exception {
    Random random = new Random(5);
    RoutingTable<String> table = squares(random, 100);
    table.subscribe("bob", at(-1, -1));
    Set<Filter> held = new HashSet<>(table.forwarded(UP));
    AtomicBoolean done = new AtomicBoolean();
    AtomicInteger routed = new AtomicInteger();
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      List<Future<?>> routers = new ArrayList<>();
      for (int seed = 0; seed < 2; seed++) {
        Random own = new Random(seed);
        routers.add(
            threads.submit(
                () -> {
                  while (!done.get()) {
                    assertThat(table.route(anywhere(own), UP)).doesNotContain("bob");
                    assertThat(table.route(point(-1, -1), UP)).containsExactly("bob");
                    routed.addAndGet(2);
                  }
                }));
      }
      for (int i = 0;
          (i < 40 || routed.get() < 20_000) && routers.stream().noneMatch(Future::isDone);
          i++) {
        Filter passing = filter("z" + i / 2 % 10 + " = 1 AND x = 5");
        Update<String> update =
            i % 2 == 0 ? table.subscribe("cyd", passing) : table.unsubscribe("cyd", passing);
        held.addAll(update.added(UP));
        held.removeAll(update.removed(UP));
        assertThat(passes(held, point(-1, -1))).isTrue();
      }
      done.set(true);
      for (Future<?> router : routers) {
        router.get();
      }
    } finally {
      done.set(true);
      threads.shutdown();
    }
    assertThat(held).isEqualTo(table.forwarded(UP)).hasSizeLessThanOrEqualTo(40);
    Upkeep.EMPTY_BATCHES.run(table);
  }

  /** Routes the events that an upstream would send. */
  private static void send(RoutingTable<String> table, Iterable<Notification> events) {
    Set<Filter> held = table.forwarded(UP);
    for (Notification event : events) {
      if (passes(held, event)) {
        table.route(event, UP);
      }
    }
  }

  private static RoutingTable<String> squares(Random random, int count) {
    RoutingTable<String> table = table(Merging.imperfect(Budget.ofFilters(40)).learning());
    for (int i = 0; i < count; i++) {
      int x = random.nextInt(1000);
      int y = random.nextInt(1000);
      table.subscribe(
          "ann",
          filter("x BETWEEN %d AND %d AND y BETWEEN %d AND %d".formatted(x, x + 15, y, y + 15)));
    }
    return table;
  }

  private static Notification anywhere(Random random) {
    return point(random.nextInt(1000), random.nextInt(1000));
  }
}
