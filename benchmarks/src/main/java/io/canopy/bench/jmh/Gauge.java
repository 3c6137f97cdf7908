package io.canopy.bench.jmh;

import java.util.Locale;

/** A quantity that is measured once in a trial, beside the benchmark's own score. */
public enum Gauge {
  /** Retained by the structure and its filters. Keys and source text are not counted. */
  HEAP("B/filter"),
  /** The time to parse and add all filters. */
  LOAD("s"),
  /** The time to load a snapshot of them all. */
  RELOAD("s"),

  /** The time that the first change after that takes. */
  CATCH_UP("s"),

  /** The time of a match in a table of subscriptions, over that of a route in a bare table. */
  OVER_BARE("x"),

  /** The mean time to parse and add a filter, from empty to full. */
  ADD("us/filter"),
  /** The mean time to remove a filter from a full engine. */
  REMOVE("us/filter"),
  /** Allocated by the timed part of a batch, without the undoing that the gc profiler counts. */
  ALLOCATED("B/op"),
  /** How many events were checked against another engine. */
  CHECKED("events"),
  /** The mean number of filters that the checked events matched. */
  MATCHES("filters/event"),
  /** The 99.9th percentile of the matches during which no collection ran. */
  TAIL("us"),
  /** The 99.9th percentile of all matches. */
  TAIL_WITH_PAUSES("us");

  private final String unit;

  Gauge(String unit) {
    this.unit = unit;
  }

  /** Returns its name among JMH's secondary results. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  String unit() {
    return unit;
  }
}
