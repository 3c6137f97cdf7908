package io.canopy.filter;

import com.google.common.base.Ascii;

/** Text that is not a filter. The message says where and why, and shows the place with a caret. */
public final class FilterException extends IllegalArgumentException {
  /** How many characters of a long line are shown on each side of the place. */
  private static final int CONTEXT = 60;

  private final String reason;
  private final int offset;
  private final int line;
  private final int column;
  private final String excerpt;

  /** Makes the exception for a mistake that starts at an index into a text, in any notation. */
  public FilterException(String text, int offset, String reason) {
    int start = text.lastIndexOf('\n', offset - 1) + 1;
    int newline = text.indexOf('\n', offset);
    int end = newline < 0 ? text.length() : newline;
    this.reason = reason;
    this.offset = offset;
    this.line = 1 + (int) text.substring(0, start).chars().filter(unit -> unit == '\n').count();
    this.column = 1 + text.codePointCount(start, offset);
    String before =
        offset - start > CONTEXT
            ? "..." + text.substring(offset - CONTEXT, offset)
            : text.substring(start, offset);
    String after = Ascii.truncate(text.substring(offset, end), CONTEXT, "...");
    this.excerpt =
        (before + after).replaceAll("\\p{Cc}", " ").stripTrailing()
            + "\n"
            + " ".repeat(before.codePointCount(0, before.length()))
            + "^";
  }

  /** Returns the cause and, where it is plain, the repair. */
  public String reason() {
    return reason;
  }

  int offset() {
    return offset;
  }

  /** Returns the line of the mistake, from 1. */
  public int line() {
    return line;
  }

  /** Returns the column of the mistake, in code points from 1. */
  public int column() {
    return column;
  }

  /** Returns two lines: the text around the mistake, and a caret under it. */
  public String excerpt() {
    return excerpt;
  }

  @Override
  public String getMessage() {
    return "line " + line + ", column " + column + ": " + reason + "\n" + excerpt;
  }
}
