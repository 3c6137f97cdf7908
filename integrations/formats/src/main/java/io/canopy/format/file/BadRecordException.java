package io.canopy.format.file;

import io.canopy.filter.Limits;

/** A record that is no event. The records after it can still be read. */
public final class BadRecordException extends RuntimeException {
  public final Fault fault;

  public BadRecordException(Fault fault) {
    super(fault.reason());
    this.fault = fault;
  }

  public BadRecordException(long line, String reason) {
    this(Fault.onLine(line, reason));
  }

  public static String tooLarge(Limits limits) {
    return "the event is larger than the limit of " + limits.maxEventSize() + " bytes";
  }

  /** Returns the refusal of a JSON or XML record, which may be a wrapper around the events. */
  public static BadRecordException tooLargeInFile(long line, Limits limits) {
    return new BadRecordException(
        line,
        "%s; raise %s or, if it holds the events, name them with %s"
            .formatted(tooLarge(limits), Setting.MAX_EVENT_SIZE, Setting.RECORDS));
  }
}
