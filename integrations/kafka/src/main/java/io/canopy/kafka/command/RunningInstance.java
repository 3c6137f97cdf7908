package io.canopy.kafka.command;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** Runs Streams until the process is told to end, and says how it fares. */
final class RunningInstance {
  private static final int SECONDS_BETWEEN_CALLS = 10;
  private static final Duration CLOSING = Duration.ofSeconds(30);
  private static final List<String> COUNTS =
      List.of("events", "matches", "rejects", "in-force", "cancelled", "refused");

  private final KafkaStreams streams;
  private final StreamsConfig config;
  private final PrintWriter terminal;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable Throwable failure;

  RunningInstance(StreamsBuilder builder, Properties properties, PrintWriter terminal) {
    this.config = new StreamsConfig(properties);
    this.streams = new KafkaStreams(builder.build(properties), config);
    this.terminal = terminal;
  }

  /** Throws an {@link IllegalStateException} if Streams fails. */
  void run() {
    streams.setUncaughtExceptionHandler(
        cause -> {
          failure = cause;
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.setStateListener(
        (state, before) -> {
          switch (state) {
            case RUNNING -> terminal.println("canopy: routing");
            case REBALANCING -> terminal.println("canopy: sharing out the work");
            case NOT_RUNNING, ERROR -> ended.countDown();
            default -> {}
          }
        });
    streams.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    watchTheCluster();
    if (failure != null) {
      throw new IllegalStateException("routing has stopped: " + causes(failure), failure);
    }
  }

  /** Streams waits for a lost cluster without a word. */
  private void watchTheCluster() {
    Admin admin = Admin.create(config.getAdminConfigs("canopy-watch"));
    boolean answered = true;
    while (!Uninterruptibles.awaitUninterruptibly(ended, SECONDS_BETWEEN_CALLS, TimeUnit.SECONDS)) {
      boolean answers = answers(admin);
      if (answers != answered) {
        terminal.println(
            answers
                ? "canopy: Kafka answers again"
                : "canopy: Kafka does not answer; waiting for it");
      }
      answered = answers;
    }
    admin.close(Duration.ZERO);
  }

  private static boolean answers(Admin admin) {
    try {
      Uninterruptibles.getUninterruptibly(
          admin
              .describeCluster(new DescribeClusterOptions().timeoutMs(1000 * SECONDS_BETWEEN_CALLS))
              .nodes());
      return true;
    } catch (ExecutionException silence) {
      return false;
    }
  }

  private void stop() {
    if (failure == null) {
      String counts = COUNTS.stream().map(name -> name + " " + total(name)).collect(joining(", "));
      // By leaving, it hands its work over at once.
      boolean closed =
          streams.close(
              CloseOptions.timeout(CLOSING)
                  .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
      terminal.println(
          (closed ? "canopy: closed; " : "canopy: could not close in time; ") + counts);
      Runtime.getRuntime().halt(closed ? ExitCode.OK : ExitCode.SOFTWARE);
    }
  }

  private long total(String name) {
    return streams.metrics().values().stream()
        .filter(metric -> metric.metricName().group().equals("stream-canopy-metrics"))
        .filter(metric -> metric.metricName().name().equals(name + "-total"))
        .mapToLong(metric -> ((Number) metric.metricValue()).longValue())
        .sum();
  }

  /** Kafka wraps a cause in failures that say only what it was doing. */
  static String causes(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .map(
            each ->
                Objects.toString(each.getMessage(), each.toString()).lines().findFirst().orElse(""))
        .distinct()
        .collect(joining(": "));
  }
}
