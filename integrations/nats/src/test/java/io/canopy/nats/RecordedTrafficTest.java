package io.canopy.nats;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.nats.wire.Envelope;
import io.canopy.nats.wire.Message;
import io.nats.client.Connection;
import io.nats.client.Nats;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A node hears what one of release 1.0 really sent, as it joined, subscribed, raised and left. */
class RecordedTrafficTest extends Fixture {
  /** The start of each of its envelopes, up to the last byte of the version. */
  private static final String HEAD = "43616e6f707900015a388d1cca3131f600000000000000";

  private static final List<String> JOINING =
      List.of(
          "00000000000112a88077",
          "01000000000112a8804300000001380000000772656164696e674d380000000c63656c73697573203e203330000000000000000000000000",
          "02000000000112a8804300000001380000000772656164696e674d380000001b63656c73697573203c2030204f522063656c73697573203e2033"
              + "30000000000000000000000001380000000772656164696e674d380000000c63656c73697573203e2033300000000000000000",
          "02000000000112a880420000000000000001");
  private static final String RAISING =
      "02000000000112a8804500000000000000010000000038000000087369676874696e67000000033800000005666c6f6f726c0000000000000002"
          + "3800000005626164676573380000000262373800000004746167735b0000000273380000000161733800000002c3a9";
  private static final String LEAVING = "02000000000112a88058";

  private static byte[] envelope(String rest) {
    return HexFormat.of().parseHex(HEAD + rest);
  }

  @Test
  void itsFiltersAndItsEventsAreUnderstood() throws Exception {
    String url = keep(new Server()).url();
    NatsBus node = keep(quiet().connect(url));
    Connection old = keep(Nats.connect(url));
    io.nats.client.Subscription events = old.subscribe("canopy.node.5a388d1cca3131f6.event.>");
    List<Notification> got = new CopyOnWriteArrayList<>();
    node.subscribe("sighting", Filter.all(), got::add);

    JOINING.forEach(rest -> old.publish("canopy.all", envelope(rest)));
    old.publish("canopy.all", envelope(RAISING));
    await(() -> !got.isEmpty());
    Stream.of(20, -5)
        .forEach(celsius -> node.raise("reading", Notification.of(Map.of("celsius", celsius))));

    assertThat(got)
        .containsExactly(
            Notification.of(Map.of("badge", "b7", "floor", 2, "tags", List.of("a", "é"))));
    assertThat(Envelope.decode(events.nextMessage(PATIENCE).getData()).message())
        .isEqualTo(new Message.Raised(1, List.of(), "reading", Map.of("celsius", -5L)));
    old.publish("canopy.all", envelope(LEAVING));
    await(() -> node.statistics().nodes() == 0);
    assertThat(node.statistics().malformed()).isZero();
  }
}
