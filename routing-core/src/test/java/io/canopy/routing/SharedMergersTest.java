package io.canopy.routing;

import static io.canopy.routing.Examples.at;
import static io.canopy.routing.Examples.filter;
import static io.canopy.routing.Examples.filters;
import static io.canopy.routing.Examples.point;
import static io.canopy.routing.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neighbours share their mergers, and each still holds what it alone is owed. */
class SharedMergersTest {
  private static final int ANY = Integer.MAX_VALUE;

  @ParameterizedTest
  @CsvSource({
    "2, 0, 100",
    "2, 60, 100",
    "3, 3, 300",
    "3, 400, 1900",
    "10, 0, 100",
    "10, 3, 1900",
    "10, 40, 100",
    "50, 2, 300",
    "50, 20, 50"
  })
  void perfectMergersGiveEachPeerJustWhatTheOthersAskFor(int peers, int own, int common) {
    churn(Merging.perfect(), true, peers, own, common, List.of(Peers.Limit.NONE));
  }

  @ParameterizedTest
  @CsvSource({"2, 60, 100", "3, 100, 300", "10, 3, 400", "50, 1, 100"})
  void mergersUnderARateLoseNoPeersEvent(int peers, int own, int common) {
    churn(Merging.imperfect(0.4), false, peers, own, common, List.of(Peers.Limit.NONE));
  }

  @ParameterizedTest
  @CsvSource({
    "2, 0, 100, 1,",
    "2, 50, 400, 15,",
    "3, 3, 1700, 40,",
    "10, 2, 400, 33,",
    "10, 20, 50, 8,",
    "50, 1, 300, 20,",
    "2, 3, 100, 1, 80",
    "3, 60, 200, 17, 200",
    "3, 3, 500, 40, 400",
    "10, 2, 200, 15, 300",
    "50, 1, 100, 33, 60"
  })
  void aSharedBudgetHoldsForEachPeerAndLosesNoEvent(
      int peers, int own, int common, int filters, Integer length) {
    churn(
        Merging.perfect(),
        false,
        peers,
        own,
        common,
        List.of(new Peers.Limit(filters, length == null ? ANY : length)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachPeerKeepsToABudgetOfItsOwn(boolean lazy) {
    List<Peers.Limit> limits =
        List.of(
            Peers.Limit.NONE,
            new Peers.Limit(20, ANY),
            new Peers.Limit(20, 150),
            new Peers.Limit(ANY, 30));
    churn(lazy ? Merging.perfect().lazily(0.3) : Merging.perfect(), !lazy, 10, 3, 400, limits);
  }

  /** Every other peer has filters of its own. They and a client change, and peers come and go. */
  private static void churn(
      Merging merging, boolean exact, int count, int own, int common, List<Peers.Limit> limits) {
    Random random = new Random(31L * count + own + common);
    Peers peers = new Peers(random.nextLong(), merging, exact, 2 * common + own * count / 2);
    peers.changeClient(common / 2, 0);
    for (int i = 0; i < count; i++) {
      peers.join("peer" + i, limits.get(i % limits.size()), i % 2 == 0 ? own : 0);
    }
    for (int added = 0; added < common / 2; added += 70) {
      peers.changeClient(Math.min(70, common / 2), 0);
    }
    for (int step = 0; step < 80; step++) {
      int i = random.nextInt(count);
      int size = random.nextInt(30) == 0 ? 70 : 1;
      if (step % 30 == 15) {
        peers.leave("peer" + i);
        peers.changeClient(1, 1);
        peers.join("peer" + i, limits.get(i % limits.size()), random.nextBoolean() ? own : 0);
      } else if (step == 65) {
        peers.replay(peers.table.refresh());
      } else if (own > 0 && random.nextBoolean()) {
        peers.change("peer" + i, random.nextInt(2), random.nextInt(2));
      } else {
        peers.changeClient(size * random.nextInt(2), size * random.nextInt(2));
      }
    }
    peers.empty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void fiftyNeighboursCallARuleLittleMoreThanOne(int own) {
    assertThat(ruleCalls(50, own)).isLessThan(2 * ruleCalls(1, own));
  }

  private static int ruleCalls(int neighbours, int own) {
    AtomicInteger calls = new AtomicInteger();
    MergeRule union =
        (a, b) -> {
          calls.incrementAndGet();
          return Optional.of(a.or(b)).filter(Conjunction.class::isInstance);
        };
    filled(
        Merging.perfect().withRule(union), neighbours, own, i -> filter("a" + i % 100 + " = " + i));
    return calls.get();
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "false, 1", "true, 0"})
  void fiftyNeighboursTakeLittleMoreMemoryThanOne(boolean budgeted, int own) {
    Merging merging = budgeted ? Merging.imperfect(Budget.ofFilters(40)) : Merging.perfect();
    IntFunction<Filter> filters = i -> budgeted ? at(i, i) : at(i % 100, i);
    assertThat(Footprint.of(filled(merging, 50, own, filters)))
        .isLessThan(2 * Footprint.of(filled(merging, 1, own, filters)));
  }

  private static RoutingTable<String> filled(
      Merging merging, int neighbours, int own, IntFunction<Filter> filters) {
    RoutingTable<String> table = RoutingTable.<String>builder().merging(merging).build();
    IntStream.range(0, neighbours).forEach(i -> table.connect("peer" + i));
    IntStream.range(0, 1000).forEach(i -> table.subscribe("ann", filters.apply(i)));
    IntStream.range(0, own * neighbours)
        .forEach(i -> table.subscribe("peer" + i % neighbours, filters.apply(1000 + i)));
    return table;
  }

  @ParameterizedTest
  @CsvSource({"1, 1000", "3, 60", "20, 25", "20, 100"})
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aChangeCrossesEachLinkOfANetworkUnderABudgetAtMostOnce(int filters, int length) {
    int routers = 7;
    Random random = new Random(filters + length);
    RouterNetwork network =
        RouterNetwork.of(
            RoutingTable.<RouterNetwork.Endpoint>builder()
                .merging(Merging.imperfect(Budget.of(filters, length))));
    IntStream.range(1, routers).forEach(i -> network.link("r" + i, "r" + (i - 1) / 3));
    List<Integer> live = new ArrayList<>();
    for (int step = 0; step < 150; step++) {
      long before = network.totals().controlMessages();
      if (step % 4 == 3) {
        int gone = live.remove(random.nextInt(live.size()));
        network.unsubscribe("r" + gone % routers, "c" + gone, at(gone, gone * 37 % 101));
      } else {
        live.add(step);
        network.subscribe("r" + step % routers, "c" + step, at(step, step * 37 % 101));
      }
      assertThat(network.totals().controlMessages() - before).isLessThan(routers);
      int wanted = live.get(random.nextInt(live.size()));
      assertThat(
              network
                  .publish("r" + random.nextInt(routers), point(wanted, wanted * 37 % 101))
                  .clients())
          .containsExactly("c" + wanted);
    }
  }
}
