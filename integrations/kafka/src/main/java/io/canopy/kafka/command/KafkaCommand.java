package io.canopy.kafka.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.kafka.KafkaRouting;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Reads the options of one instance, and runs it. */
@Command(
    name = "canopy kafka",
    description =
        "Matches the events of a topic against the subscriptions of another. Start it again, anywhere, to share the work.",
    footer =
        "%nExample:%n  canopy kafka --bootstrap-server 127.0.0.1:9092 --subscriptions subscriptions --events events \\%n    --matches matches --receipts receipts --shard-by tenant",
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpWidth = 100)
public final class KafkaCommand implements Callable<Integer> {
  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      required = true,
      description = "A broker, or several with commas.")
  private String servers = "";

  @Option(
      names = "--subscriptions",
      paramLabel = "TOPIC",
      required = true,
      description = "Names with their selectors. A tombstone cancels.")
  private String subscriptions = "";

  @Option(names = "--events", paramLabel = "TOPIC", required = true, description = "JSON events.")
  private String events = "";

  @Option(
      names = "--matches",
      paramLabel = "TOPIC",
      required = true,
      description = "Gets each event under the names that want it.")
  private String matches = "";

  @Option(
      names = "--receipts",
      paramLabel = "TOPIC",
      required = true,
      description = "Gets an answer to each subscription.")
  private String receipts = "";

  @Option(
      names = "--rejects",
      paramLabel = "TOPIC",
      description = "Gets the events that cannot be read.")
  private @Nullable String rejects;

  @Option(
      names = "--shard-by",
      paramLabel = "NAME",
      description = "An attribute of which most filters require a value, such as tenant.")
  private @Nullable String attribute;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "Shards for those filters. Default: the partitions that the events first had.")
  private @Nullable Integer shards;

  @Option(
      names = "--spread",
      paramLabel = "N",
      description = "Shards for all other filters, which see every event. Default: 1.")
  private @Nullable Integer spread;

  @Option(
      names = "--application-id",
      paramLabel = "ID",
      description = "The same for all instances. Default: canopy- and the topic of subscriptions.")
  private @Nullable String application;

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "For the few files of Streams. Filters are in memory and in Kafka.")
  private @Nullable String stateFolder;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Kafka's own properties, as for TLS and logins.")
  private @Nullable Path config;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private final PrintWriter terminal;

  private KafkaCommand(PrintWriter terminal) {
    this.terminal = terminal;
  }

  /** Runs an instance until it is stopped, or fails. */
  public static void main(String[] arguments) {
    // Kafka's own warnings are many, and mostly about what it mends by itself.
    Map.of(
            "defaultLogLevel",
            "error",
            "log.io.canopy",
            "warn",
            "showThreadName",
            "false",
            "showShortLogName",
            "true")
        .forEach(
            (name, value) ->
                System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value));
    System.exit(run(new PrintWriter(System.err, true, UTF_8), arguments));
  }

  static int run(PrintWriter terminal, String... arguments) {
    return new CommandLine(new KafkaCommand(terminal))
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (mistake, unused) -> {
              terminal.printf("canopy: %s%nSee canopy kafka --help%n", mistake.getMessage());
              return ExitCode.USAGE;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() {
    KafkaRouting routing;
    try {
      routing = routing();
    } catch (IllegalArgumentException mistake) {
      terminal.println("canopy: " + mistake.getMessage());
      return ExitCode.USAGE;
    }
    try {
      Properties properties = properties();
      StreamsBuilder builder = new StreamsBuilder();
      routing.addTo(builder, properties);
      new RunningInstance(builder, properties, terminal).run();
      return ExitCode.OK;
    } catch (IOException | IllegalArgumentException unreadable) {
      terminal.println(
          "canopy: cannot use the properties"
              + (config == null ? "" : " in " + config)
              + ": "
              + unreadable);
    } catch (IllegalStateException fault) {
      terminal.println("canopy: " + fault.getMessage());
    } catch (KafkaException fault) {
      terminal.println("canopy: " + RunningInstance.causes(fault));
    }
    return ExitCode.SOFTWARE;
  }

  private KafkaRouting routing() {
    KafkaRouting.Builder builder =
        KafkaRouting.builder()
            .subscriptions(subscriptions)
            .events(events)
            .matches(matches)
            .receipts(receipts);
    Optional.ofNullable(rejects).ifPresent(builder::rejects);
    Optional.ofNullable(attribute).ifPresent(builder::shardBy);
    Optional.ofNullable(shards).ifPresent(builder::shards);
    Optional.ofNullable(spread).ifPresent(builder::spread);
    return builder.build();
  }

  /** An option comes before the file, and the file before the defaults. */
  private Properties properties() throws IOException {
    Properties properties = new Properties();
    properties.put(StreamsConfig.APPLICATION_ID_CONFIG, "canopy-" + subscriptions);
    properties.put(
        StreamsConfig.NUM_STREAM_THREADS_CONFIG, Runtime.getRuntime().availableProcessors());
    // With Kafka's defaults, a killed instance is missed after 45 s, and a new one used after 10
    // min.
    properties.put("session.timeout.ms", 10_000);
    properties.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
    if (config != null) {
      try (Reader text = Files.newBufferedReader(config)) {
        properties.load(text);
      }
    }
    properties.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, servers);
    Optional.ofNullable(application)
        .ifPresent(id -> properties.put(StreamsConfig.APPLICATION_ID_CONFIG, id));
    Optional.ofNullable(stateFolder)
        .ifPresent(path -> properties.put(StreamsConfig.STATE_DIR_CONFIG, path));
    return properties;
  }
}
