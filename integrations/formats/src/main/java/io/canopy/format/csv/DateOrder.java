package io.canopy.format.csv;

/** How a table writes dates. The constants are those of the API's {@code EventFiles.Dates}. */
public enum DateOrder {
  DAY_FIRST,
  MONTH_FIRST;

  @Override
  public String toString() {
    return this == DAY_FIRST ? "day-first" : "month-first";
  }
}
