package io.canopy.bench.bus;

import static java.util.stream.Collectors.toMap;

import io.canopy.bench.bus.BadgeReplay.Sent;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Limit;
import io.canopy.bench.report.Report;
import io.canopy.filter.Filter;
import io.canopy.nats.NatsBus.Mapping;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The three experiments of the ECO paper. As there, messages are counted for each entity (a camera,
 * a private eye) apart, with the entity on one to four nodes, and averaged over the entities.
 */
public final class BadgeExperiments {
  private static final int MOST_SUBSCRIBERS = 4;

  // The paper's overhead for each subscriber, which it calculates.
  private static final int UNICAST_OVERHEAD = 24;
  private static final int MULTICAST_OVERHEAD = 2;

  /** How many percentage points below the paper's a saving may be. */
  private static final double MARGIN = 0.5;

  /** The selector of each entity, with the number of sightings that it wants. */
  private record Scenario(String name, Map<String, Integer> entities) {}

  private static final List<Scenario> SCENARIOS =
      List.of(
          new Scenario("God", Map.of("station >= 0", BadgeTrace.SIGHTINGS)),
          new Scenario(
              "CCTV",
              BadgeTrace.NETWORKS.entrySet().stream()
                  .collect(
                      toMap(each -> "network = '" + each.getKey() + "'", Map.Entry::getValue))),
          new Scenario(
              "Private Eye",
              IntStream.range(0, BadgeTrace.FOLLOWED.size())
                  .boxed()
                  .collect(
                      toMap(
                          i -> "badge = '" + BadgeTrace.badge(i) + "'",
                          BadgeTrace.FOLLOWED::get))));

  private final Report report;
  private final BadgeReplay replay;
  private final Map<Scenario, Figure> figures = new HashMap<>();

  private BadgeExperiments(Report report, BadgeReplay replay) {
    this.report = report;
    this.replay = replay;
  }

  /** Runs them all, and sets the counts beside the paper's. */
  public static void run(LoopbackServer server, Report report, Consumer<String> progress)
      throws IOException, InterruptedException {
    try (BadgeReplay replay = new BadgeReplay(server)) {
      BadgeExperiments experiments = new BadgeExperiments(report, replay);
      for (Mapping mapping : Mapping.values()) {
        for (int subscribers = 1; subscribers <= MOST_SUBSCRIBERS; subscribers++) {
          progress.accept("badges, " + label(mapping) + " to " + subscribers);
          Sent unfiltered = replay.run(Filter.all(), BadgeTrace.SIGHTINGS, subscribers, mapping);
          for (Scenario scenario : SCENARIOS) {
            experiments.run(scenario, mapping, subscribers, unfiltered.events());
          }
        }
      }
    }
  }

  private void run(Scenario scenario, Mapping mapping, int subscribers, double unfiltered)
      throws IOException, InterruptedException {
    double events = 0;
    double control = 0;
    double wanted = 0;
    for (Map.Entry<String, Integer> entity : scenario.entities.entrySet()) {
      Sent sent =
          replay.run(Filter.parse(entity.getKey()), entity.getValue(), subscribers, mapping);
      events += sent.events();
      control += sent.control();
      wanted += entity.getValue();
    }
    int entities = scenario.entities.size();
    Sent ours = new Sent(events / entities, control / entities);
    boolean unicast = mapping == Mapping.UNICAST;
    int copies = unicast ? subscribers : 1;
    Sent papers =
        new Sent(
            copies * wanted / entities,
            subscribers * (unicast ? UNICAST_OVERHEAD : MULTICAST_OVERHEAD));
    double papersSaving = saving(papers, copies * BadgeTrace.SIGHTINGS);

    String trial = "%s, %s to %d".formatted(scenario.name, label(mapping), subscribers);
    report.measurement(trial, "unfiltered events", unfiltered, "messages");
    report.measurement(trial, "events", ours.events(), "messages");
    report.measurement(trial, "control", ours.control(), "messages");
    report.conclusion(
        "Filters at the source save " + Digits.print(papersSaving) + "% of the messages",
        "%s, synthetic trace: %s events and %s control, of %s"
            .formatted(
                trial,
                Digits.print(ours.events()),
                Digits.print(ours.control()),
                Digits.print(unfiltered)),
        saving(ours, unfiltered),
        Limit.atLeast(papersSaving - MARGIN, "%"));
    Figure figure = figures.computeIfAbsent(scenario, this::newFigure);
    figure.add(label(mapping) + ", unfiltered", subscribers, unfiltered);
    figure.add(label(mapping) + ", filtered", subscribers, ours.total());
    figure.add(label(mapping) + ", the paper's", subscribers, papers.total());
  }

  private Figure newFigure(Scenario scenario) {
    return report.figure(
        "bus-" + scenario.name.toLowerCase(Locale.ROOT).replace(' ', '-'),
        scenario.name + ", on a synthetic badge trace",
        "subscribers",
        "messages");
  }

  private static double saving(Sent sent, double unfiltered) {
    return 100 * (1 - sent.total() / unfiltered);
  }

  static String label(Mapping mapping) {
    return mapping.name().toLowerCase(Locale.ROOT);
  }
}
