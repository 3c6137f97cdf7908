package io.canopy.cli.compact;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.canopy.cli.option.MergeOptions.Mode;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Budget;
import io.canopy.routing.Compaction;
import io.canopy.routing.FilterIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Says what a compaction saved, and what it cost. */
record CompactSummary(List<Filter> wanted, Compaction.Result result) {
  /** Returns a line for each way in which the result is other than was asked for. */
  List<String> warnings(Mode mode, Budget budget) {
    List<String> warnings = new ArrayList<>();
    if (result.isWidenedToAll()) {
      String cause =
          budget.equals(Budget.UNLIMITED)
              ? "the tolerated rate allows match-all"
              : "nothing narrower than match-all was found for a budget of " + budget;
      warnings.add(cause + ", so every event is let through");
    } else if (result.widened() && mode != Mode.IMPERFECT) {
      warnings.add(
          "perfect merging cannot meet a budget of %s, so imperfect merging is on and lets unwanted events through"
              .formatted(budget));
    } else if (mode == Mode.NONE && !budget.equals(Budget.UNLIMITED) && !isMinimalCover()) {
      warnings.add(
          "the minimal cover does not meet a budget of %s, so perfect merging is on"
              .formatted(budget));
    }
    for (String attribute : result.widenedDespiteHint()) {
      warnings.add(
          "%s is never-widen, but the budget forced it wider"
              .formatted(Wording.oneLine(attribute)));
    }
    return warnings.stream().map(warning -> "canopy: warning: " + warning).toList();
  }

  private boolean isMinimalCover() {
    Set<Conjunction> given =
        wanted.stream().flatMap(filter -> filter.conjunctions().stream()).collect(toSet());
    return given.containsAll(result.filters());
  }

  /** Returns the filters and characters before and after. */
  String sizes(ToIntFunction<Filter> length) {
    return size(wanted, length) + ", compacted to " + size(result.filters(), length);
  }

  private static String size(List<Filter> filters, ToIntFunction<Filter> length) {
    long characters = filters.stream().mapToLong(length::applyAsInt).sum();
    return Wording.count(filters.size(), "filter")
        + " of "
        + Wording.count(characters, "character");
  }

  /** Returns what must be done, name by name, to get from the deployed filters to the new. */
  static String changes(List<NamedFilter> deployed, List<NamedFilter> named) {
    Map<String, Filter> before =
        deployed.stream().collect(toMap(NamedFilter::name, NamedFilter::filter));
    long kept = named.stream().filter(now -> before.containsKey(now.name())).count();
    long unchanged =
        named.stream().filter(now -> now.filter().equals(before.get(now.name()))).count();
    return String.format(
        Locale.ROOT,
        "against the previous filters: %,d unchanged, %,d replaced, %,d added, %,d removed",
        unchanged,
        kept - unchanged,
        named.size() - kept,
        deployed.size() - kept);
  }

  /** Returns how much of a sample, which is not empty, is wanted and how much gets through. */
  static String traffic(List<Filter> wanted, List<Filter> printed, List<Notification> sample) {
    List<Integer> before = matchCounts(wanted, sample);
    List<Integer> after = matchCounts(printed, sample);
    return "of %s: %s wanted, %s let through, %s matched by more than one filter"
        .formatted(
            Wording.count(sample.size(), "sample event"),
            shareAbove(0, before),
            shareAbove(0, after),
            shareAbove(1, after));
  }

  private static List<Integer> matchCounts(List<Filter> filters, List<Notification> events) {
    FilterIndex<Integer> index = FilterIndex.create();
    filters.forEach(filter -> index.put(index.size(), filter));
    return events.stream().map(event -> index.match(event).size()).toList();
  }

  private static String shareAbove(int matches, List<Integer> counts) {
    long events = counts.stream().filter(count -> count > matches).count();
    return String.format(Locale.ROOT, "%,d (%.1f%%)", events, 100.0 * events / counts.size());
  }
}
