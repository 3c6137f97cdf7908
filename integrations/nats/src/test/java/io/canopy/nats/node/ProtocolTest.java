package io.canopy.nats.node;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.nats.node.Switchboard.Port;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.canopy.routing.EventBus.Subscription;
import io.canopy.routing.Merging;
import io.canopy.routing.thin.Specification;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

/** The protocol under delays and losses that a real server would seldom show. */
class ProtocolTest {
  private static final int NODES = 4;

  private record Raise(int raiser, long number) {}

  private record Watch(Port port, Subscription subscription, List<Raise> got, List<Raise> owed) {}

  private final Random random = new Random(0);
  private final Switchboard board = new Switchboard(random);
  private final List<Watch> standing = new ArrayList<>();
  private final List<Watch> all = new ArrayList<>();
  private long raises;

  @RepeatedTest(5)
  void aSubscriptionInForceMissesNothingWhileOthersChangeAroundIt(RepetitionInfo run) {
    start(run);
    for (int round = 0; round < 10; round++) {
      List<Watch> inForce = List.copyOf(standing);
      all.forEach(watch -> watch.got.clear());
      all.forEach(watch -> watch.owed.clear());
      for (int beat = 0; beat < 3; beat++) {
        churn();
        board.ports.forEach(port -> port.node.tick());
      }
      board.heartbeats(2);
      inForce.stream().filter(standing::contains).forEach(ProtocolTest::assertServed);
    }
  }

  @RepeatedTest(5)
  void lossesRepeatNothingAndHealToExactlyWhatIsWanted(RepetitionInfo run) {
    start(run);
    if (run.getCurrentRepetition() % 2 == 0) {
      board.joinOld(false, Merging.none());
    }
    board.loss = 0.3;
    for (int round = 0; round < 20; round++) {
      churn();
      board.ports.forEach(port -> port.connected = random.nextInt(4) > 0);
      board.heartbeats(random.nextInt(4));
    }
    for (Watch watch : all) {
      for (int raiser = 0; raiser < NODES; raiser++) {
        assertThat(from(raiser, watch.got)).isSorted().doesNotHaveDuplicates();
      }
    }

    board.loss = 0;
    board.ports.forEach(port -> port.connected = true);
    board.heartbeats(3);
    all.forEach(watch -> watch.got.clear());
    all.forEach(watch -> watch.owed.clear());
    for (int i = 0; i < 100; i++) {
      Port raiser = board.ports.get(i % NODES);
      long before = raiser.node.counts().eventsSent.sum();
      List<Watch> wanting = raise(i % NODES, random.nextInt(100), random.nextInt(3));
      long others = wanting.stream().map(Watch::port).filter(p -> p != raiser).distinct().count();
      assertThat(raiser.node.counts().eventsSent.sum() - before)
          .isBetween(Math.min(1, others), others);
    }
    board.settle();
    standing.forEach(ProtocolTest::assertServed);

    standing.forEach(watch -> watch.subscription.unsubscribe());
    board.heartbeats(2);
    for (Port port : board.ports) {
      assertThat(port.node.filters()).isZero();
      assertThat(port.subjects).noneMatch(subject -> subject.contains("group"));
    }
  }

  @RepeatedTest(5)
  void nodesOfBothReleasesComeAndGoAndNoSubscriptionInForceMissesAnything(RepetitionInfo run) {
    start(run);
    for (int round = 0; round < 8; round++) {
      List<Watch> inForce = List.copyOf(standing);
      all.forEach(watch -> watch.got.clear());
      all.forEach(watch -> watch.owed.clear());
      Port guest =
          round % 2 == 0 ? board.joinOld(true, Merging.none()) : board.join(true, Merging.none());
      churn();
      board.settle();
      subscribe(guest, "x >= " + round);
      Watch ofGuest = standing.remove(standing.size() - 1);
      churn();
      board.heartbeats(2);
      inForce.stream().filter(standing::contains).forEach(ProtocolTest::assertServed);

      all.forEach(watch -> watch.got.clear());
      all.forEach(watch -> watch.owed.clear());
      standing.add(ofGuest);
      for (int x = 0; x < 100; x++) {
        raise(board.ports.indexOf(guest), x, x % 3);
        raise(x % NODES, x, x % 3);
      }
      board.settle();
      for (Watch watch : standing) {
        assertThat(watch.got).containsExactlyInAnyOrderElementsOf(watch.owed);
      }
      standing.remove(ofGuest);
      guest.node.leave();
      churn();
      board.heartbeats(2);
    }

    standing.forEach(watch -> watch.subscription.unsubscribe());
    board.settle();
    for (Port port : board.ports.subList(0, NODES)) {
      assertThat(port.node.filters()).isZero();
      assertThat(port.node.counts().malformed.sum()).isZero();
      assertThat(port.node.counts().resynchronisations.sum()).isZero();
    }
  }

