package io.canopy.broker;

import static io.canopy.broker.Client.TOPIC;
import static io.canopy.broker.Client.frame;
import static io.canopy.broker.Routers.HOST;
import static io.canopy.broker.Routers.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.broker.stomp.Frame;
import io.canopy.filter.Filter;
import io.canopy.routing.Changes;
import io.canopy.routing.ChangesDecoder;
import io.canopy.routing.ChangesEncoder;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A router against a neighbour that the test plays, of this release or of release 1.0. */
class LinkUpdatesTest {
  private static final List<String> TOPICS =
      IntStream.range(0, 20).mapToObj(n -> "/topic/" + (20 - n)).toList();

  @RegisterExtension final Routers routers = new Routers();

  private Client linkTo(Broker router, String... headers) throws IOException {
    Client link = routers.dial(router);
    link.stomp.send(
        frame("CONNECT", headers).with("accept-version", "1.2").with("canopy-link", "1/peer/1/"));
    Frame answer = link.stomp.receive();
    assertThat(answer.headers()).containsEntry("canopy-changes", "1");
    confirm(link, answer.require("canopy-link"), router);
    return link;
  }

  private static void confirm(Client link, String edge, Broker router) throws IOException {
    link.stomp.send(new Frame("MAP").withBody("peer 1 " + edge + "\n"));
    await(router, "links", 1);
  }

  private static Frame next(Client link) throws IOException {
    Frame frame = link.stomp.receive();
    return frame.command().equals("MAP") ? next(link) : frame;
  }

  private static Changes adding(String selector) {
    return Changes.of(Set.of(Filter.parse(selector)), Set.of());
  }

  private void assertSpeaksText(Broker router, Client link) throws IOException {
    routers.connect(router).subscribe("a = 1");
    routers.connect(router).subscribe("a = 2");
    assertThat(next(link).text()).isEqualTo("+a = 1\n");
    Frame second = next(link);
    assertThat(second.command()).isEqualTo("UPDATE");
    assertThat(second.text()).isEqualTo("+a IN (1, 2)\n-a = 1\n");

    link.write("UPDATE\ndestination:/topic/t\n\n+b = 1\n\0");
    await(router, "link_filters", 1);
    routers.connect(router).publish("{\"b\":1}");
    assertThat(next(link).text()).isEqualTo("{\"b\":1}");
  }

  @Test
  void aRouterOfReleaseOneThatDialsIsSpokenToInText() throws IOException {
    Broker router = routers.start();
    assertSpeaksText(router, linkTo(router));
  }

  @Test
  void aRouterOfReleaseOneThatIsDialledIsSpokenToInText() throws IOException {
    ServerSocket old = routers.closeAfter(Routers.listen());
    Broker router = routers.start(routers.builder().link(HOST, old.getLocalPort()));
    Client link = routers.adopt(old.accept());
    Frame greeting = link.stomp.receive();
    assertThat(greeting.headers()).containsEntry("canopy-changes", "1");
    String edge = greeting.require("canopy-link") + "peer";
    link.write("CONNECTED\nversion:1.2\nserver:canopy\ncanopy-link:" + edge + "\n\n\0");
    confirm(link, edge, router);

    assertSpeaksText(router, link);
  }

  @Test
  void aRouterOfReleaseOneIsAskedForAWiderFilterThatItCanRead() throws IOException {
    Broker router = routers.start();
    Client link = linkTo(router);
    Client client = routers.connect(router).subscribe("t LIKE TOPIC 'a/+/c'");
    String added = next(link).text();
    client.close();

    assertThat(added).startsWith("+t LIKE 'a/%/c' AND NOT EXISTS (");
    assertThat(next(link).text()).isEqualTo("-" + added.substring(1));
  }

  @Test
  void aRouterOfReleaseOneThinsNothingForASelectorThatItCannotRead() throws IOException {
    Broker router = routers.start();
    Client link = linkTo(router);
    Client client =
        routers.connect(router).subscribe("t LIKE TOPIC 'a/+/c'", "thinning", "DC1(x, 5, 1)");
    Frame request = next(link);
    int number = 0;
    for (String topic : List.of("a/b/b/c", "a/b/c")) {
      link.stomp.send(
          frame("MESSAGE", "destination", "/topic/t", "message-id", "peer-" + ++number, "t", topic)
              .with("canopy-for", request.require("id")));
    }

    assertThat(request.text())
        .startsWith("SS(x, 1, 1, 100, 100) WHERE t LIKE 'a/%/c' AND NOT EXISTS (");
    assertThat(client.stomp.receive().headers()).containsEntry("t", "a/b/c");
  }

