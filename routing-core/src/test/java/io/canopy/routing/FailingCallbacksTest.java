package io.canopy.routing;

import static io.canopy.routing.Examples.UP;
import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.passes;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.Merging.Placement;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault in a user's code is survived, and a change that does throw leaves no trace. */
class FailingCallbacksTest {
  private static final Logger LOG = Logger.getLogger("io.canopy.routing");
  private static final int NEVER = -1;

  enum Callback {
    MERGE,
    KEYS,
    SAMPLE,
    LENGTH
  }

  enum Fault {
    EXCEPTION,
    ERROR,
    NO_MEMORY
  }

  /** Makes one kind of callback throw at a chosen call. */
  private static final class Fuse {
    final Callback callback;
    final Fault fault;
    int callsLeft = NEVER;
    int blown;

    Fuse(Callback callback, Fault fault) {
      this.callback = callback;
      this.fault = fault;
    }

    void called(Callback called) {
      if (called == callback && callsLeft != NEVER && callsLeft-- == 0) {
        blown++;
        switch (fault) {
          case EXCEPTION -> throw new IllegalStateException("a fault that the test made");
          case ERROR -> throw new LinkageError("a fault that the test made");
          case NO_MEMORY -> throw new OutOfMemoryError("a fault that the test made");
        }
      }
    }

    /** Returns a merging that has every kind of callback. */
    Merging merging(double rate, int filters, int length) {
      MergeRule union =
          new MergeRule() {
            @Override
            public Optional<Filter> merge(Conjunction a, Conjunction b) {
              called(Callback.MERGE);
              return Optional.of(a.or(b)).filter(Conjunction.class::isInstance);
            }

            @Override
            public Collection<?> keys(Conjunction filter) {
              called(Callback.KEYS);
              return MergeRule.super.keys(filter);
            }
          };
      List<Notification> sample =
          IntStream.range(0, 4)
              .mapToObj(
                  i ->
                      Notification.backedBy(
                          name -> {
                            called(Callback.SAMPLE);
                            return i % 2 == 0 ? (Object) i : "ab";
                          }))
              .toList();
      Budget budget =
          Budget.of(filters, length)
              .measuredBy(
                  filter -> {
                    called(Callback.LENGTH);
                    return filter.toString().length();
                  });
      return Merging.imperfect(rate).withRule(union).withSample(sample).within(budget);
    }
  }

  @BeforeAll
  static void silenceTheLog() {
    LOG.setLevel(Level.OFF);
  }

  @AfterAll
  static void restoreTheLog() {
    LOG.setLevel(null);
  }

