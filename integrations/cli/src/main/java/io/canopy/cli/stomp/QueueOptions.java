package io.canopy.cli.stomp;

import com.google.common.primitives.Ints;
import io.canopy.broker.Broker;
import io.canopy.cli.option.LimitOptions;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What one client of a router may cost the others. The router has the defaults. */
final class QueueOptions {
  /** The values of {@code --on-stall}. */
  enum OnStall {
    OVERWRITE,
    DISCONNECT
  }

  @Option(
      names = "--queue-size",
      paramLabel = "SIZE",
      converter = NetworkValues.Size.class,
      description = "Most bytes queued for one connection (default: 8M).")
  private @Nullable Long queueSize;

  @Option(
      names = "--total-queue-size",
      paramLabel = "SIZE",
      converter = NetworkValues.Size.class,
      description = "Most bytes in all queues (default: 64M, or 1/4 of the heap).")
  private @Nullable Long totalQueueSize;

  @Option(
      names = "--subscription-memory",
      paramLabel = "SIZE",
      converter = NetworkValues.Size.class,
      description = "Most bytes for topics and subscriptions (default: 3/8 of the heap).")
  private @Nullable Long subscriptionMemory;

  @Option(
      names = "--frame-memory",
      paramLabel = "SIZE",
      converter = NetworkValues.Size.class,
      description = "Most bytes in large frames that are arriving (default: 1/8 of the heap).")
  private @Nullable Long frameMemory;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most clients at a time (default: one for each 128K of the heap).")
  private @Nullable Integer maxConnections;

  @Option(
      names = "--stall-timeout",
      paramLabel = "SECONDS",
      converter = NetworkValues.Seconds.class,
      description = "A subscriber that takes nothing for so long has stalled (default: 2).")
  private @Nullable Duration stallTimeout;

  @Option(
      names = "--on-stall",
      paramLabel = "ACTION",
      description = "When its queue is full, overwrite the oldest (default) or disconnect.")
  private OnStall onStall = OnStall.OVERWRITE;

  @Option(
      names = "--max-frame-size",
      paramLabel = "SIZE",
      converter = NetworkValues.Size.class,
      description = "Most bytes in a frame (default: 16M).")
  private @Nullable Long maxFrameSize;

  @Option(
      names = "--max-subscriptions",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most subscriptions of one connection (default: 10000).")
  private @Nullable Integer maxSubscriptions;

  @Option(
      names = "--login-timeout",
      paramLabel = "SECONDS",
      converter = NetworkValues.Seconds.class,
      description = "How long a connection has to log in (default: 10).")
  private @Nullable Duration loginTimeout;

  void applyTo(Broker.Builder router) {
    Optional.ofNullable(queueSize).ifPresent(router::queueSize);
    Optional.ofNullable(totalQueueSize).ifPresent(router::totalQueueSize);
    Optional.ofNullable(subscriptionMemory).ifPresent(router::subscriptionMemory);
    Optional.ofNullable(frameMemory).ifPresent(router::frameMemory);
    Optional.ofNullable(maxConnections).ifPresent(router::maxConnections);
    Optional.ofNullable(stallTimeout).ifPresent(router::stallTimeout);
    Optional.ofNullable(maxFrameSize).map(Ints::saturatedCast).ifPresent(router::maxFrameSize);
    Optional.ofNullable(maxSubscriptions).ifPresent(router::maxSubscriptions);
    Optional.ofNullable(loginTimeout).ifPresent(router::loginTimeout);
    router.disconnectStalled(onStall == OnStall.DISCONNECT);
  }
}
