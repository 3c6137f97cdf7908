package io.canopy.filter;

/**
 * Something in a selector that is legal, and almost surely not what was meant. The filter means
 * what it says all the same. Immutable.
 *
 * @see Filter#parse(String, Schema, Limits, java.util.function.Consumer)
 */
public final class FilterWarning {
  /** Works out the place as for a mistake, and is never thrown. */
  private final FilterException place;

  FilterWarning(String text, int offset, String reason) {
    place = new FilterException(text, offset, reason);
  }

  /** Returns what the text means, and how to write what was more likely meant. */
  public String reason() {
    return place.reason();
  }

  int offset() {
    return place.offset();
  }

  /** Returns its line, from 1. */
  public int line() {
    return place.line();
  }

  /** Returns its column, in code points from 1. */
  public int column() {
    return place.column();
  }

  /** Returns two lines: the text around it, and a caret under it. */
  public String excerpt() {
    return place.excerpt();
  }

  /** Returns the place and the reason, on one line. */
  @Override
  public String toString() {
    return "line " + line() + ", column " + column() + ": " + reason();
  }
}
