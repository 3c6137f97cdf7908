package io.canopy.bench.kafka;

import com.google.common.math.Quantiles;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Report;
import io.canopy.bench.report.Table;
import io.canopy.bench.workload.Workloads;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.JsonEvents;
import io.canopy.kafka.KafkaRouting;
import io.canopy.routing.FilterIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;

/**
 * Events a second, from a backlog in their topic until all matches are committed and read. The
 * contenders take turns in this JVM, beside the broker, each with two threads and exactly once.
 */
public final class RoutingSpeed {
  private static final int FILTERS = 1_000_000;
  private static final int LOOPED_FILTERS = 10_000;
  private static final int EVENTS = 200_000;
  private static final int PARTITIONS = 4;

  /** The compiler shares the cores, and takes a minute over Kafka's code. */
  private static final int WARM_UPS = 8;

  private static final int ROUNDS = 7;

  private final KafkaRig rig;
  private final List<Entrant> entrants = new ArrayList<>();

  /**
   * A running topology, with its events under their keys, and the matches that it owes for them.
   */
  private record Entrant(
      String name,
      KafkaStreams streams,
      List<Map.Entry<String, String>> events,
      long matches,
      List<Double> rates) {}

  private RoutingSpeed(KafkaRig rig) {
    this.rig = rig;
  }

  /** Measures, with a factor on the numbers of filters and events. */
  public static void run(double scale, Report report, Consumer<String> progress) {
    int filters = (int) (FILTERS * scale);
    int looped = (int) (LOOPED_FILTERS * scale);
    List<String> events =
        Workloads.named("tenants", 0, Math.max(100, (int) (EVENTS * scale))).events();
    try (KafkaRig rig =
        new KafkaRig(
            PARTITIONS,
            "subscriptions",
            "receipts",
            "canopy",
            "canopy-out",
            "plain",
            "plain-out",
            "single",
            "single-out",
            "loop",
            "loop-out")) {
      RoutingSpeed speed = new RoutingSpeed(rig);
      try {
        speed.enter(events, filters, looped, progress);
        speed.measure(progress);
        speed.report(report, filters, looped);
      } finally {
        speed.entrants.forEach(each -> each.streams().close());
      }
    }
  }

  private void enter(List<String> events, int filters, int looped, Consumer<String> progress) {
    List<Map.Entry<String, String>> keyed = keyed(events, filters);
    KafkaRouting routing =
        KafkaRouting.builder()
            .subscriptions("subscriptions")
            .events("canopy")
            .matches("canopy-out")
            .receipts("receipts")
            .shardBy("tenant")
            .build();
    enter("canopy", keyed, routing::addTo);
    progress.accept("subscribing");
    rig.subscribe(filters);
    enter("plain", keyed, (builder, unused) -> repartitioning(builder, "plain", 2));
    enter("single", keyed, (builder, unused) -> repartitioning(builder, "single", 1));
    enter(
        "loop",
        keyed(events.subList(0, events.size() / 40), looped),
        (builder, unused) -> looping(builder, looped));
  }

  /**
   * An event's key is its number of matches and its tenant, so the plain topology parses nothing.
   */
  private static List<Map.Entry<String, String>> keyed(List<String> events, int filters) {
    FilterIndex<String> index = FilterIndex.create();
    Workloads.subscriptions("tenants", filters)
        .forEach(each -> index.put(each.name(), Filter.parse(each.selector())));
    return events.stream()
        .map(
            text -> {
              Notification event = JsonEvents.all().read(text);
              return Map.entry(
                  index.match(event).size() + " " + event.values("tenant").get(0), text);
            })
        .toList();
  }

  private static int matchesOf(String key) {
    return Integer.parseInt(key, 0, key.indexOf(' '), 10);
  }

