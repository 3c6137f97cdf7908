package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KafkaRoutingTest {
  private TopologyTestDriver driver;
  private TestInputTopic<String, String> subscriptions;
  private TestInputTopic<String, String> events;
  private TestOutputTopic<String, String> matches;
  private TestOutputTopic<String, String> receipts;
  private TestOutputTopic<String, String> rejects;

  public record Quote(long price) {}

  private static KafkaRouting.Builder routing() {
    return KafkaRouting.builder()
        .subscriptions("s")
        .events("e")
        .matches("m")
        .receipts("r")
        .rejects("x");
  }

  private void start(KafkaRouting.Builder routing) {
    StreamsBuilder builder = new StreamsBuilder();
    routing.build().addToTest(builder, "test");
    Properties properties = new Properties();
    properties.put("application.id", "test");
    driver = new TopologyTestDriver(builder.build(), properties);
    subscriptions = driver.createInputTopic("s", new StringSerializer(), new StringSerializer());
    events = driver.createInputTopic("e", new StringSerializer(), new StringSerializer());
    matches = output("m");
    receipts = output("r");
    rejects = output("x");
  }

  private TestOutputTopic<String, String> output(String topic) {
    return driver.createOutputTopic(topic, new StringDeserializer(), new StringDeserializer());
  }

  private static TestRecord<String, String> record(String key, String value, String... headers) {
    Headers all = new RecordHeaders();
    for (int i = 0; i < headers.length; i += 2) {
      all.add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    return new TestRecord<>(key, value, all);
  }

  private List<String> whoWants(String event, String... headers) {
    events.pipeInput(record("k", event, headers));
    return matches.readKeyValuesToList().stream().map(match -> match.key).toList();
  }

  @AfterEach
  void close() {
    if (driver != null) {
      driver.close();
    }
  }

  @Test
  void aSubscriptionIsReplacedKeptAndCancelled() {
    start(routing());
    subscriptions.pipeInput("a", "x = 1");
    subscriptions.pipeInput("a", "x = 2");
    subscriptions.pipeInput("a", "x =");
    assertThat(whoWants("{\"x\": 1}")).isEmpty();
    assertThat(whoWants("{\"x\": 2}")).containsExactly("a");
    subscriptions.pipeInput("a", (String) null);
    assertThat(whoWants("{\"x\": 2}")).isEmpty();

    assertThat(receipts.readValuesToList())
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .isEqualTo(
                        "{\"state\":\"in-force\",\"reason\":\"\",\"partition\":0,\"offset\":0}"),
            second -> assertThat(second).contains("in-force"),
            third -> assertThat(third).contains("refused", "column 4"),
            fourth -> assertThat(fourth).contains("cancelled"));
  }

  @Test
  void aMatchIsTheEventWithItsHeadersAndTheBodyWins() {
    start(routing());
    subscriptions.pipeInput("both", "level > 4 AND x = 1");
    subscriptions.pipeInput(record("pattern", "{\"x\": [9]}", "selector-dialect", "Pattern"));
    events.pipeInput(record("k", "{\"x\": 1}", "level", "5", "x", "9"));

    assertThat(matches.readRecordsToList())
        .singleElement()
        .satisfies(
            match -> {
              assertThat(match.key()).isEqualTo("both");
              assertThat(match.value()).isEqualTo("{\"x\": 1}");
              assertThat(match.headers())
                  .extracting(header -> header.key())
                  .containsExactly("level", "x");
            });
    assertThat(whoWants(null, "x", "9")).containsExactly("pattern");
    assertThat(whoWants("<e x='9'/>", "Content-Type", "text/xml")).containsExactly("pattern");
    assertThat(whoWants("%PDF", "content-type", "application/pdf", "x", "8", "x", "9"))
        .containsExactly("pattern");
  }

  @Test
  void whatCannotBeASubscriptionIsRefusedWithItsReason() {
    start(routing());
    subscriptions.pipeInput(null, "x = 1");
    subscriptions.pipeInput("n".repeat(2000), "x = 1");
    subscriptions.pipeInput("long", " ".repeat(1 << 20));
    subscriptions.pipeInput("json", "{\"x\": [1]}");
    subscriptions.pipeInput(record("sql", "x = 1", "selector-dialect", "sql"));

    assertThat(receipts.readValuesToList())
        .zipSatisfy(
            List.of(
                "no key",
                "limit of 1024",
                "selector is longer",
                "selector-dialect:pattern",
                "'sql' is not"),
            (receipt, reason) -> assertThat(receipt).contains("refused", reason));
    assertThat(whoWants("{\"x\": 1}")).isEmpty();
  }

  @Test
  void anUnreadableEventIsRejectedCountedAndStopsNothing() {
    start(routing());
    subscriptions.pipeInput("all", "");
    for (String bad : List.of("{\"x\": ", "[1]", "{\"x\": \"" + "y".repeat(1 << 20) + "\"}")) {
      assertThat(whoWants(bad)).isEmpty();
    }
    assertThat(whoWants("{}")).containsExactly("all");

    assertThat(rejects.readRecordsToList())
        .extracting(
            reject ->
                reject.value()
                    + new String(reject.headers().lastHeader("canopy-reason").value(), UTF_8))
        .zipSatisfy(
            List.of("{\"x\": line 1", "[1]line 1", "the event is larger"),
            (reject, start) -> assertThat(reject).startsWith(start));
    assertThat(driver.metrics().values())
        .filteredOn(metric -> metric.metricName().name().equals("rejects-total"))
        .extracting(metric -> metric.metricValue())
        .containsExactly(3.0);
  }

  @Test
  void eventsMayBeTheUsersOwnObjects() {
    start(
        routing()
            .events("e", (topic, bytes) -> new Quote(Long.parseLong(new String(bytes, UTF_8)))));
    subscriptions.pipeInput("dear", "price > 100");

    assertThat(whoWants("101")).containsExactly("dear");
    assertThat(whoWants("many")).isEmpty();
    assertThat(rejects.readValuesToList()).containsExactly("many");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    assertThatThrownBy(() -> routing().matches("e").build()).hasMessageContaining("two ends");
    assertThatThrownBy(() -> routing().spread(0).build()).hasMessageContaining("shard by");
    assertThatThrownBy(() -> KafkaRouting.builder().build()).hasMessageContaining("subscriptions");
  }
}
