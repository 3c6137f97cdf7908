package io.canopy.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildcardsTest {
  @RegisterExtension final Routers routers = new Routers();

  @Test
  void wildcardsGetEachEventOnceOverALinkUnderItsOwnTopic() throws IOException {
    Broker near = routers.start();
    Broker far = routers.start(near);
    Client one = routers.connect(far).subscribe("size > 5", "destination", "/topic/orders.*");
    Client rest = routers.connect(far).subscribe("size > 5", "destination", "/topic/orders.>");
    Routers.await(near, "link_filters", 1);
    Client exact = routers.connect(far).subscribe("", "destination", "/topic/orders.new");
    Client all = routers.connect(far).subscribe("", "destination", "/topic/>");
    routers.awaitPath(near, far);
    Client publisher = routers.connect(near);
    for (String topic : List.of("orders", "orders.eu.paid", "orders.new")) {
      publisher.publish(
          "{\"size\":9,\"canopy-topic\":\"orders.x\"}", "destination", "/topic/" + topic);
    }

    assertThat(one.stomp.receive().headers()).containsEntry("destination", "/topic/orders.new");
    assertThat(rest.stomp.receive().headers())
        .containsEntry("destination", "/topic/orders.eu.paid");
    assertThat(rest.stomp.receive().headers()).containsEntry("destination", "/topic/orders.new");
    assertThat(exact.stomp.receive().headers()).containsEntry("destination", "/topic/orders.new");
    assertThat(far.metrics()).containsEntry("stale", 0L);
    all.close();
    assertThat(one.queued()).isEmpty();
  }

  @Test
  void noWildcardMatchesTheRoutersOwnTopics() throws IOException {
    Broker router = routers.start();
    Client any = routers.connect(router).subscribe("", "destination", "/topic/*.status");
    Client status = routers.connect(router).subscribe("", "destination", "/topic/canopy.status");

    assertThat(status.stomp.receive().text()).contains("subscription_bytes");
    assertThat(any.queued()).isEmpty();
  }

  @Test
  void aWildcardCanBeThinnedBeyondALink() throws IOException {
    Broker near = routers.start();
    Broker far = routers.start(near);
    Client thinned =
        routers
            .connect(far)
            .subscribe("", "destination", "/topic/room.*", "thinning", "DC1(x, 5, 0)");
    routers.awaitPath(near, far);
    Client publisher = routers.connect(near);
    publisher.publish("{\"x\":50}", "destination", "/topic/hall.a");
    for (int x : List.of(0, 1, 9)) {
      publisher.publish("{\"x\":" + x + "}", "destination", "/topic/room.a");
    }

    assertThat(List.of(thinned.stomp.receive().text(), thinned.stomp.receive().text()))
        .containsExactly("{\"x\":0}", "{\"x\":9}");
  }

  @ParameterizedTest
  @CsvSource({
    "a.#, another broker's",
    "a/*, another broker's",
    "a.>.b, can only be the last level",
    "canopy.*, is reserved"
  })
  void aWildcardThatWouldGetNothingIsRefused(String name, String cause) throws IOException {
    Client client = routers.connect(routers.start());

    assertThatThrownBy(() -> client.subscribe("", "destination", "/topic/" + name))
        .hasMessageContaining(cause);
  }

  /** A topic keeps a short list while it has few subscriptions, and then a table. */
  @Test
  void aTopicRoutesAlikeWhileItGrowsAndShrinks() throws IOException {
    Broker near = routers.start();
    Broker far = routers.start(near);
    Client client = routers.connect(far);
    Client publisher = routers.connect(near);
    Set<Integer> wanted = new HashSet<>();
    Random random = new Random(1);
    for (int step = 0; step < 40; step++) {
      int value = random.nextInt(14);
      if (wanted.add(value)) {
        client.subscribe("a = " + value, "id", "s" + value);
      } else {
        wanted.remove(value);
        client.stomp.request(Client.frame("UNSUBSCRIBE", "id", "s" + value));
      }
      routers.awaitPath(near, far);
      long before = near.metrics().get("forwarded");
      for (int a = 0; a < 14; a++) {
        publisher.publish("{\"a\":" + a + "}", "n", Integer.toString(a));
      }

      assertThat(near.metrics().get("forwarded") - before).isEqualTo(wanted.size());
      assertThat(client.numbers(wanted.size())).containsExactlyInAnyOrderElementsOf(wanted);
    }
  }
}