  @Test
  void aMergerIsAnnouncedAsAnEditExceptWhileANodeOfReleaseOneMayListen() {
    Port subscriber = board.join(false, Merging.perfect());
    Port raiser = board.join(false, Merging.none());
    board.settle();
    for (int value = 0; value < 20; value++) {
      bytesToAdd(subscriber, value);
    }
    assertThat(bytesToAdd(subscriber, 20)).isLessThan(70);

    Port old = board.joinOld(false, Merging.none());
    board.settle();
    assertThat(bytesToAdd(subscriber, 21)).isGreaterThan(200);
    old.connected = false;
    board.heartbeats(10);
    old.connected = true;
    assertThat(subscriber.node.nodes()).isEqualTo(1);
    assertThat(bytesToAdd(subscriber, 22)).isGreaterThan(200);
    assertThat(old.unreadable).isZero();

    old.connected = false;
    board.heartbeats(610);
    bytesToAdd(subscriber, 23);
    assertThat(bytesToAdd(subscriber, 24)).isLessThan(70);
    assertThat(raiser.node.counts().resynchronisations.sum()).isZero();
  }

  private Port joinAndSubscribeUnheardBy(Port raiser) {
    Port subscriber = board.join(false, Merging.none());
    board.settle();
    raiser.connected = false;
    subscribe(subscriber, "x = 1");
    raiser.connected = true;
    return subscriber;
  }

  private long bytesToAdd(Port subscriber, int value) {
    long before = subscriber.bytesSent;
    subscribe(subscriber, "x = " + 1000 * value);
    board.settle();
    return subscriber.bytesSent - before;
  }

  @Test
  void aNodeOfReleaseOneThatWasNotKnownCatchesUpWithinAHeartbeat() {
    Port subscriber = board.join(false, Merging.none());
    subscriber.connected = false;
    Port old = board.joinOld(false, Merging.none());
    subscriber.connected = true;
    subscribe(subscriber, "x = 1");
    board.settle();
    assertThat(old.unreadable).isEqualTo(1);

    board.heartbeats(1);
    raise(1, 1, 0);
    board.settle();
    assertThat(standing.get(0).got).hasSize(1);
  }

  @Test
  void anEncodedChangeThatCannotBeReadCountsAsLost() {
    Port raiser = board.join(false, Merging.none());
    Port subscriber = joinAndSubscribeUnheardBy(raiser);

    Message damaged = new Message.Encoded("t", new byte[] {1, 2, 3}, List.of());
    raiser.node.receive(new Envelope(1, 1, 4999, damaged).encode(), null);
    board.settle();
    subscribe(subscriber, "x = 2");
    board.settle();

    assertThat(raiser.node.counts().malformed.sum()).isEqualTo(1);
    assertThat(raiser.node.counts().resynchronisations.sum()).isEqualTo(1);
    assertThat(raiser.node.filters()).isEqualTo(2);
  }

  @Test
  void aGapIsMendedAtTheNextAnnouncementWithOneRequest() {
    Port raiser = board.join(false, Merging.none());
    Port subscriber = joinAndSubscribeUnheardBy(raiser);

    subscribe(subscriber, "x = 2");
    subscribe(subscriber, "x = 3");
    board.settle();

    assertThat(raiser.node.filters()).isEqualTo(3);
    assertThat(raiser.node.counts().resynchronisations.sum()).isEqualTo(1);
  }

  @Test
  void aSilentNodeExpiresAfterItsLeaseButDoesNotTakeTheOthersForDead() {
    Port raiser = board.join(false, Merging.none());
    Port silent = board.join(false, Merging.none());
    List<Notification> thinned = new ArrayList<>();
    subscribe(silent, "x = 1");
    silent.node.bus().subscribe("t", Specification.dc1("x", 1, 0), thinned::add);
    board.settle();

    silent.connected = false;
    board.heartbeats(5);
    assertThat(raiser.node.nodes()).isEqualTo(1);
    board.heartbeats(1);
    raise(0, 1, 0);
    assertThat(raiser.node.counts().eventsSent.sum()).isZero();
    assertThat(silent.node.nodes()).isEqualTo(1);

    silent.connected = true;
    board.heartbeats(1);
    raise(0, 1, 0);
    board.settle();
    assertThat(standing.get(0).got).hasSize(1);
    assertThat(thinned).hasSize(1);
  }

