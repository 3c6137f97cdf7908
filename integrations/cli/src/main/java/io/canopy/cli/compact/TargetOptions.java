package io.canopy.cli.compact;

import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.format.RuleSetWriter;
import io.canopy.format.Target;
import io.canopy.format.Translation;
import io.canopy.routing.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The upstream that filters are written for, and what writing for it has cost. */
final class TargetOptions {
  private static final int MOST_SHOWN = 20;

  @Option(
      names = "--to",
      paramLabel = "TARGET",
      description = "Writes for selector (default), jms, pattern (EventBridge), sns or postgresql.")
  private Target target = Target.SELECTOR;

  @Option(
      names = "--under",
      paramLabel = "NAME",
      description =
          "Writes patterns for events that lie under a key, such as EventBridge's detail.")
  private @Nullable String under;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  /** Each change, with the name of the first filter that it was made in. */
  private final Map<String, String> widenings = new LinkedHashMap<>();

  private final List<Translation> written = new ArrayList<>();
  private boolean fromPatterns;

  /** Says whether all the filters were read from patterns. */
  void fromPatterns(boolean fromPatterns) {
    this.fromPatterns = fromPatterns;
  }

  /** Returns what writes the filters, or refuses the options as wrong usage. */
  RuleSetWriter writer() {
    RuleSetWriter plain =
        fromPatterns ? RuleSetWriter.to(target).ofPatterns() : RuleSetWriter.to(target);
    try {
      return under == null ? plain : plain.under(under);
    } catch (IllegalArgumentException wrong) {
      throw new ParameterException(command.commandLine(), "--under: " + wrong.getMessage(), wrong);
    }
  }

  /** Returns a filter's length, or one too large for any budget if it breaks another limit. */
  int length(Filter filter) {
    return writer().length(filter);
  }

  int writtenLength(Filter filter) {
    int length = length(filter);
    return length < Integer.MAX_VALUE ? length : writer().write(filter).text().length();
  }

  /** Returns a budget with the length that the target takes, if it has a limit. */
  Budget withOwnLength(Budget budget) {
    OptionalInt own = target.maxLength();
    return own.isEmpty() ? budget : budget.withMaxLength(own.getAsInt()).measuredBy(this::length);
  }

  List<NamedFilter> widen(List<NamedFilter> filters) {
    RuleSetWriter writer = writer();
    List<NamedFilter> widened = new ArrayList<>();
    for (NamedFilter named : filters) {
      writer.widenings(named.filter()).forEach(one -> widenings.putIfAbsent(one, named.name()));
      widened.add(new NamedFilter(named.name(), writer.widen(named.filter())));
    }
    return widened;
  }

  /** Prints filters, and returns what the printed lines mean. */
  List<NamedFilter> print(List<NamedFilter> filters, Terminal terminal) throws IOException {
    List<NamedFilter> printed = new ArrayList<>();
    for (NamedFilter named : filters) {
      Translation translation = writer().write(named.filter());
      terminal.print(target.line(named.name(), translation));
      translation.widenings().forEach(one -> widenings.putIfAbsent(one, named.name()));
      printed.add(new NamedFilter(named.name(), translation.filter()));
      written.add(translation);
    }
    return printed;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    widenings.entrySet().stream()
        .limit(MOST_SHOWN)
        .forEach(change -> warnings.add(change.getValue() + ": " + change.getKey()));
    if (widenings.size() > MOST_SHOWN) {
      int more = widenings.size() - MOST_SHOWN;
      warnings.add(Wording.count(more, "more condition") + " widened or dropped");
    }
    warnings.addAll(writer().warnings(written));
    return warnings.stream().map(text -> "canopy: warning: " + Wording.oneLine(text)).toList();
  }
}
