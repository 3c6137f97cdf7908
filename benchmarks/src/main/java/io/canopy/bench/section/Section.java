package io.canopy.bench.section;

import io.canopy.bench.kafka.Failover;
import io.canopy.bench.kafka.RoutingSpeed;
import io.canopy.bench.paper.Experiments;
import java.util.List;

/** A part of a run that can be chosen alone. */
public enum Section {
  MATCHING,
  AWKWARD,
  SHAPES,
  THREADS,
  TABLE,
  MILLION,
  PAPER,
  SCALING,
  STRUCTURES,
  EMBEDDING,
  MERGING,
  BROKER,
  BUS,
  KAFKA,
  FAILOVER,
  THINNING;

  /** The sections that run when none is chosen. */
  public static final List<Section> QUICK =
      List.of(MATCHING, AWKWARD, SHAPES, THREADS, TABLE, MILLION, PAPER);

  /** Measures this section, and adds what it finds to the report. */
  public void run(Trials trials) {
    switch (this) {
      case MATCHING -> MatchingSection.run(trials);
      case AWKWARD -> IndexSections.awkward(trials);
      case SHAPES -> new ShapesSection(trials).run();
      case THREADS -> IndexSections.threads(trials);
      case SCALING -> IndexSections.scaling(trials);
      case TABLE -> new TableSections(trials).changes();
      case MILLION -> new TableSections(trials).million();
      case STRUCTURES -> new TableSections(trials).structures();
      case EMBEDDING -> new TableSections(trials).embedding();
      case MERGING -> MergingSection.run(trials);
      case BROKER -> BrokerSection.run(trials);
      case BUS -> BusSection.run(trials);
      case KAFKA -> RoutingSpeed.run(trials.settings().scale(), trials.report(), trials::tell);
      case FAILOVER -> Failover.run(trials.settings().scale(), trials.report(), trials::tell);
      case THINNING -> ThinningSection.run(trials);
      case PAPER ->
          Experiments.run(
              trials.report(), trials.settings().time(), trials.settings().scale(), trials::tell);
    }
  }
}
