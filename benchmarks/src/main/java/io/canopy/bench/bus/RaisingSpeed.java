package io.canopy.bench.bus;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.math.Quantiles;
import io.canopy.bench.bus.BadgeTrace.Sighting;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Report;
import io.canopy.filter.Filter;
import io.canopy.format.JsonEvents;
import io.canopy.nats.NatsBus;
import io.canopy.nats.NatsBus.Mapping;
import io.canopy.routing.EventBus.Subscription;
import io.nats.client.Connection;
import io.nats.client.Nats;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/**
 * Events raised a second, with 1% wanted by each of four receivers: on the bus, and by publishing
 * everything on plain NATS for the receivers to filter. A round ends when all four have all that
 * they want. The peer's JSON is written beforehand, and its receivers read only the one field.
 */
public final class RaisingSpeed {
  private static final Limit TARGET = Limit.atLeast(10, "x");
  private static final int RECEIVERS = 4;
  private static final int ROUND = 100_000;
  private static final int ONE_IN = 100;

  /** The fewest whose median ignores one disturbed round. */
  private static final int FEWEST_ROUNDS = 3;

  /** Wants the last event of a round, so that no work is left when that arrives. */
  private static final Filter WANTED = Filter.parse("station = " + (ONE_IN - 1));

  private final LoopbackServer server;
  private final Duration time;
  private final Semaphore arrived = new Semaphore(0);
  private final List<Sighting> events =
      IntStream.range(0, ROUND)
          .mapToObj(i -> new Sighting("ORL-Net#1", i % ONE_IN, BadgeTrace.badge(i % 162), i))
          .toList();

  private RaisingSpeed(LoopbackServer server, Duration time) {
    this.server = server;
    this.time = time;
  }

  /** Measures both mappings and the peer, each for a time, and judges the ratios. */
  public static void run(LoopbackServer server, Duration time, Report report)
      throws IOException, InterruptedException, TimeoutException {
    RaisingSpeed speed = new RaisingSpeed(server, time);
    double plain = speed.onPlainNats();
    report.measurement("raising on plain NATS", "median", plain, "events/s");
    for (Mapping mapping : Mapping.values()) {
      String label = BadgeExperiments.label(mapping);
      double bus = speed.onTheBus(mapping);
      report.measurement("raising by " + label, "median", bus, "events/s");
      report.target(
          "Raise with 1% wanted, against filtering at 4 receivers",
          label,
          bus / plain,
          TARGET,
          "bus %s, plain NATS %s events/s".formatted(Digits.print(bus), Digits.print(plain)));
    }
  }

  private double onTheBus(Mapping mapping) throws IOException, InterruptedException {
    List<NatsBus> receivers = new ArrayList<>();
    try (NatsBus raiser = server.connect(mapping)) {
      for (int i = 0; i < RECEIVERS; i++) {
        receivers.add(server.connect(mapping));
        Subscription made =
            receivers.get(i).subscribe(Sighting.class, WANTED, s -> arrived.release());
        checkState(made.awaitInForce(LoopbackServer.PATIENCE), "no answer");
      }
      return rate(() -> events.forEach(raiser::raise));
    } finally {
      receivers.forEach(NatsBus::close);
    }
  }

  private double onPlainNats() throws IOException, InterruptedException, TimeoutException {
    List<byte[]> texts = events.stream().map(RaisingSpeed::json).toList();
    JsonEvents lean = JsonEvents.selecting(WANTED.attributes());
    List<Connection> connections = new ArrayList<>();
    try {
      for (int i = 0; i <= RECEIVERS; i++) {
        connections.add(Nats.connect(server.url()));
      }
      for (Connection receiver : connections.subList(1, connections.size())) {
        receiver
            .createDispatcher(
                message -> {
                  if (WANTED.matches(lean.read(message.getData()))) {
                    arrived.release();
                  }
                })
            .subscribe("sightings");
        receiver.flush(LoopbackServer.PATIENCE);
      }
      return rate(() -> texts.forEach(text -> connections.get(0).publish("sightings", text)));
    } finally {
      for (Connection connection : connections) {
        connection.close();
      }
    }
  }

  private static byte[] json(Sighting event) {
    return "{\"network\":\"%s\",\"station\":%s,\"badge\":\"%s\",\"micros\":%s}"
        .formatted(event.network(), event.station(), event.badge(), event.micros())
        .getBytes(UTF_8);
  }

  /** Returns the events a second of the median round, after warming up for twice the time. */
  private double rate(Runnable round) throws InterruptedException {
    rates(round, time.multipliedBy(2));
    return Quantiles.median().compute(rates(round, time));
  }

  private List<Double> rates(Runnable round, Duration duration) throws InterruptedException {
    List<Double> rates = new ArrayList<>();
    long begin = System.nanoTime();
    while (rates.size() < FEWEST_ROUNDS || System.nanoTime() - begin < duration.toNanos()) {
      long start = System.nanoTime();
      round.run();
      checkState(
          arrived.tryAcquire(
              RECEIVERS * ROUND / ONE_IN, LoopbackServer.PATIENCE.toSeconds(), SECONDS),
          "events were lost");
      rates.add(ROUND * 1e9 / (System.nanoTime() - start));
    }
    return rates;
  }
}
