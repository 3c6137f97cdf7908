package io.canopy.cli.compact;

import io.canopy.filter.Filter;
import io.canopy.format.RuleSetWriter;
import io.canopy.routing.Compaction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A compaction that keeps to the number of rules with wildcards that a bus takes.
 *
 * @param costsPrecision whether keeping to it lets further events through
 */
record WildcardQuota(Compaction.Result result, boolean costsPrecision) {
  /**
   * Compacts the rules with wildcards again, if there are too many.
   *
   * @param again a compaction to at most {@link RuleSetWriter#MOST_WILDCARD_RULES} filters
   */
  static WildcardQuota keep(Compaction.Result first, RuleSetWriter writer, Compaction again) {
    List<Filter> wild = new ArrayList<>();
    List<Filter> filters = new ArrayList<>();
    first.filters().forEach(one -> (writer.isWildcardRule(one) ? wild : filters).add(one));
    if (wild.size() <= RuleSetWriter.MOST_WILDCARD_RULES) {
      return new WildcardQuota(first, false);
    }
    Compaction.Result second = again.compact(wild);
    filters.addAll(second.filters());
    List<String> despiteHint =
        Stream.concat(first.widenedDespiteHint().stream(), second.widenedDespiteHint().stream())
            .distinct()
            .toList();
    return new WildcardQuota(
        new Compaction.Result(filters, first.widened(), despiteHint), second.widened());
  }

  List<String> warnings() {
    return costsPrecision
        ? List.of(
            "canopy: warning: a bus takes %s rules with wildcards, so those were merged imperfectly and let unwanted events through"
                .formatted(RuleSetWriter.MOST_WILDCARD_RULES))
        : List.of();
  }
}