  static Stream<Arguments> faults() {
    return Lists.<Object>cartesianProduct(
            List.of(Callback.values()), List.of(Fault.values()), List.of(Placement.values()))
        .stream()
        .map(each -> Arguments.of(each.toArray()));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultAtAnyStepLosesNoEventAndLeavesTheTableConsistent(
      Callback callback, Fault fault, Placement placement) {
    Fuse fuse = new Fuse(callback, fault);
    long seed = 100L * List.of(callback.name(), fault.name(), placement.name()).hashCode();
    boolean lazy = new Random(seed).nextBoolean();
    run(seed, fuse, placement, false, lazy);
    run(seed + 1, fuse, placement, true, !lazy);
    assertThat(fuse.blown).isPositive();
  }

  private static void run(
      long seed, Fuse fuse, Placement placement, boolean advertises, boolean lazy) {
    RandomFilters world = new RandomFilters(seed);
    int filters = world.oneOf(List.of(1, 3, 12));
    int length = world.oneOf(List.of(25, 60, 200));
    Merging merging = fuse.merging(world.oneOf(List.of(0.0, 0.2)), filters, length).at(placement);
    History history =
        new History(
            seed,
            RoutingTable.<String>builder().merging(lazy ? merging.lazily(0.3) : merging),
            advertises,
            placement == Placement.ROOT
                ? List.of(Role.PARENT, Role.PARENT, Role.CHILD)
                : List.of(Role.PEER, Role.PEER, Role.PARENT));
    for (int step = 0; step < 24; step++) {
      fuse.callsLeft = world.random().nextInt(1 << world.random().nextInt(5));
      stepWithFault(history, fuse, step < 18);
      fuse.callsLeft = NEVER;
      check(history, filters, length);
      if (fuse.fault == Fault.NO_MEMORY && step % 3 > 0) {
        history.step(step < 18);
        check(history, filters, length);
      }
    }
    history.empty();
    assertThat(history.told.values()).allMatch(Set::isEmpty);
    assertThat(history.table.nodes()).isEmpty();
  }

  private static void stepWithFault(History history, Fuse fuse, boolean growing) {
    int blown = fuse.blown;
    boolean threw = false;
    try {
      history.step(growing);
    } catch (OutOfMemoryError made) {
      threw = true;
    } catch (IllegalArgumentException refused) {
      // A neighbour cannot be connected under a budget that fails to measure match-all.
      assertThat(refused).hasMessageContaining("even match-all");
    }
    assertThat(threw).isEqualTo(fuse.fault == Fault.NO_MEMORY && fuse.blown > blown);
  }

  private static void check(History history, int filters, int length) {
    history.checkRecord();
    history.checkRoute();
    history.roles.forEach(
        (neighbour, role) -> {
          if (role != Role.CHILD) {
            assertThat(history.told.get(neighbour))
                .hasSizeLessThanOrEqualTo(filters)
                .allMatch(filter -> filter.toString().length() <= length);
            history.checkEvents(neighbour, false);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aBatchThatRunsOutOfMemoryAtAnyCallChangesNothing(Callback callback) {
    Fuse fuse = new Fuse(callback, Fault.NO_MEMORY);
    for (int call = 0; fuse.blown == call; call++) {
      fuse.callsLeft = NEVER;
      RoutingTable<String> table =
          table(fuse.merging(0, 2, 40), "x = 1", "x = 2", "y = 1 AND z = 1");
      Set<Filter> before = table.forwarded(UP);
      Batch<String> batch =
          table
              .batch()
              .unsubscribe("ann", filter("x = 1"))
              .subscribe("bob", filter("x = 3"))
              .subscribe("cyd", filter("w = 7"));
      fuse.callsLeft = call;
      try {
        batch.commit();
        assertThat(passes(table.forwarded(UP), event("w", 7))).isTrue();
      } catch (OutOfMemoryError made) {
        assertThat(table.forwarded(UP)).isEqualTo(before);
        assertThat(table.attributes()).containsExactlyInAnyOrder("x", "y", "z");
        assertThat(table.route(event("x", 1), UP)).containsExactly("ann");
        assertThat(table.route(event("w", 7), UP)).isEmpty();
        assertThat(table.subscriptions("bob")).isEmpty();
        assertThat(table.disconnect("ann").to(UP)).isEqualTo(Changes.of(Set.of(), before));
      }
    }
    assertThat(fuse.blown).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void aSampleThatHoldsADateLosesNoFilter(Placement placement) {
    Map<String, Object> values = Map.of("when", Date.from(Instant.EPOCH), "y", 7);
    RoutingTable<String> table =
        table(
            Merging.imperfect(0.1)
                .at(placement)
                .withSample(List.of(Notification.backedBy(values::get))));

    Update<String> update =
        table
            .batch()
            .subscribe("bob", filter("when > 5"))
            .subscribe("cyd", filter("y = 7"))
            .commit();

    assertThat(update.added(UP)).isEqualTo(filters("when > 5", "y = 7"));
    assertThat(table.route(event("y", 7), UP)).containsExactly("cyd");
    assertThat(table.disconnect("cyd").removed(UP)).isEqualTo(filters("y = 7"));
  }

  @ParameterizedTest
  @EnumSource
  void aRuleThatThrowsAnErrorLosesNoFilter(Placement placement) {
    MergeRule broken =
        (a, b) -> {
          throw new StackOverflowError("a fault that the test made");
        };
    RoutingTable<String> table = table(Merging.perfect().at(placement).withRule(broken), "x = 1");

    assertThat(table.subscribe("ann", filter("x = 2")).added(UP)).isEqualTo(filters("x = 2"));
    assertThat(table.disconnect("ann").removed(UP)).isEqualTo(filters("x = 1", "x = 2"));
  }

  @Test
  void aLearningTableIsNotOverdueForEverAfterAConnectionFails() {
    Fuse fuse = new Fuse(Callback.LENGTH, Fault.NO_MEMORY);
    RoutingTable<String> table = table(Merging.perfect().learning(), "x = 1");
    Budget budget =
        Budget.of(1, 40)
            .measuredBy(
                filter -> {
                  fuse.called(Callback.LENGTH);
                  return filter.toString().length();
                });
    fuse.callsLeft = 1;
    assertThatThrownBy(() -> table.connect("peer", Role.PEER, budget))
        .isInstanceOf(OutOfMemoryError.class);
    IntStream.range(0, 2000).forEach(i -> table.route(event("x", i), UP));

    IntStream.range(0, 20).forEach(unused -> table.batch().commit());

    assertThat(table.neighbours()).containsExactly(UP);
    assertThat(table.hasOverdueMergers()).isFalse();
  }
}
