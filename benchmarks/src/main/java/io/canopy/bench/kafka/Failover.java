package io.canopy.bench.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.canopy.bench.report.Digits;
import io.canopy.bench.report.Report;
import io.canopy.bench.report.Table;
import io.canopy.kafka.command.KafkaCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Three JVMs of {@code canopy kafka} hold ten million filters, and one is killed. An event for each
 * of many tenants is then produced, and the time is taken until all of them are matched.
 */
public final class Failover {
  private static final int FILTERS = 10_000_000;
  private static final int PARTITIONS = 12;
  private static final int PROBES = 500;
  private static final String HEAP = "-Xmx5500m";
  private static final Pattern LIVE_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

  private Failover() {}

  /** Measures, with a factor on the number of filters. */
  public static void run(double scale, Report report, Consumer<String> progress) {
    int filters = (int) (FILTERS * scale);
    List<Process> instances = new ArrayList<>();
    try (KafkaRig rig =
        new KafkaRig(PARTITIONS, "subscriptions", "receipts", "events", "matches")) {
      try {
        for (int i = 0; i < 3; i++) {
          instances.add(start(rig.address()));
        }
        measure(
            rig,
            instances,
            filters,
            report.table("Losing an instance on Kafka", "What", "Measured"),
            progress);
      } finally {
        instances.forEach(each -> each.destroyForcibly().onExit().join());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void measure(
      KafkaRig rig, List<Process> instances, int filters, Table table, Consumer<String> progress)
      throws IOException {
    rig.write(
        "subscriptions",
        IntStream.range(0, PROBES)
            .mapToObj(i -> Map.entry("probe" + i, "tenant = 't" + i + "' AND probe = TRUE")));
    rig.await("receipts", PROBES);
    // Instances that join while the shards are empty get their share at once.
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(15));

    progress.accept("subscribing");
    Stopwatch clock = Stopwatch.createStarted();
    rig.subscribe(filters);
    table.add("Subscribing " + Digits.print(filters) + " filters", seconds(clock));
    List<Long> heaps = new ArrayList<>();
    for (Process instance : instances) {
      heaps.add(liveBytes(instance));
    }
    table.add(
        "Live heaps, in MB",
        heaps.stream().map(bytes -> Digits.print(bytes / 1e6)).collect(joining("; ")));
    table.add(
        "Bytes a filter",
        Digits.print(heaps.stream().mapToDouble(Long::doubleValue).sum() / filters));
    probe(rig);
    table.add("Matching an event for every shard", probe(rig));

    progress.accept("killing the fullest instance");
    instances.get(heaps.indexOf(Collections.max(heaps))).destroyForcibly();
    table.add("The same, from the kill of the fullest instance", probe(rig));
  }

  private static String probe(KafkaRig rig) {
    Stopwatch clock = Stopwatch.createStarted();
    rig.write(
        "events",
        IntStream.range(0, PROBES)
            .mapToObj(i -> Map.entry("t" + i, "{\"tenant\": \"t" + i + "\", \"probe\": true}")));
    rig.await("matches", PROBES);
    return seconds(clock);
  }

  private static String seconds(Stopwatch clock) {
    return Digits.print(clock.elapsed().toMillis() / 1000.0) + " s";
  }

  private static Process start(String server) throws IOException {
    List<String> command =
        Lists.newArrayList(
            tool("java"),
            HEAP,
            "-cp",
            System.getProperty("java.class.path"),
            KafkaCommand.class.getName());
    command.addAll(List.of("--bootstrap-server", server, "--shard-by", "tenant"));
    Stream.of("subscriptions", "receipts", "events", "matches")
        .forEach(topic -> command.addAll(List.of("--" + topic, topic)));
    return new ProcessBuilder(command)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.INHERIT)
        .start();
  }

  private static long liveBytes(Process instance) throws IOException {
    Process histogram =
        new ProcessBuilder(tool("jcmd"), Long.toString(instance.pid()), "GC.class_histogram")
            .start();
    String text = new String(histogram.getInputStream().readAllBytes(), UTF_8);
    return Long.parseLong(LIVE_BYTES.matcher(text).results().findFirst().orElseThrow().group(1));
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
