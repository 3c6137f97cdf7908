package io.canopy.nats;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.nats.NatsBus.Mapping;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Message;
import io.canopy.routing.EventBus.Subscription;
import io.nats.client.Connection;
import io.nats.client.Nats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultsTest extends Fixture {
  private static final Duration QUICK = Duration.ofMillis(100);

  private int raised;

  @ParameterizedTest
  @EnumSource
  void aRestartOfTheServerHealsWithTheChangesMadeMeanwhile(Mapping mapping) throws Exception {
    Server server = keep(new Server());
    NatsBus.Builder nodes = quiet().mapping(mapping).heartbeat(QUICK.multipliedBy(2));
    NatsBus raiser = keep(nodes.connect(server.url()));
    NatsBus subscriber = keep(nodes.connect(server.url()));
    List<Integer> standing = collect(subscriber, "n > 0");
    Subscription cancelled = subscriber.subscribe("gone", Filter.all(), any -> {});

    server.close();
    cancelled.unsubscribe();
    List<Tick> fresh = new CopyOnWriteArrayList<>();
    Subscription made = subscriber.subscribe(Tick.class, Filter.parse("n < 0"), fresh::add);
    assertThat(made.awaitInForce(QUICK)).isFalse();
    IntStream.range(0, 6000).forEach(n -> raiser.raise(new Tick(++raised)));
    assertThat(raiser.statistics().dropped()).isPositive();
    server.start();

    raiseUntilReceived(raiser, standing);
    await(
        () -> {
          raiser.raise(new Tick(-1));
          return !fresh.isEmpty() && raiser.statistics().filters() == 1;
        });
    assertThat(List.copyOf(standing)).isSorted().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource
  void aClusterOfThreeOutlivesTheKillingOfOne(Mapping mapping) throws Exception {
    List<Server> servers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      servers.add(keep(Server.clustered(servers)));
    }
    NatsBus.Builder settings = quiet().mapping(mapping).heartbeat(Duration.ofMillis(500));
    List<NatsBus> nodes = new ArrayList<>();
    for (Server server : servers) {
      nodes.add(keep(settings.connect(server.url())));
    }
    await(() -> nodes.stream().allMatch(node -> node.statistics().nodes() == 2));
    List<Integer> onVictim = collect(nodes.get(0), "n > 0");
    List<Integer> onSurvivor = collect(nodes.get(1), "n > 0");
    NatsBus raiser = nodes.get(2);
    IntStream.range(0, 100).forEach(n -> raiser.raise(new Tick(++raised)));
    await(() -> onVictim.size() == 100 && onSurvivor.size() == 100);

    servers.get(0).close();
    raiseUntilReceived(raiser, onVictim);

    await(() -> onSurvivor.contains(raised));
    assertThat(onSurvivor).isEqualTo(IntStream.rangeClosed(1, raised).boxed().toList());
    assertThat(List.copyOf(onVictim)).isSorted().doesNotHaveDuplicates();
    raiseUntilReceived(nodes.get(0), onSurvivor);
  }

  @Test
  void aDeadNodesInterestExpiresAndALeavingNodesEndsAtOnce() throws Exception {
    String url = keep(new Server()).url();
    NatsBus raiser = keep(quiet().heartbeat(QUICK).connect(url));
    NatsBus leaving = keep(quiet().connect(url));
    collect(leaving, "n = 1");
    Connection dead = keep(Nats.connect(url));
    Interest interest = new Interest.Matching("t", Filter.all(), Interest.Matching.UNICAST);

    byte[] alive =
        new Envelope(7, 1, 200, new Message.Whole(List.of(), List.of(interest))).encode();

    await(
        () -> {
          dead.publish("canopy.all", alive);
          return raiser.statistics().filters() == 2;
        });
    await(() -> raiser.statistics().filters() == 1);
    leaving.close();
    await(() -> raiser.statistics().filters() == 0 && raiser.statistics().nodes() == 0);
  }

  /** Raises rising numbers until one that was raised from now on has arrived. */
  private void raiseUntilReceived(NatsBus raiser, List<Integer> got) throws InterruptedException {
    int before = raised;
    await(
        () -> {
          raiser.raise(new Tick(++raised));
          return List.copyOf(got).stream().anyMatch(n -> n > before);
        });
  }
}
