package io.canopy.routing.bus;

import static java.util.Objects.requireNonNull;

import io.canopy.routing.EventBus;
import io.canopy.routing.EventBus.Failure;
import io.canopy.routing.bus.dispatch.Exchange;
import io.canopy.routing.bus.dispatch.Transport;
import io.canopy.routing.thin.ThinningGroup;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.util.function.Consumer;

/** Makes an {@link EventBus} for one process, which needs no server and starts no thread. */
public final class LocalBus {
  private LocalBus() {}

  /** Returns a bus with the usual settings. */
  public static EventBus create() {
    return builder().build();
  }

  /** Returns a builder with the usual settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** The settings of a bus, for one thread. One builder can make many buses. */
  public static final class Builder {
    private Consumer<? super Failure> onFailure = Exchange::log;
    private ThinningGroup.Builder thinning = ThinnedStream.usualBatches();

    private Builder() {}

    /** Sets who is told of a failure, on the handler's thread. By default it is logged. */
    public Builder onFailure(Consumer<? super Failure> listener) {
      this.onFailure = requireNonNull(listener);
      return this;
    }

    /**
     * Sets the batches of thinning, by default 100 events or 100 ms. A batch also ends once it
     * holds about a mebibyte. With no thread of its own, the bus sees that a batch is late only at
     * the next raise of its type: {@link EventBus#flush} a stream that pauses.
     */
    public Builder thinning(ThinningGroup.Builder groups) {
      this.thinning = requireNonNull(groups);
      return this;
    }

    /** Returns a bus with no subscriptions. */
    public EventBus build() {
      return new Exchange(Transport.NONE, onFailure, thinning);
    }
  }
}
