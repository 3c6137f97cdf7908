package io.canopy.broker;

import static io.canopy.broker.Client.event;
import static io.canopy.broker.Client.frame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.broker.stomp.Frame;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest {
  private static final String CONNECT = "CONNECT\naccept-version:1.2\nhost:a:1\n\n\0";

  @RegisterExtension final Routers routers = new Routers();

  @Test
  void aWholeSessionIsAnsweredInOrderThoughTheClientHasStoppedSending() throws IOException {
    Client client = routers.dial(routers.start());
    client.write(
        "STOMP\r\naccept-version:1.0,1.1,1.2\r\n\r\n\0\r\n\n"
            + "SUBSCRIBE\nid:a\\cb\ndestination:/topic/t\nreceipt:1\n\n\0"
            + "SEND\ndestination:/topic/t\nk: a\\r\\n\\\\ \nk:second\nreceipt:2\n\nhello\0"
            + "UNSUBSCRIBE\nid:a\\cb\nreceipt:3\n\n\0"
            + "SEND\ndestination:/topic/t\n\nunheard\0"
            + "DISCONNECT\nreceipt:4\n\n\0");
    client.socket.shutdownOutput();

    assertThat(client.rest().replaceAll("message-id:\\w{16}-", "message-id:"))
        .isEqualTo(
            "CONNECTED\nversion:1.2\nserver:canopy\nheart-beat:0,0\n\n\0"
                + "RECEIPT\nreceipt-id:1\n\n\0"
                + "MESSAGE\nsubscription:a\\cb\nmessage-id:1\ndestination:/topic/t\n"
                + "k: a\\r\\n\\\\ \ncontent-length:5\n\nhello\0"
                + "RECEIPT\nreceipt-id:2\n\n\0"
                + "RECEIPT\nreceipt-id:3\n\n\0"
                + "RECEIPT\nreceipt-id:4\n\n\0");
  }

  @Test
  void aClientOfTheOlderVersionIsSentNoEscapeThatItLacks() throws IOException {
    Broker router = routers.start();
    Client old = routers.dial(router);
    old.write("CONNECT\naccept-version:1.1\n\n\0SUBSCRIBE\nid:1\ndestination:/topic/t\n\n\0");
    Routers.await("subscribed", () -> router.metrics().get("subscriptions") == 1);
    routers.connect(router).subscribe("FALSE").publish("{}", "k", "a\rb:c");
    old.write("SEND\ndestination:/topic/t\nk:\\r\n\n\0");

    assertThat(old.rest()).contains("version:1.1", "\nk:a\rb\\cc\n", "undefined escape");
  }

  @Test
  void aLargeBinaryBodyIsPassedOnUntouched() throws IOException {
    byte[] body = new byte[1 << 20];
    new Random(1).nextBytes(body);
    Client client = routers.connect(routers.start()).subscribe("");
    client.stomp.send(frame("SEND", "destination", Client.TOPIC).withBody(body));

    assertThat(client.stomp.receive().body()).isEqualTo(body);
  }

  @Test
  void aPublisherCannotSetTheRoutersOwnHeaders() throws IOException {
    Client client = routers.connect(routers.start()).subscribe("");
    client.stomp.send(event("{}", "subscription", "x", "message-id", "x", "canopy-dropped", "x"));

    assertThat(client.stomp.receive().headers()).containsKey("message-id").doesNotContainValue("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BEGIN~transaction:1~~                                      | transactions are not
          SEND~destination:/topic/t~transaction:1~~                  | transactions are not
          ACK~id:1~~                                                 | at most once
          SUBSCRIBE~id:1~destination:/topic/t~ack:client~~           | at most once
          SEND~destination:/queue/q~~                                | /topic/NAME
          SEND~destination:/topic/canopy.status~~                    | is reserved
          SEND~~                                                     | the header 'destination'
          SUBSCRIBE~destination:/topic/t~~                           | the header 'id'
          SUBSCRIBE~id:1~destination:/topic/a.#~~                    | wildcard
          UNSUBSCRIBE~id:7~~                                         | the id '7'
          CONNECT~accept-version:1.2~~                               | already connected
          FETCH~~                                                    | 'FETCH' is no client's
          SUBSCRIBE~id:1~destination:/topic/t~selector:price >~~     | bad selector: line 1, column 8
          SUBSCRIBE~id:1~destination:/topic/t~selector:{"a":[1]}~~   | selector-dialect:pattern
          SUBSCRIBE~id:1~destination:/topic/t~selector-dialect:sql~~ | 'sql' is not selector
          SUBSCRIBE~id:1~destination:/topic/t~Selector:a = 1~~       | as 'selector'
          SUBSCRIBE~id:1~destination:/topic/t~selector a = 1~~       | name:value
          SUBSCRIBE~id:1~destination:/topic/t~selector:a = '\\t'~~   | undefined escape
          SUBSCRIBE~id:1~destination:/topic/t~~selector:a = 1        | takes no body
          SEND~destination:/topic/t~content-length:2~~abc            | no NUL follows
          SEND~destination:/topic/t~content-length:-1~~              | no number of bytes
          SEND~destination:/topic/t~content-length:99999999999~~     | larger than the limit
          SEND~destination:/topic/t                                  | before the blank line
          """)
  void aBadFrameGetsAnErrorThatNamesTheCauseAndHarmsNobodyElse(String frame, String cause)
      throws IOException {
    Broker router = routers.start();
    Client other = routers.connect(router).subscribe("");
    Client client = routers.dial(router);
    client.write(CONNECT + frame.replaceFirst("~", "~receipt:r~").replace('~', '\n') + "\0");
    client.write("SEND\ndestination:/topic/t\n\nafter the error\0");

    assertThat(client.rest()).contains("\0ERROR\nmessage:", "receipt-id:r\n", cause);
    assertThat(other.queued()).isEmpty();
    Routers.await(router, "subscriptions", 1);
  }

  @Test
  void aFrameBeforeTheLoginOrAnUnknownVersionIsRefused() throws IOException {
    Broker router = routers.start();
    Client hasty = routers.dial(router);
    hasty.write("SEND\ndestination:/topic/t\n\n\0");
    Client future = routers.dial(router);
    future.write("CONNECT\naccept-version:2.0\n\n\0");

    assertThat(hasty.rest()).startsWith("ERROR").contains("log in with CONNECT");
    assertThat(future.rest()).startsWith("ERROR").contains("\nversion:1.0,1.1,1.2\n");
  }

  @Test
  void theErrorForAnOversizedFrameArrivesThoughTheClientGoesOnSending() throws IOException {
    Client client = routers.connect(routers.start(routers.builder().maxFrameSize(1000)));
    client.publish("x".repeat(800));
    client.write("SEND\ndestination:/topic/t\n\n" + "x".repeat(1 << 20));

    assertThat(client.rest()).contains("larger than the limit of 1000 bytes");
  }

  @Test
  void aSubscriptionTooManyIsRefusedButAChangeIsNot() throws IOException {
    Broker router = routers.start(routers.builder().maxSubscriptions(2));
    Client client = routers.connect(router).subscribe("").subscribe("", "id", "2").subscribe("a");

    assertThatThrownBy(() -> client.subscribe("", "id", "3"))
        .hasMessageContaining("too many subscriptions: the limit is 2");
    Routers.await(router, "subscriptions", 0);
  }

  @Test
  void aConnectionThatNeverLogsInIsToldSo() throws IOException {
    Broker router = routers.start(routers.builder().loginTimeout(Duration.ofMillis(50)));

    assertThat(routers.dial(router).rest()).startsWith("ERROR").contains("no CONNECT frame came");
  }

  @Test
  void heartBeatsAreSentAndTheirAbsenceEndsTheConnection() throws IOException {
    Client client = routers.dial(routers.start());
    client.write("CONNECT\naccept-version:1.2\nheart-beat:1,120\n\n\0");

    assertThat(client.rest()).contains("heart-beat:120,100\n\n\0\n", "ERROR", "no heart-beat");
  }

  @Test
  void aClientMayOfferTheLongestHeartBeatThatAnIntHolds() throws IOException {
    Broker router = routers.start();
    Client client = routers.connect(router, "heart-beat", "2147483647,2147483647").subscribe("");
    routers.connect(router).publish("{}");

    assertThat(client.queued()).containsExactly("{}");
  }

  @Test
  void theWarningsOnASelectorAreInItsReceiptAndInTheLog() throws IOException {
    List<String> notices = new CopyOnWriteArrayList<>();
    Client client = routers.connect(routers.start(routers.builder().onNotice(notices::add)));
    client.stomp.send(
        frame(
            "SUBSCRIBE",
            "id",
            "1",
            "destination",
            "/topic/t",
            "receipt",
            "r",
            "selector",
            "kind = \"refund\""));
    String warning =
        "line 1, column 8: \"refund\" is the name of an attribute; for a string, write 'refund'";

    assertThat(client.stomp.receive().headers()).containsEntry("canopy-warning", warning);
    assertThat(notices).anyMatch(line -> line.endsWith(warning));
  }

  @Test
  void theReceiptOfASubscriptionComesBeforeItsFirstMessage() throws IOException {
    Broker router = routers.start();
    var flood = routers.connect(router).flood(5000);
    for (int i = 0; i < 20; i++) {
      try (Client client = routers.connect(router)) {
        client.stomp.send(frame("SUBSCRIBE", "id", "1", "destination", "/topic/t", "receipt", "r"));
        Frame first = client.stomp.receive();
        assertThat(first.command()).isEqualTo("RECEIPT");
      }
    }
    assertThat(flood).succeedsWithin(Routers.PATIENCE);
  }
}
