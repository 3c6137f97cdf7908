package io.canopy.broker;

import static io.canopy.broker.Client.event;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.JsonEvents;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilteringTest {
  @RegisterExtension final Routers routers = new Routers();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          selector  | a > 1             | application/json | {"a": 2}          | {"a": 1}
          pattern   | {"a": {"b": [2]}} | application/x+json | {"a": {"b": 2}} | {"a": {"b": 1}}
          TeleScope | a = X & b > 1     | text/xml         | <e b="2"><a>X</a></e> | <e b="1"><a>X</a></e>
          selector  | b = 1             | Application/XML; charset="utf-8" | <e><a><b>1</b></a></e> | <e/>
          selector  | o.a = 1 AND o.b = 1 | application/json | {"o": [{"a": 1, "b": 1}, {}]} | {"o": [{"a": 1}, {"b": 1}]}
          selector  | h > 4 AND a = 1   | application/json | {"a": 1}          | {"a": 1, "h": 0}
          selector  | h = '5'           | application/xml  | <e/>              | <e h="0"/>
          selector  | d.e = 5           | application/json | {"d": {"f": 0}}   | {"d": {"e": 0}}
          selector  | a = 1             | application/json; | {"a": 1}         | {"a": 2}
          selector  | a = 1             | application/json | `\uFEFF{"a": 1}`  | `\uFEFF{"a": 2}`
          selector  | h IS NULL         | application/json | {"h": null}       | {}
          selector  | h = 5 AND a IS NULL | application/json | {"a": broken    | {"a": 1}
          """)
  void aFilterReadsTheBodyAndThenTheHeaders(
      String dialect, String filter, String type, String wanted, String unwanted)
      throws IOException {
    Broker router = routers.start();
    Client subscriber = routers.connect(router).subscribe(filter, Names.DIALECT, dialect);
    Client publisher = routers.connect(router);
    for (String body : List.of(unwanted, wanted)) {
      publisher.publish(body, "content-type", type, "h", "5", "d.e", "5");
    }
    publisher.publish(wanted, "content-type", type, "h", "5", "destination", "/topic/other");

    assertThat(subscriber.queued()).containsExactly(wanted);
  }

  @Test
  void withNestedListsOneElementMeetsAllConditions() throws IOException {
    Broker router = routers.start(routers.builder().nestedXmlLists(true));
    Client publisher = routers.connect(router);
    Client client = routers.connect(router).subscribe("f.name = 'wrap' AND f = 'yes'");
    String wanted = "<e><f name='wrap'>yes</f><f name='rush'>no</f></e>";
    publisher.publish(
        "<e><f name='wrap'>no</f><f name='rush'>yes</f></e>", "content-type", "text/xml");
    publisher.publish(wanted, "content-type", "text/xml");

    assertThat(client.queued()).containsExactly(wanted);
  }

  @Test
  void aBodyIsReadInItsCharsetAndOnlyAsItsContentTypeSays() throws IOException {
    Client client = routers.connect(routers.start()).subscribe("a = 'é'");
    byte[] latin = "{\"a\": \"é\"}".getBytes(ISO_8859_1);
    client.stomp.send(event("{\"a\": \"é\"}", "content-type", "text/csv"));
    client.stomp.send(event("").withBody(latin));
    client.stomp.send(
        event("", "content-type", "application/json;charset=iso-8859-1").withBody(latin));

    assertThat(client.stomp.receive().body()).isEqualTo(latin);
    assertThat(client.queued()).isEmpty();
    assertThat(routers.notices).singleElement().asString().contains("only the headers", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"json, type/subtype", "text/xml;charset=nope, known charset"})
  void aContentTypeThatCannotBeReadIsNamed(String type, String cause) throws IOException {
    Client client = routers.connect(routers.start()).subscribe("a = 1");
    client.publish("{}", "content-type", type);

    assertThat(routers.notices).singleElement().asString().contains("'" + type + "'", cause);
  }

  @Test
  void aBodyThatNoFilterReadsIsNotParsed() throws IOException {
    Broker router = routers.start();
    Client subscriber = routers.connect(router).subscribe("");
    routers.connect(router).subscribe("a = 1", "destination", "/topic/other").publish("{broken");

    assertThat(subscriber.queued()).containsExactly("{broken");
    assertThat(router.metrics()).containsEntry("unreadable", 0L);
  }

  @Test
  void aLongSelectorIsKeptWhole() throws IOException {
    String values = IntStream.range(0, 20_000).mapToObj(n -> "'a:" + n + "'").collect(joining(","));
    Client client = routers.connect(routers.start()).subscribe("s IN (" + values + ")");
    client.stomp.send(event("{\"s\": \"b\"}"));
    client.stomp.send(event("{\"s\": \"a:19999\"}"));

    assertThat(client.queued()).containsExactly("{\"s\": \"a:19999\"}");
  }

  @Test
  void subscribingAgainReplacesTheFilterAndTheDestination() throws IOException {
    Broker router = routers.start();
    Client client = routers.connect(router).subscribe("a = 1").subscribe("a = 2");
    Client publisher = routers.connect(router);
    publisher.publish("{\"a\":1}");
    publisher.publish("{\"a\":2}");
    assertThat(client.queued()).containsExactly("{\"a\":2}");

    client.subscribe("", "destination", "/topic/other");
    publisher.publish("{\"a\":2}");
    publisher.publish("{}", "destination", "/topic/other");
    assertThat(client.queued()).containsExactly("{}");
  }

  @Test
  void aFilterThatChangesAcrossALinkLeavesNoGapAndNoDuplicate() throws IOException {
    Broker upstream = routers.start();
    Client client = routers.connect(routers.start(upstream)).subscribe("n >= 0");
    Routers.await(upstream, "link_filters", 1);
    var flood = routers.connect(upstream).flood(4000);
    for (int n = 0; n < 4000; n++) {
      assertThat(Client.number(client.stomp.receive())).isEqualTo(n);
      if (n % 20 == 0) {
        String selector = n % 40 == 0 ? "p LIKE 'x%'" : "n > " + -n;
        client.stomp.send(
            Client.frame("SUBSCRIBE", "id", "1", "destination", "/topic/t", "selector", selector));
      }
    }
    assertThat(flood).succeedsWithin(Routers.PATIENCE);
  }

  @Test
  void theRouterWideFilterChangesWhileItRuns() throws IOException {
    Broker router = routers.start(routers.builder().filter(Filter.parse("a = 1")));
    Client subscriber = routers.connect(router).subscribe("");
    Client publisher = routers.connect(router);
    for (String next : List.of("a = 2", "", "a = 3")) {
      publisher.publish("{\"a\":1}");
      publisher.publish("{\"a\":2}");
      publisher.publish(next, "destination", Names.FILTER_TOPIC, Names.DIALECT, "telescope");
    }
    assertThatThrownBy(() -> publisher.publish("a =", "destination", Names.FILTER_TOPIC))
        .hasMessageContaining("bad selector");
    routers.connect(router).publish("{\"a\":4}");

    assertThat(subscriber.queued())
        .containsExactly("{\"a\":1}", "{\"a\":2}", "{\"a\":1}", "{\"a\":2}");
    assertThat(router.metrics()).containsEntry("filtered", 3L);
  }

  @Test
  void theStatusHasRatesClientsQueuesAndTheFilter() throws IOException {
    Broker router = routers.start(routers.builder().filter(Filter.parse("n >= 0")));
    routers.connect(router).subscribe("");
    Client watcher =
        routers.connect(router).subscribe("rates.delivered > 0", "destination", Names.STATUS_TOPIC);
    routers.connect(router).flood(2000).join();
    Notification status;
    do {
      Frame frame = watcher.stomp.receive();
      status = JsonEvents.all().read(frame.body());
    } while (!Filter.parse("delivered = 2000").matches(status));

    assertThat(
            Filter.parse(
                    "clients = 3 AND subscriptions = 2 AND filter = 'n >= 0'"
                        + " AND queues.messages > 1000 AND queues.bytes > 1000000")
                .matches(status))
        .as(status.toString())
        .isTrue();
  }
}
