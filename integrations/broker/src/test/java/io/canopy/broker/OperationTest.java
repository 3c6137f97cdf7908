package io.canopy.broker;

import static io.canopy.broker.Routers.HOST;
import static io.canopy.broker.Routers.port;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.broker.stomp.Names;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperationTest {
  static final String UPGRADE =
      """
      Connection: Upgrade\r
      Upgrade: websocket\r
      Sec-WebSocket-Version: 13\r
      Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
      """;

  @RegisterExtension final Routers routers = new Routers();

  private Broker.Builder guarded() {
    return routers.builder().login("ann", "secret").login("bob", "other");
  }

  private Client request(Broker router, String path, String headers) throws IOException {
    Client client = routers.dial(router);
    client.write("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n");
    return client;
  }

  @Test
  void byDefaultItListensOnLoopbackAndATakenPortIsNamed() throws IOException {
    Broker router = routers.start();

    assertThat(router.address().getAddress().isLoopbackAddress()).isTrue();
    assertThat(routers.notices).isEmpty();
    assertThatThrownBy(() -> routers.start(routers.builder().port(port(router))))
        .isInstanceOf(IOException.class)
        .hasMessageStartingWith("cannot listen on 127.0.0.1:" + port(router));
  }

  @Test
  void aClientNeedsItsOwnPasscode() throws IOException {
    Broker router = routers.start(guarded());
    routers.connect(router, "login", "ann", "passcode", "secret");

    assertThatThrownBy(() -> routers.connect(router)).hasMessageContaining("needs a login");
    for (String login : new String[] {"bob", "nobody"}) {
      assertThatThrownBy(() -> routers.connect(router, "login", login, "passcode", "secret"))
          .hasMessage("wrong login or passcode");
    }
  }

  @Test
  void aLinkNeedsALoginToo() throws IOException {
    Broker router = routers.start(guarded());
    Broker stranger = routers.start(router);
    routers.awaitNotice("it says: this router needs a login");
    routers.start(guarded().linkLogin("bob").link(HOST, port(router)));

    Routers.await(router, "links", 1);
    assertThat(stranger.metrics()).containsEntry("links", 0L);
    assertThatIllegalArgumentException().isThrownBy(() -> guarded().linkLogin("cyd").start());
  }

  @Test
  void onlyAnAdminMayChangeTheRouterWideFilter() throws IOException {
    Broker router = routers.start(guarded().admin("ann"));
    Client ann = routers.connect(router, "login", "ann", "passcode", "secret");
    Client bob = routers.connect(router, "login", "bob", "passcode", "other");
    ann.publish("a = 1", "destination", Names.FILTER_TOPIC);

    assertThatThrownBy(() -> bob.publish("FALSE", "destination", Names.FILTER_TOPIC))
        .hasMessageContaining("only an admin login may");
  }

  @Test
  void healthIsOpenAndMetricsNeedALogin() throws IOException {
    Broker router = routers.start(guarded());
    routers.connect(router, "login", "ann", "passcode", "secret").publish("{}");
    String ann = "Authorization: Basic YW5uOnNlY3JldA==\r\n";

    assertThat(request(router, "/health", "").rest()).startsWith("HTTP/1.1 200").endsWith("ok\n");
    assertThat(request(router, "/other", "").rest()).startsWith("HTTP/1.1 404");
    assertThat(request(router, "/metrics", "").rest()).startsWith("HTTP/1.1 401");
    assertThat(request(router, "/metrics", ann.replace("YW5u", "Ym9i")).rest()).contains(" 401 ");
    assertThat(request(router, "/metrics?a=1", ann).rest())
        .contains(
            "version=0.0.4", "# TYPE canopy_received_total counter\ncanopy_received_total 1\n")
        .contains("# TYPE canopy_clients gauge\ncanopy_clients 1\n");
  }

  @Test
  void aPageMayOpenAWebSocketOnlyFromAnAllowedOrigin() throws IOException {
    Broker router = routers.start(routers.builder().allowOrigin("https://Example.com/"));

    for (String origin : new String[] {"", "Origin: https://example.com\r\n"}) {
      assertThat(request(router, "/", UPGRADE + origin).socket.getInputStream().readNBytes(12))
          .asString()
          .isEqualTo("HTTP/1.1 101");
    }
    for (String origin : new String[] {"https://example.com.example.org", "http://localhost"}) {
      assertThat(request(router, "/", UPGRADE + "Origin: " + origin + "\r\n").rest())
          .startsWith("HTTP/1.1 403")
          .contains(origin);
      routers.awaitNotice("--allow-origin '" + origin + "' would admit it");
    }
  }

  @Test
  void anOversizedWebSocketFrameGetsAnError() throws IOException {
    Client client = request(routers.start(routers.builder().maxFrameSize(200)), "/", UPGRADE);
    assertThat(client.socket.getInputStream().read()).isEqualTo('H');
    client.socket.getOutputStream().write(new byte[] {(byte) 0x81, (byte) 0xFE, 1, 0, 0, 0, 0, 0});

    assertThat(client.rest()).contains("ERROR\n", "Max frame length of 200");
  }

  @Test
  void stoppingDeliversWhatWasTakenAndThenSaysSo() throws IOException {
    Broker router = routers.start();
    Client client = routers.connect(router).subscribe("");
    try (Client publisher = routers.connect(router)) {
      publisher.flood(2000).join();
    }
    var stopped = CompletableFuture.runAsync(router::close);

    assertThat(client.numbers(2000)).endsWith(1999);
    assertThatThrownBy(client.stomp::receive).hasMessage("the router is stopping");
    client.close();
    assertThat(stopped).succeedsWithin(Routers.PATIENCE);
  }
}
