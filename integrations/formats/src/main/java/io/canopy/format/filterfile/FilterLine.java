package io.canopy.format.filterfile;

import io.canopy.format.file.Fault;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One line of a filter file, taken apart. */
public sealed interface FilterLine {
  /** Returns the name that the line gives, if any. */
  @Nullable String name();

  /**
   * A line with a filter, which is not yet parsed.
   *
   * @param isPattern whether the line itself says that the text is a JSON pattern
   * @param indexInLine where each index into the text lies in the line
   */
  record Source(@Nullable String name, boolean isPattern, String text, IntUnaryOperator indexInLine)
      implements FilterLine {}

  /** A line that holds no filter. */
  record Malformed(@Nullable String name, Fault fault) implements FilterLine {}
}
