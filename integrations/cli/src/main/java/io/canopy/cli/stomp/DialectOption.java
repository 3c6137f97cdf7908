package io.canopy.cli.stomp;

import com.google.common.base.Ascii;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.format.Dialect;
import picocli.CommandLine.Option;

/** How a filter for a router is written. The router has the limits, so there are none to set. */
final class DialectOption {
  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description = "Reads a filter that is no JSON pattern as a selector (default) or telescope.")
  private Dialect dialect = Dialect.SELECTOR;

  private Dialect of(String text) {
    return text.stripLeading().startsWith("{") ? Dialect.PATTERN : dialect;
  }

  /** Returns the {@code selector-dialect} header for a filter. */
  String header(String text) {
    return Ascii.toLowerCase(of(text).name());
  }

  Filter parse(String label, String text) throws BadInputException {
    try {
      return of(text).parse(text);
    } catch (FilterException mistake) {
      throw new BadInputException(label + ", " + mistake.getMessage());
    }
  }
}
