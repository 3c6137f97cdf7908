package io.canopy.bench.section;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.Quantiles;
import io.canopy.bench.broker.BrokerContender;
import io.canopy.bench.broker.Load;
import io.canopy.bench.broker.QuoteWorkload;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The STOMP router beside Artemis, and under the load of the TeleScope paper. */
final class BrokerSection {
  private static final int SUBSCRIPTIONS = 10_000;
  private static final int PAPER_SUBSCRIBERS = 128;
  private static final int PAPER_EVENTS = 500_000;
  private static final List<String> PAPER_MEMORY =
      List.of("-Xmx256m", "-XX:MaxDirectMemorySize=64m");
  private static final List<String> AMPLE_MEMORY = List.of("-Xms2g", "-Xmx2g");

  private static final int FIRST_ROUND = 100;
  private static final int WARMUP_ROUNDS = 5;
  private static final int ROUNDS = 5;

  private final Trials trials;
  private final Figure rates;

  private BrokerSection(Trials trials) {
    this.trials = trials;
    this.rates = trials.report().figure("broker", "Over STOMP", "subscriptions", "events a second");
  }

  static void run(Trials trials) {
    BrokerSection section = new BrokerSection(trials);
    int subscriptions = trials.settings().scaled(SUBSCRIPTIONS);
    try {
      section.compare(
          Digits.print(subscriptions) + " selective", QuoteWorkload.selective(subscriptions), 20);
      section.compare("1 unfiltered", QuoteWorkload.unfiltered(), 1);
      section.paper();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void compare(String workload, QuoteWorkload quotes, double required) throws IOException {
    double canopy = rate(BrokerContender.CANOPY, workload, quotes);
    double artemis = rate(BrokerContender.ARTEMIS, workload, quotes);
    trials
        .report()
        .target(
            "Events over STOMP, against Artemis",
            workload,
            canopy / artemis,
            Limit.atLeast(required, "x"),
            "Canopy %s, Artemis %s a second"
                .formatted(Digits.print(canopy), Digits.print(artemis)));
  }

  /** Each round is sized by the one before it to last the time of a trial. */
  private double rate(BrokerContender router, String workload, QuoteWorkload quotes)
      throws IOException {
    double seconds = trials.settings().time().toNanos() / 1e9;
    List<Double> measured = new ArrayList<>();
    try (BrokerContender.Running running = start(router, AMPLE_MEMORY);
        Load load = new Load(router, running.port(), quotes)) {
      for (int events = FIRST_ROUND; measured.size() < WARMUP_ROUNDS + ROUNDS; ) {
        Load.Round round = load.run(events);
        checkState(round.delivered() == round.due(), "%s lost messages: %s", router, round);
        if (round.seconds() > seconds / 2) {
          measured.add(round.rate());
        }
        events = Math.max(FIRST_ROUND, (int) (round.rate() * seconds));
      }
    }
    double median = Quantiles.median().compute(measured.subList(WARMUP_ROUNDS, measured.size()));
    String trial = router.title() + " over STOMP, " + workload;
    trials.report().measurement(trial, "median", median, "events/s");
    trials.tell(trial + ": " + Digits.print(median) + " events a second");
    rates.add(router.title(), workload, median);
    return median;
  }

  private void paper() throws IOException {
    try (BrokerContender.Running running = start(BrokerContender.CANOPY, PAPER_MEMORY);
        Load load =
            new Load(
                BrokerContender.CANOPY, running.port(), QuoteWorkload.xml(PAPER_SUBSCRIBERS))) {
      Load.Round round = load.run(trials.settings().scaled(PAPER_EVENTS));
      String outcome =
          "%s messages in %s s"
              .formatted(Digits.print((double) round.delivered()), Digits.print(round.seconds()));
      String workload =
          PAPER_SUBSCRIBERS + " subscribers, " + Digits.print(round.events()) + " events";
      trials.tell("TeleScope's load: " + outcome);
      trials.report().measurement("TeleScope's load", "rate", round.rate(), "events/s");
      trials
          .report()
          .target(
              "Lost of TeleScope's load, in 256 MB of heap",
              workload,
              (double) (round.due() - round.delivered()),
              Limit.atMost(0, "messages"),
              outcome);
    }
  }

  private BrokerContender.Running start(BrokerContender router, List<String> memory)
      throws IOException {
    Settings settings = trials.settings();
    return settings.forks() == 0
        ? router.startHere()
        : router.fork(Stream.concat(settings.jvmOptions().stream(), memory.stream()).toList());
  }
}
