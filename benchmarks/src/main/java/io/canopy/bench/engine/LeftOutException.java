package io.canopy.bench.engine;

import com.google.common.base.Ascii;
import io.canopy.bench.workload.Subscription;

/** Says why something cannot be measured on a workload. The report repeats the message. */
public final class LeftOutException extends RuntimeException {
  /** A real filter may list hundreds of values, and the message goes into a table. */
  private static final int LONGEST_QUOTE = 120;

  /** Takes a reason that reads on from the name of what is left out. */
  public LeftOutException(String reason) {
    super(reason);
  }

  LeftOutException(Subscription inexpressible, Exception cause) {
    super(
        "cannot express `" + Ascii.truncate(inexpressible.selector(), LONGEST_QUOTE, "...") + "`");
    // A peer's exception may not survive serialisation, which is how this one leaves a fork.
    addSuppressed(new IllegalArgumentException(cause.toString()));
  }
}
