package io.canopy.nats.node;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import java.util.concurrent.atomic.LongAdder;

/** A node's running totals, which the bus's statistics explain. */
public final class Counts {
  public final LongAdder eventsSent = new LongAdder();
  public final LongAdder controlSent = new LongAdder();
  public final LongAdder eventsReceived = new LongAdder();
  public final LongAdder resynchronisations = new LongAdder();
  public final LongAdder malformed = new LongAdder();
  public final LongAdder dropped = new LongAdder();

  /** Counts a message that cannot be read. Only the first is worth a warning. */
  void dropMalformed(IllegalArgumentException fault) {
    malformed.increment();
    System.getLogger("io.canopy.nats")
        .log(malformed.sum() == 1 ? WARNING : DEBUG, "Dropped a message: " + fault.getMessage());
  }
}
