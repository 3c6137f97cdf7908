package io.canopy.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.canopy.routing.Merging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each total refuses or slows by name, and those already there are served. */
class PressureTest {
  private static final int LARGE = 1 << 20;

  @RegisterExtension final Routers routers = new Routers();

  @Test
  void aSubscriptionPastTheTotalIsRefusedAndItsRoomComesBack() throws IOException {
    Broker router = routers.start(routers.builder().subscriptionMemory(40_000));
    Client first = routers.connect(router).subscribe("a = 1");
    Client greedy = routers.connect(router);

    assertThatThrownBy(
            () -> {
              for (int id = 0; id < 100; id++) {
                greedy.subscribe("b = " + id, "id", "s" + id, "destination", "/topic/t" + id % 2);
              }
            })
        .hasMessageContainingAll("40000 bytes", "--subscription-memory");
    routers.connect(router).publish("{\"a\":1}");
    assertThat(first.queued()).hasSize(1);
    first.close();
    Routers.await(router, "subscription_bytes", 0);
  }

  @Test
  void aLinkThatAsksForFarTooMuchIsEndedByName() throws IOException {
    Broker large = routers.start();
    Client client = routers.connect(large);
    for (int id = 0; id < 50; id++) {
      client.subscribe("", "id", "s" + id, "destination", "/topic/t" + id);
    }
    routers.start(
        routers.builder().subscriptionMemory(10_000).link(Routers.HOST, Routers.port(large)));

    routers.awaitNotice("is down: no room for this link's filters");
  }

