package io.canopy.bench.engine;

import io.canopy.bench.workload.Workload;

/** The engines that are compared. */
public enum Contender {
  CANOPY("Canopy"),
  RULER("Event Ruler"),
  ARTEMIS("Artemis"),
  SCAN("Naive scan"),
  BITMAPS("Plain bitmaps");

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  /** Returns its name in tables and plots. */
  public String title() {
    return title;
  }

  /** Tells whether it is another project's. */
  public boolean isPeer() {
    return this == RULER || this == ARTEMIS;
  }

  /** Returns an engine with no filters. */
  public Engine create() {
    return switch (this) {
      case CANOPY -> new CanopyEngine();
      case RULER -> new RulerEngine();
      case ARTEMIS -> new ArtemisEngine();
      case SCAN -> new ScanEngine();
      case BITMAPS -> new BitmapEngine();
    };
  }

  /** Returns an engine that holds the filters of a workload. */
  public Engine load(Workload workload) {
    Engine engine = create();
    workload.subscriptions().forEach(engine::add);
    return engine;
  }
}
