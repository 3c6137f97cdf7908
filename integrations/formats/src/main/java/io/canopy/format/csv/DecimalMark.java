package io.canopy.format.csv;

/** How a table writes numbers. The constants are those of the API's {@code EventFiles.Decimal}. */
public enum DecimalMark {
  POINT,
  COMMA,
  VERBATIM
}