  /**
   * The recording has {@code ^@} and a line break for each NUL, and the id of the router it was
   * made with.
   */
  @Test
  void whatARouterOfReleaseOneReallySentIsUnderstood() throws IOException {
    String recorded =
        Files.readString(Path.of("src/test/recorded/link-of-1.0.txt")).replace("^@\n", "\0");
    int greeting = recorded.indexOf('\0') + 1;
    Broker router = routers.start();
    Client client = routers.connect(router).subscribe("n = 1", "destination", "/topic/quotes");
    Client link = routers.dial(router);
    link.write(recorded.substring(0, greeting));
    String edge = link.stomp.receive().require("canopy-link");
    link.write(
        recorded
            .substring(greeting)
            .replace("8864ea20c5ae27b4", edge.substring(edge.lastIndexOf('/') + 1)));

    assertThat(client.stomp.receive().headers()).containsEntry("at", "09:30");
    assertThat(next(link).text()).isEqualTo("+n = 1\n");
    for (String symbol : List.of("CORK", "BOLT")) {
      client.publish("{\"price\":120}", "destination", "/topic/quotes", "symbol", symbol);
    }
    client.publish("{\"celsius\":20,\"room\":\"a\"}", "destination", "/topic/rooms");
    assertThat(next(link).headers())
        .containsEntry("symbol", "BOLT")
        .doesNotContainKey("canopy-from");
    assertThat(next(link).headers())
        .containsEntry("canopy-for", "1")
        .doesNotContainKey("canopy-from");
  }

  @Test
  void aRouterThatReadsOnlyAnotherVersionIsSpokenToInText() throws IOException {
    Broker router = routers.start();
    assertSpeaksText(router, linkTo(router, "canopy-changes", "11"));
  }

  @Test
  void destinationsWithAnEqualFilterShareTheEncoderAndLeaveApart() throws IOException {
    Broker router = routers.start();
    Client link = linkTo(router, "canopy-changes", "2,1");
    ChangesDecoder decoder = new ChangesDecoder();
    List<Client> clients = new ArrayList<>();
    for (String topic : List.of(TOPIC, "/topic/other")) {
      clients.add(routers.connect(router).subscribe("a = 1", "destination", topic));
      assertThat(decoder.decode(next(link).body())).isEqualTo(adding("a = 1"));
    }

    for (Client client : clients) {
      client.close();
      assertThat(decoder.decode(next(link).body()).removed()).isEqualTo(adding("a = 1").added());
    }
    assertThat(decoder.size()).isZero();
  }

  @Test
  void aRouterOfReleaseOneIsAskedForNoWildcardAndNoJmsName() throws IOException {
    Broker router = routers.start();
    Client link = linkTo(router);
    routers.connect(router).subscribe("", "destination", "/topic/a.*");
    routers.connect(router).subscribe("JMSPriority > 6 AND a = 1");

    assertThat(next(link).text()).startsWith("+a = 1 AND NOT EXISTS (");
    routers.awaitNotice("is to release 1.0, from which wildcards get no events");
  }

  private static List<String> destinations(Client link, int count) throws IOException {
    List<String> named = new ArrayList<>();
    while (named.size() < count) {
      named.add(next(link).require("destination"));
    }
    return named;
  }

  @Test
  void aNewLinkIsToldOfTheNewestSubscriptionLast() throws IOException {
    Broker router = routers.start();
    Client client = routers.connect(router);
    for (String topic : TOPICS) {
      client.subscribe("a = 1", "id", topic, "destination", topic);
    }
    client.subscribe("", "id", "thin", "destination", "/topic/thin", "thinning", "DC1(x, 5, 1)");
    client.subscribe("a = 2", "destination", TOPICS.get(0));

    assertThat(destinations(linkTo(router), TOPICS.size() + 1))
        .startsWith(TOPICS.subList(1, TOPICS.size()).toArray(String[]::new))
        .endsWith("/topic/thin", TOPICS.get(0));
  }

  @Test
  void whatALinkAskedForBeforeItWasUpIsPassedOnInOrder() throws IOException {
    Broker router = routers.start();
    Client early = routers.dial(router);
    early.stomp.send(frame("CONNECT", "accept-version", "1.2", "canopy-link", "1/early/1/"));
    String edge = early.stomp.receive().require("canopy-link");
    for (String topic : TOPICS) {
      early.stomp.send(frame("UPDATE", "destination", topic).withBody("+a = 1\n"));
    }
    Client link = linkTo(router);
    early.stomp.send(new Frame("MAP").withBody("early 1 " + edge + "\n"));

    assertThat(destinations(link, TOPICS.size())).isEqualTo(TOPICS);
  }

  @Test
  void changesOutOfOrderEndTheLinkWithTheirCause() throws IOException {
    Broker router = routers.start();
    Client link = linkTo(router, "canopy-changes", "1");
    Frame first =
        frame("CHANGES", "destination", TOPIC)
            .withBody(new ChangesEncoder().encode(adding("a = 1")));
    link.stomp.send(first);
    await(router, "link_filters", 1);
    link.stomp.send(first);

    assertThatThrownBy(() -> next(link))
        .hasMessageContaining("bad changes for '/topic/t': the message is out of order");
    await(router, "link_filters", 0);
  }
}
