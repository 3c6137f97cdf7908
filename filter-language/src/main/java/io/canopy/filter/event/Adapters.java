package io.canopy.filter.event;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A service that teaches {@link JavaValues} the classes of other libraries. */
public interface Adapters {
  /**
   * Returns what makes an object of a class into {@link Members}, a list or a plain value, or null
   * for a class that it does not know.
   */
  @Nullable UnaryOperator<Object> forClass(Class<?> type);
}
