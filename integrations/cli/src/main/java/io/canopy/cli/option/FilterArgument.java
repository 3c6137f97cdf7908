package io.canopy.cli.option;

import io.canopy.cli.terminal.BadInputException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.Dialect;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a filter that is written on the command line is read. */
public final class FilterArgument {
  public static final String DESCRIPTION = "A selector or a JSON pattern, in quotes.";

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description = "Reads what is no JSON pattern as a selector (default) or as telescope.")
  private Dialect dialect = Dialect.SELECTOR;

  @Mixin private LimitOptions limits = new LimitOptions();

  public Limits limits() {
    return limits.limits();
  }

  public Filter parse(String label, String text) throws BadInputException {
    try {
      boolean isPattern = text.stripLeading().startsWith("{");
      return (isPattern ? Dialect.PATTERN : dialect).parse(text, Schema.NONE, limits());
    } catch (FilterException mistake) {
      throw new BadInputException(label + ", " + mistake.getMessage());
    }
  }
}
