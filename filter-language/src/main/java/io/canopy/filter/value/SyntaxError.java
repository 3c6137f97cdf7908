package io.canopy.filter.value;

/** A mistake at a place in the text of a filter. */
public final class SyntaxError extends RuntimeException {
  private final int offset;
  private final String reason;

  public SyntaxError(int offset, String reason) {
    super(reason, null, false, false);
    this.offset = offset;
    this.reason = reason;
  }

  /** Returns the index of the character where the mistake starts. */
  public int offset() {
    return offset;
  }

  public String reason() {
    return reason;
  }
}
