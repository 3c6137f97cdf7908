package io.canopy.nats;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A node outlasts a server that refuses it, stands still or restarts, and counts what that costs.
 */
class OutagesTest extends Fixture {
  private record Load(String text) {}

  private static NatsBus.Builder withToken(String token) {
    return quiet().timeout(Duration.ofSeconds(2)).clientProperty("io.nats.client.token", token);
  }

  @Test
  void aNodeWhoseCredentialsWereRefusedComesBackWhenTheyAreTaken() throws Exception {
    Server server = keep(new Server("--auth", "right"));
    NatsBus raiser = keep(withToken("right").connect(server.url()));
    NatsBus subscriber =
        keep(withToken("right").mapping(NatsBus.Mapping.MULTICAST).connect(server.url()));
    List<Integer> got = collect(subscriber, "n > 0");

    server.restart("--auth", "other");
    await(
        () ->
            raiser.state() == NatsBus.State.REFUSED && subscriber.state() == NatsBus.State.REFUSED);
    raiser.raise(new Tick(1));
    server.restart("--auth", "right");
    await(() -> got.contains(1));

    assertThat(raiser.state()).isEqualTo(NatsBus.State.CONNECTED);
    assertThat(keep(withToken("right").connect(server.url())).statistics().nodes()).isEqualTo(2);
    raiser.close();
    assertThat(raiser.state()).isEqualTo(NatsBus.State.CLOSED);
  }

  @Test
  void withAServerThatStandsStillLittleWaitsAndTheRestIsCounted() throws Exception {
    Server server = keep(new Server());
    NatsBus raiser = keep(quiet().timeout(Duration.ofSeconds(2)).connect(server.url()));
    NatsBus subscriber = keep(quiet().connect(server.url()));
    AtomicLong got = new AtomicLong();
    assertThat(
            subscriber
                .subscribe(Load.class, Filter.all(), load -> got.incrementAndGet())
                .awaitInForce(PATIENCE))
        .isTrue();
    await(() -> raiser.statistics().filters() == 1);

    server.signal("STOP");
    Load load = new Load("x".repeat(100_000));
    IntStream.range(0, 1500).forEach(n -> raiser.raise(load));
    NatsBus.Statistics counts = raiser.statistics();
    server.signal("CONT");

    assertThat(counts.eventsSent()).as("in the client's queue, or the sockets'").isLessThan(400);
    assertThat(counts.eventsSent() + counts.dropped()).isEqualTo(1500);
    await(() -> got.get() == counts.eventsSent());
  }

  @ParameterizedTest
  @EnumSource
  void keptEventsWaitForASubscriberThatIsBackLater(NatsBus.Mapping mapping) throws Exception {
    Server server = keep(new Server());
    NatsBus raiser = keep(quiet().connect(server.url()));
    NatsBus subscriber =
        keep(
            quiet()
                .mapping(mapping)
                .clientProperty("io.nats.client.reconnect.wait", "1500")
                .connect(server.url()));
    List<Integer> got = collect(subscriber, "n >= 0");

    server.close();
    await(() -> raiser.state() == NatsBus.State.DISCONNECTED);
    IntStream.range(0, 100).forEach(n -> raiser.raise(new Tick(n)));
    server.start();
    await(() -> raiser.state() == NatsBus.State.CONNECTED);
    IntStream.range(100, 200).forEach(n -> raiser.raise(new Tick(n)));
    await(() -> got.contains(199));

    assertThat(got).isEqualTo(IntStream.range(0, 200).boxed().toList());
    assertThat(raiser.statistics())
        .extracting(NatsBus.Statistics::eventsSent, NatsBus.Statistics::dropped)
        .containsExactly(200L, 0L);
  }

  @Test
  void eventsKeptForANodeThatNeverComesBackAreDropped() throws Exception {
    Server server = keep(new Server());
    NatsBus.Builder nodes = quiet().heartbeat(Duration.ofMillis(200));
    NatsBus raiser = keep(nodes.connect(server.url()));
    NatsBus subscriber = keep(nodes.connect(server.url()));
    collect(subscriber, "n >= 0");

    server.close();
    await(
        () ->
            raiser.state() == NatsBus.State.DISCONNECTED
                && subscriber.state() == NatsBus.State.DISCONNECTED);
    subscriber.close();
    IntStream.range(0, 10).forEach(n -> raiser.raise(new Tick(n)));
    server.start();

    await(() -> raiser.statistics().dropped() >= 10);
    assertThat(raiser.statistics().eventsSent()).isZero();
  }

  @Test
  void closingWithoutAServerCountsWhatWasKeptAsDropped() throws Exception {
    Server server = keep(new Server());
    NatsBus raiser = keep(quiet().connect(server.url()));
    collect(keep(quiet().connect(server.url())), "n >= 0");

    server.close();
    await(() -> raiser.state() == NatsBus.State.DISCONNECTED);
    IntStream.range(0, 100).forEach(n -> raiser.raise(new Tick(n)));
    raiser.close();

    assertThat(raiser.statistics())
        .extracting(NatsBus.Statistics::eventsSent, NatsBus.Statistics::dropped)
        .containsExactly(0L, 100L);
  }
}
