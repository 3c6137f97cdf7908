package io.canopy.format;

import io.canopy.format.file.Fault;

/** Text that is not an event, is past a limit, or breaks the schema. Other events can be read. */
public final class EventException extends IllegalArgumentException {
  private final Problem problem;

  private EventException(Problem problem) {
    super(problem.toString());
    this.problem = problem;
  }

  EventException(Fault fault) {
    this(Problem.of(fault));
  }

  EventException(long line, String reason) {
    this(Problem.onLine(line, reason));
  }

  /** Returns the place and the cause. */
  public Problem problem() {
    return problem;
  }
}
