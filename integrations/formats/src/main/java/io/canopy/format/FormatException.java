package io.canopy.format;

import io.canopy.format.file.Fault;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** A file that is so far from its format that no more of it can be used. */
public final class FormatException extends IOException {
  private final List<Problem> problems;

  FormatException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  FormatException(Fault fault) {
    this(List.of(Problem.of(fault)));
  }

  FormatException(long line, String reason) {
    this(List.of(Problem.onLine(line, reason)));
  }

  /** Returns the places and the causes, at least one. */
  public List<Problem> problems() {
    return problems;
  }
}
