package io.canopy.filter.schema;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** The bad lines of a schema's text. The message has a line for each. */
public final class SchemaMistakes extends IllegalArgumentException {
  /**
   * One bad line.
   *
   * @param line from 1
   * @param index where in that line the mistake starts
   */
  public record Mistake(int line, int index, String reason) implements Serializable {}

  private final ImmutableList<Mistake> mistakes;

  SchemaMistakes(List<Mistake> mistakes) {
    super(
        mistakes.stream()
            .map(mistake -> "line " + mistake.line + ": " + mistake.reason)
            .collect(Collectors.joining("\n")));
    this.mistakes = ImmutableList.copyOf(mistakes);
  }

  public List<Mistake> all() {
    return mistakes;
  }
}
