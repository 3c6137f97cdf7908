package io.canopy.broker.server;

import io.canopy.filter.Filter;
import io.canopy.format.EventFiles;
import io.canopy.routing.Merging;
import io.canopy.routing.thin.ThinningGroup;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a router runs. The builder of {@code Broker} explains each setting. */
public record BrokerSettings(
    InetSocketAddress address,
    List<InetSocketAddress> links,
    List<Source> sources,
    Merging merging,
    ThinningGroup.Builder thinning,
    Filter filter,
    Access access,
    Bounds bounds,
    boolean readsTextAsJson,
    EventFiles.XmlLists xmlLists,
    Consumer<String> notices,
    @Nullable Consumer<? super OutOfMemoryError> onOutOfMemory) {

  /** An upstream's stream of XML, whose events go to one destination. */
  public record Source(InetSocketAddress address, String destination, @Nullable String records) {}

  /** What one client may cost the others. */
  public record Bounds(
      int maxFrameSize,
      int maxSubscriptions,
      int maxConnections,
      long subscriptionMemory,
      long frameMemory,
      long queueSize,
      long totalQueueSize,
      Duration stallTimeout,
      boolean disconnectsStalled,
      Duration loginTimeout) {}
}
