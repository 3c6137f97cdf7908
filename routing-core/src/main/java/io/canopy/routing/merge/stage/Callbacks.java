package io.canopy.routing.merge.stage;

import java.util.function.Supplier;

/** Runs a user's code so that a fault in it cannot stop a change halfway. */
public final class Callbacks {
  private Callbacks() {}

  /**
   * Returns what the code does or, if that throws, logs it and returns something safe. Only a lack
   * of memory, which is no fault of that code, is passed on.
   */
  public static <T> T guarded(String what, Supplier<T> code, T safe) {
    try {
      return code.get();
    } catch (OutOfMemoryError full) {
      throw full;
    } catch (Throwable fault) {
      System.getLogger("io.canopy.routing")
          .log(System.Logger.Level.WARNING, what + " failed", fault);
      return safe;
    }
  }
}
