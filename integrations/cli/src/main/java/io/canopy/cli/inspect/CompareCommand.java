package io.canopy.cli.inspect;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.canopy.cli.option.FilterArgument;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.JsonLine;
import io.canopy.cli.terminal.Terminal;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterComparison;
import io.canopy.filter.Notification;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Tells how two filters relate, with an example event for each difference.",
    footer = "%nExample:%n  canopy compare \"celsius < 2\" \"celsius < -3\"")
public final class CompareCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "A", description = FilterArgument.DESCRIPTION)
  private String first = "";

  @Parameters(index = "1", paramLabel = "B", description = "Another.")
  private String second = "";

  @Mixin private FilterArgument filters = new FilterArgument();

  private final Terminal terminal;

  public CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    Filter a = filters.parse("A", first);
    Filter b = filters.parse("B", second);
    FilterComparison comparison = FilterComparison.of(a, b);
    terminal.print(verdict(comparison));
    print("only A: ", comparison.onlyFirst());
    print("only B: ", comparison.onlySecond());
    if (comparison.verdict() != FilterComparison.Verdict.EQUAL) {
      print("both:   ", comparison.both());
    }
    terminal.flush();
    return ExitCode.OK;
  }

  private static String verdict(FilterComparison comparison) {
    return switch (comparison.verdict()) {
      case EQUAL -> "equal: A and B match the same events";
      case COVERS -> "covers: A matches every event that B does" + more(comparison.onlyFirst());
      case COVERED -> "covered: B matches every event that A does" + more(comparison.onlySecond());
      case OVERLAPPING -> "overlapping: some events match both, and neither covers the other";
      case DISJOINT -> "disjoint: no event matches both, unless by different elements of a list";
      case UNKNOWN -> "could not tell: neither a proof nor all the examples were found";
    };
  }

  private static String more(Optional<Notification> difference) {
    return difference.isPresent() ? ", and more" : "; could not tell whether it matches more";
  }

  private void print(String label, Optional<Notification> example) throws IOException {
    if (example.isPresent()) {
      terminal.print("  " + label + text(example.get()));
    }
  }

  /** JSON has no untyped text, so a remark follows an event that depends on some. */
  private static String text(Notification event) throws IOException {
    String json = JsonLine.of(event, value -> !(value instanceof CharSequence));
    String untyped =
        event.names().stream()
            .filter(name -> event.values(name).stream().anyMatch(CompareCommand::isUntyped))
            .map(
                name -> '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + '"')
            .collect(Collectors.joining(", "));
    return untyped.isEmpty()
        ? json
        : json + " with " + untyped + " as untyped text, as in CSV or XML";
  }

  private static boolean isUntyped(Object value) {
    return value instanceof CharSequence && !(value instanceof String);
  }
}
