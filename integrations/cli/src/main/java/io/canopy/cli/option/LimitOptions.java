package io.canopy.cli.option;

import io.canopy.filter.Limits;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The limits on filters, of which depth holds for events too. */
public final class LimitOptions {
  @Option(
      names = "--max-filter-length",
      paramLabel = "N",
      converter = Positive.class,
      description = "Most characters in a filter (default: ${DEFAULT-VALUE}).")
  private int maxFilterLength = Limits.DEFAULT.maxFilterLength();

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      converter = Positive.class,
      description = "Most levels of nesting (default: ${DEFAULT-VALUE}).")
  private int maxDepth = Limits.DEFAULT.maxDepth();

  public Limits limits() {
    return Limits.DEFAULT.withMaxFilterLength(maxFilterLength).withMaxDepth(maxDepth);
  }

  /** Reads an option that counts from 1. */
  public static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[1-9]\\d{0,9}") || Long.parseLong(text) > Integer.MAX_VALUE) {
        throw new TypeConversionException(
            "'" + text + "' is not a whole number from 1 to " + Integer.MAX_VALUE);
      }
      return Integer.valueOf(text);
    }
  }
}
