package io.canopy.cli.compact;

import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.format.Target;
import io.canopy.format.Translation;
import io.canopy.routing.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import picocli.CommandLine.Option;

/** The upstream that filters are written for, and what writing for it has cost. */
final class TargetOptions {
  private static final int MOST_SHOWN = 20;

  @Option(
      names = "--to",
      paramLabel = "TARGET",
      description = "Writes for selector (default), jms, pattern (EventBridge), sns or postgresql.")
  private Target target = Target.SELECTOR;

  /** Each change, with the name of the first filter that it was made in. */
  private final Map<String, String> widenings = new LinkedHashMap<>();

  private boolean comparesNumbers;

  /** Returns a filter's length, or one too large for any budget if it breaks another limit. */
  int length(Filter filter) {
    return target.length(filter);
  }

  int writtenLength(Filter filter) {
    int length = target.length(filter);
    return length < Integer.MAX_VALUE ? length : target.write(filter).text().length();
  }

  /** Returns a budget with the length that the target takes, if it has a limit. */
  Budget withOwnLength(Budget budget) {
    OptionalInt own = target.maxLength();
    return own.isEmpty() ? budget : budget.withMaxLength(own.getAsInt()).measuredBy(this::length);
  }

  List<NamedFilter> widen(List<NamedFilter> filters) {
    List<NamedFilter> widened = new ArrayList<>();
    for (NamedFilter named : filters) {
      target.widenings(named.filter()).forEach(one -> widenings.putIfAbsent(one, named.name()));
      widened.add(new NamedFilter(named.name(), target.widen(named.filter())));
    }
    return widened;
  }

  /** Prints filters, and returns what the printed lines mean. */
  List<NamedFilter> print(List<NamedFilter> filters, Terminal terminal) throws IOException {
    List<NamedFilter> printed = new ArrayList<>();
    for (NamedFilter named : filters) {
      Translation written = target.write(named.filter());
      terminal.print(target.line(named.name(), written));
      written.widenings().forEach(one -> widenings.putIfAbsent(one, named.name()));
      printed.add(new NamedFilter(named.name(), written.filter()));
      comparesNumbers |=
          (target == Target.PATTERN || target == Target.SNS)
              && written.text().contains("{\"numeric\":");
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
    if (comparesNumbers) {
      warnings.add(
          "the service may miss an event whose number is past its range or precision; see docs/notations.md");
    }
    return warnings.stream().map(text -> "canopy: warning: " + Wording.oneLine(text)).toList();
  }
}