  @Test
  void waitingEndsOnlyWhenEveryKnownRaiserHasAcknowledged() throws Exception {
    Port raiser = board.join(false, Merging.none());
    Port subscriber = board.join(false, Merging.none());
    board.settle();
    raiser.connected = false;
    Subscription subscription = subscribe(subscriber, "x = 1");
    long sent = subscriber.node.counts().controlSent.sum();
    FutureTask<Boolean> wait =
        new FutureTask<>(() -> subscription.awaitInForce(Duration.ofSeconds(60)));
    new Thread(wait).start();
    while (subscriber.node.counts().controlSent.sum() == sent) {
      Thread.onSpinWait();
    }

    board.heartbeats(2);
    assertThat(subscription.awaitInForce(Duration.ZERO)).isFalse();
    raiser.connected = true;
    board.heartbeats(1);

    assertThat(wait.get(60, SECONDS)).isTrue();
    assertThat(raiser.node.filters()).isEqualTo(1);
  }

  @Test
  void aLazyMergerIsRedoneOnceItBringsEventsInVain() {
    Port raiser = board.join(false, Merging.none());
    Port subscriber = board.join(false, Merging.perfect().lazily(0.1));
    subscribe(subscriber, "x = 1");
    subscribe(subscriber, "x = 2").unsubscribe();
    for (int round = 0; round < 2; round++) {
      board.heartbeats(1);
      for (int i = 0; i < 200; i++) {
        raise(0, 2, 0);
      }
      board.settle();
    }

    assertThat(raiser.node.counts().eventsSent.sum()).isEqualTo(200);
  }

  private void start(RepetitionInfo run) {
    random.setSeed(run.getCurrentRepetition());
    for (int i = 0; i < NODES; i++) {
      board.join(i > 0, i == 1 ? Merging.none() : Merging.perfect());
    }
    board.settle();
  }

  private void churn() {
    for (int i = 0; i < 100; i++) {
      int choice = random.nextInt(20);
      if (choice == 0 || standing.size() < 5) {
        int low = 10 * random.nextInt(10);
        subscribe(
            board.ports.get(random.nextInt(NODES)),
            "x BETWEEN %d AND %d %s"
                .formatted(
                    low, low + 20, random.nextBoolean() ? "" : "AND y = " + random.nextInt(3)));
      } else if (choice == 1) {
        standing.remove(random.nextInt(standing.size())).subscription.unsubscribe();
      } else if (choice < 8) {
        raise(random.nextInt(NODES), random.nextInt(100), random.nextInt(3));
      } else {
        board.step();
      }
    }
  }

  private Subscription subscribe(Port port, String selector) {
    List<Raise> got = new ArrayList<>();
    Subscription subscription =
        port.node.bus().subscribe("t", Filter.parse(selector), event -> got.add(raiseOf(event)));
    all.add(new Watch(port, subscription, got, new ArrayList<>()));
    standing.add(all.get(all.size() - 1));
    return subscription;
  }

  private List<Watch> raise(int raiser, int x, int y) {
    Notification event = Notification.of(Map.of("x", x, "y", y, "by", raiser, "n", ++raises));
    List<Watch> wanting =
        standing.stream().filter(watch -> watch.subscription.constraint().matches(event)).toList();
    wanting.forEach(watch -> watch.owed.add(raiseOf(event)));
    board.ports.get(raiser).node.bus().raise("t", event);
    return wanting;
  }

  private static Raise raiseOf(Notification event) {
    return new Raise(
        ((Long) event.values("by").get(0)).intValue(), (Long) event.values("n").get(0));
  }

  private static void assertServed(Watch watch) {
    for (int raiser = 0; raiser < NODES; raiser++) {
      assertThat(from(raiser, watch.got)).isEqualTo(from(raiser, watch.owed));
    }
  }

  private static List<Long> from(int raiser, List<Raise> raises) {
    return raises.stream().filter(raise -> raise.raiser == raiser).map(Raise::number).toList();
  }
}