  /**
   * Canopy makes two copies: for the tenant's shard, and for the spread one, which matches nothing.
   */
  private static void repartitioning(StreamsBuilder builder, String topic, int copies) {
    builder.stream(topic, Consumed.with(Serdes.String(), Serdes.ByteArray()))
        .flatMap(
            (key, event) ->
                List.of(KeyValue.pair(key, event), KeyValue.pair("0 spread", event))
                    .subList(0, copies))
        .repartition(Repartitioned.with(Serdes.String(), Serdes.ByteArray()).withName("tenants"))
        .flatMap(
            (key, event) -> {
              int first = key.hashCode() & 0x7ffff;
              return IntStream.range(first, first + matchesOf(key))
                  .mapToObj(i -> KeyValue.pair("f" + i, event))
                  .toList();
            })
        .to(topic + "-out", Produced.with(Serdes.String(), Serdes.ByteArray()));
  }

  private static void looping(StreamsBuilder builder, int count) {
    List<Map.Entry<String, Filter>> filters =
        Workloads.subscriptions("tenants", count)
            .map(each -> Map.entry(each.name(), Filter.parse(each.selector())))
            .toList();
    builder.stream("loop", Consumed.with(Serdes.String(), Serdes.ByteArray()))
        .flatMap(
            (key, bytes) -> {
              Notification event = JsonEvents.all().read(bytes);
              return filters.stream()
                  .filter(each -> each.getValue().matches(event))
                  .map(each -> KeyValue.pair(each.getKey(), bytes))
                  .toList();
            })
        .to("loop-out", Produced.with(Serdes.String(), Serdes.ByteArray()));
  }

  private void enter(
      String name,
      List<Map.Entry<String, String>> events,
      BiConsumer<StreamsBuilder, Properties> topology) {
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "application.id",
            name,
            "bootstrap.servers",
            rig.address(),
            "num.stream.threads",
            2,
            "processing.guarantee",
            StreamsConfig.EXACTLY_ONCE_V2));
    StreamsBuilder builder = new StreamsBuilder();
    topology.accept(builder, properties);
    KafkaStreams streams = new KafkaStreams(builder.build(), properties);
    long matches = events.stream().mapToLong(event -> matchesOf(event.getKey())).sum();
    entrants.add(new Entrant(name, streams, events, matches, new ArrayList<>()));
    streams.start();
  }

  private void measure(Consumer<String> progress) {
    entrants.forEach(each -> each.streams().pause());
    for (int round = -WARM_UPS; round < ROUNDS; round++) {
      for (Entrant entrant : entrants) {
        rig.write(entrant.name(), entrant.events().stream());
        long start = System.nanoTime();
        entrant.streams().resume();
        rig.await(entrant.name() + "-out", entrant.matches());
        double rate = entrant.events().size() * 1e9 / (System.nanoTime() - start);
        entrant.streams().pause();
        progress.accept(
            entrant.name()
                + ": "
                + Digits.print(rate)
                + " events a second"
                + (round < 0 ? ", warming up" : ""));
        if (round >= 0) {
          entrant.rates().add(rate);
        }
      }
    }
  }

  private void report(Report report, int filters, int looped) {
    List<String> labels =
        List.of(
            "Canopy, " + Digits.print(filters) + " filters",
            "Repartition and write as many records",
            "The same, with no copy for a spread shard",
            "Loop over " + Digits.print(looped) + " filters");
    List<Double> rates =
        entrants.stream().map(each -> Quantiles.median().compute(each.rates())).toList();
    Table table =
        report.table(
            "Routing on Kafka",
            "Topology",
            "Events a second",
            "Matches an event",
            "Canopy over it");
    for (int i = 0; i < labels.size(); i++) {
      Entrant entrant = entrants.get(i);
      table.add(
          labels.get(i),
          Digits.print(rates.get(i)),
          Digits.print((double) entrant.matches() / entrant.events().size()),
          Digits.print(rates.get(0) / rates.get(i)));
    }
    report.target(
        "Routing on Kafka, against repartitioning alone",
        "tenants",
        rates.get(0) / rates.get(1),
        Limit.atLeast(0.7, "x"),
        "events a second");
  }
}
