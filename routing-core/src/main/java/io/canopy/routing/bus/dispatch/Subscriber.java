package io.canopy.routing.bus.dispatch;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.routing.EventBus;
import io.canopy.routing.thin.Specification;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A subscription of an {@link Exchange}. */
public final class Subscriber implements EventBus.Subscription, ThinnedRecipient {
  private final Exchange bus;
  private final long id;
  private final String type;
  private final Filter constraint;
  private final @Nullable Specification thinning;
  private final Consumer<BusEvent> handler;
  private volatile boolean cancelled;

  Subscriber(
      Exchange bus,
      long id,
      String type,
      Filter constraint,
      @Nullable Specification thinning,
      Consumer<BusEvent> handler) {
    this.bus = bus;
    this.id = id;
    this.type = type;
    this.constraint = requireNonNull(constraint, "constraint");
    this.thinning = thinning;
    this.handler = handler;
  }

  /** Returns its number on its bus. Later subscriptions have higher ones. */
  public long id() {
    return id;
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Filter constraint() {
    return constraint;
  }

  public @Nullable Specification thinning() {
    return thinning;
  }

  @Override
  public boolean awaitInForce(Duration timeout) throws InterruptedException {
    return !cancelled && bus.transport.awaitInForce(requireNonNull(timeout)) && !cancelled;
  }

  @Override
  public void unsubscribe() {
    cancelled = true;
    bus.remove(this);
  }

  /** Calls the handler, and lets nothing that it throws go further than the bus's listener. */
  void handle(BusEvent event) {
    try {
      if (!cancelled) {
        handler.accept(event);
      }
    } catch (Throwable cause) {
      bus.report(new EventBus.Failure(this, event.notification(), cause));
    }
  }

  @Override
  public String toString() {
    return type + ": " + (thinning == null ? constraint : thinning);
  }
}
