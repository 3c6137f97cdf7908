package io.canopy.bench.workload;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds workloads by name. */
public final class Workloads {
  /** The label of a user's files. */
  public static final String OWN = "own";

  /** The workloads for which the targets beside the peers are set. */
  public static final List<String> REFERENCE =
      List.of("alerts", "geo", "targeting", "logs", "cloud");

  /** Those, and the ones whose targets are set beside a yardstick. */
  public static final List<String> FOR_MATCHING =
      Stream.concat(REFERENCE.stream(), Stream.of("tenants", "topics", "dense")).toList();

  /** The workloads that are hard on an index, which must still not lose to a scan. */
  public static final List<String> AWKWARD =
      List.of("sorted", "chain", "hot", "negations", "wide", "lists", "broad");

  /** The workloads for which the targets of merging are set. */
  public static final List<String> FOR_MERGING =
      List.of("alerts", "geo", "logs", "cloud", "targeting", "tenants");

  /** Enough that a cycle through them does not stay in the processor's nearer caches. */
  private static final int EVENTS = 8192;

  private static final long WORLD_SEED = 1;
  private static final long FILTER_SEED = 2;
  private static final long EVENT_SEED = 3;
  private static final ObjectMapper JSON = new ObjectMapper();

  private Workloads() {}

  /** Returns the name of the workload in a filter file and a file with one JSON event a line. */
  public static String nameOf(Path filters, Path events) {
    return filters + File.pathSeparator + events;
  }

  /** Tells whether a workload is in files. */
  public static boolean isOwn(String name) {
    return name.contains(File.pathSeparator);
  }

  /** Returns a name that is short enough for a table. */
  public static String label(String name) {
    return isOwn(name) ? OWN : name;
  }

  /** Returns how many filters a workload has when so many are asked for. */
  public static int available(String name, int filters) {
    return isOwn(name) ? named(name, filters, 1).subscriptions().size() : filters;
  }

  /** Returns a workload with so many filters or, from a file, at most so many. */
  public static Workload named(String name, int filters) {
    return named(name, filters, EVENTS);
  }

  /** Returns a workload with so many filters and events or, from files, at most so many. */
  public static Workload named(String name, int filters, int events) {
    if (isOwn(name)) {
      List<String> paths = Splitter.on(File.pathSeparator).limit(2).splitToList(name);
      return OwnFiles.read(Path.of(paths.get(0)), filters, Path.of(paths.get(1)), events);
    }
    return FilterShape.ofWorkload(name)
        .map(shape -> shape.generate(filters, events))
        .orElseGet(() -> drawn(name, filters, events));
  }

  /** Returns the filters of a drawn workload one by one, for more than fit in memory. */
  public static Stream<Subscription> subscriptions(String name, int filters) {
    Distribution distribution = distribution(name, new Random(WORLD_SEED), filters);
    Random forFilters = new Random(FILTER_SEED);
    return IntStream.range(0, filters)
        .mapToObj(i -> Criterion.allOf("f" + i, distribution.filter(forFilters)));
  }

  private static Workload drawn(String name, int filters, int events) {
    Distribution distribution = distribution(name, new Random(WORLD_SEED), filters);
    Random forEvents = new Random(EVENT_SEED);
    return new Workload(
        subscriptions(name, filters).toList(),
        Stream.generate(() -> json(distribution.event(forEvents))).limit(events).toList());
  }

  private static Distribution distribution(String name, Random world, int filters) {
    return switch (name) {
      case "alerts" -> new Alerts(world);
      case "geo" -> new Geo(world);
      case "targeting" -> new Targeting(world);
      case "logs" -> new Logs(world);
      case "cloud" -> new Cloud();
      case "tenants" -> new Tenants();
      case "topics" -> new Telemetry();
      case "dense" -> new Dense();
      case "sorted" -> new Awkward.SortedRanges(filters);
      case "chain" -> new Awkward.Chain(filters);
      case "hot" -> new Awkward.HotValue();
      case "negations" -> new Awkward.Negations();
      case "wide" -> new Awkward.ManyAttributes();
      case "lists" -> new Awkward.LongLists();
      case "broad" -> new Awkward.BroadFilters();
      default ->
          throw new IllegalArgumentException(
              "there is no workload '%s'; there are %s, %s and %s"
                  .formatted(name, FOR_MATCHING, AWKWARD, FilterShape.workloads()));
    };
  }

  private static String json(Map<String, Object> event) {
    try {
      return JSON.writeValueAsString(event);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