  @Test
  void aClientPastTheLimitIsRefusedByName() throws IOException {
    Broker router = routers.start(routers.builder().maxConnections(1));
    Client first = routers.connect(router);

    assertThatThrownBy(() -> routers.connect(router))
        .hasMessageContaining("the limit is 1 (--max-connections)");
    first.close();
    Routers.await(router, "clients", 0);
    routers.connect(router);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "content-length:" + LARGE + "\n"})
  void publishersOfLargeFramesTakeTurnsAndNothingIsLost(String length) throws IOException {
    Broker router =
        routers.start(
            routers.builder().maxFrameSize(2 * LARGE).frameMemory(3 * LARGE).queueSize(LARGE));
    Client reader = routers.connect(router).subscribe("");
    String frame = "SEND\ndestination:/topic/t\n" + length + "\n" + "x".repeat(LARGE) + "\0";
    for (int i = 0; i < 8; i++) {
      write(routers.connect(router), frame.repeat(3));
    }

    for (int i = 0; i < 24; i++) {
      assertThat(router.metrics().get("frame_bytes")).isLessThanOrEqualTo(3 * LARGE);
      assertThat(router.metrics().get("queued_bytes")).isLessThan(5 * LARGE);
      assertThat(reader.stomp.receive().body().length).isEqualTo(LARGE);
    }
    Routers.await(router, "frame_bytes", 0);
  }

  /** Returns a text frame whose mask is zero. */
  private static byte[] webSocketFrame(String text) {
    ByteBuffer frame =
        ByteBuffer.allocate(text.length() + (text.length() < 126 ? 6 : 14)).put((byte) 0x81);
    if (text.length() < 126) {
      frame.put((byte) (0x80 | text.length()));
    } else {
      frame.put((byte) 0xFF).putLong(text.length());
    }
    return frame.putInt(0).put(text.getBytes(StandardCharsets.UTF_8)).array();
  }

  private static void write(Client client, String text) {
    write(client, text.getBytes(StandardCharsets.UTF_8));
  }

  private static void write(Client client, byte[] bytes) {
    new Thread(
            () -> {
              try {
                client.socket.getOutputStream().write(bytes);
              } catch (IOException failure) {
                throw new UncheckedIOException(failure);
              }
            })
        .start();
  }

  @Test
  void largeWebSocketMessagesTakeTurnsToo() throws Exception {
    Broker router =
        routers.start(
            routers.builder().maxFrameSize(2 * LARGE).frameMemory(2 * LARGE).queueSize(LARGE));
    Client reader = routers.connect(router).subscribe("");
    byte[] frame = webSocketFrame("SEND\ndestination:/topic/t\n\n" + "x".repeat(LARGE) + "\0");
    for (int i = 0; i < 6; i++) {
      Client socket = routers.dial(router);
      socket.write("GET / HTTP/1.1\r\nHost: localhost\r\n" + OperationTest.UPGRADE + "\r\n");
      assertThat(socket.socket.getInputStream().read()).isEqualTo('H');
      socket.socket.getOutputStream().write(webSocketFrame("CONNECT\naccept-version:1.2\n\n\0"));
      Routers.await(router, "clients", i + 2);
      write(socket, Bytes.concat(frame, frame));
    }

    for (int i = 0; i < 12; i++) {
      assertThat(router.metrics().get("queued_bytes")).isLessThan(4 * LARGE);
      assertThat(reader.stomp.receive().body().length).isEqualTo(LARGE);
    }
    Routers.await(router, "frame_bytes", 0);
  }

  @Test
  void aLargeFrameThatStopsComingGivesUpItsRoomToOthers() throws IOException {
    Broker router =
        routers.start(routers.builder().frameMemory(LARGE).loginTimeout(Duration.ofSeconds(2)));
    Client reader = routers.connect(router).subscribe("");
    String head = "SEND\ndestination:/topic/t\ncontent-length:" + LARGE + "\n\n";
    Client stuck = routers.connect(router);
    stuck.write(head + "x");
    Routers.await(router, "frame_bytes", LARGE);
    write(routers.connect(router), head + "x".repeat(LARGE) + "\0");

    assertThat(reader.stomp.receive().body().length).isEqualTo(LARGE);
    assertThat(stuck.rest()).contains("this large frame has stalled");
  }

  @Test
  void aSlowReaderTwoLinksAwaySlowsOnlyThePublisherOfWhatItReads() throws IOException {
    Broker near = routers.start();
    Broker far =
        routers.start(
            routers
                .builder()
                .queueSize(1 << 16)
                .link(Routers.HOST, Routers.port(routers.start(near))));
    Client slow = routers.connect(far).subscribe("n >= 0");
    Client alarm = routers.connect(far).subscribe("alarm");
    routers.awaitPath(near, far);
    int events = 30_000;
    var flood = routers.connect(near).flood(events);
    Routers.await("a full queue", () -> far.metrics().get("queued_bytes") > 1 << 16);

    routers.connect(near).publish("{\"alarm\":true}");
    assertThat(alarm.stomp.receive().headers()).doesNotContainKey("canopy-from");
    assertThat(flood).isNotDone();
    assertThat(slow.numbers(events)).isEqualTo(IntStream.range(0, events).boxed().toList());
  }

  @Test
  void aPublisherThatWasHeldFromBeyondALinkGoesOnWhenTheLinkEnds() throws IOException {
    Broker near = routers.start();
    Broker far =
        routers.start(routers.builder().queueSize(1 << 16).link(Routers.HOST, Routers.port(near)));
    Client slow = routers.connect(far).subscribe("");
    routers.awaitPath(near, far);
    var flood = routers.connect(near).flood(30_000);
    Routers.await("a full queue", () -> far.metrics().get("queued_bytes") > 1 << 16);
    slow.close();
    far.close();

    assertThat(flood).succeedsWithin(Routers.PATIENCE);
  }

  @Test
  void filtersSeeABodyAsLargeAsAFrameMayBe() throws IOException {
    Broker router = routers.start(routers.builder().maxFrameSize(64 << 20));
    Client reader = routers.connect(router).subscribe("a = 1");
    routers.connect(router).publish("{\"pad\":\"" + "x".repeat(21 << 20) + "\",\"a\":1}");
    routers
        .connect(router)
        .publish(
            "<e><pad>" + "x".repeat(21 << 20) + "</pad><a>1</a></e>", "content-type", "text/xml");

    assertThat(router.metrics()).containsEntry("delivered", 2L).containsEntry("unreadable", 0L);
    reader.close();
  }

  @Test
  void anOverdueLazyMergerIsRedoneWithNoFurtherChange() throws IOException {
    Broker near = routers.start();
    Broker far =
        routers.start(
            routers
                .builder()
                .merging(Merging.perfect().lazily(0.1))
                .link(Routers.HOST, Routers.port(near)));
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      clients.add(routers.connect(far).subscribe("a = " + i));
    }
    routers.awaitPath(near, far); // Only a link that is up has a merger to keep.
    clients.get(0).stomp.request(Client.frame("UNSUBSCRIBE", "id", "1"));
    routers.awaitPath(near, far);
    Client publisher = routers.connect(near);

    long start = near.metrics().get("forwarded");
    for (long sent = 0; near.metrics().get("forwarded") - start == sent; sent++) {
      assertThat(sent).as("unwanted events that crossed").isLessThan(6000);
      publisher.publish("{\"a\":0}");
      LockSupport.parkNanos(10_000_000);
    }
    assertThat(near.metrics().get("forwarded") - start).isPositive();
  }
}
