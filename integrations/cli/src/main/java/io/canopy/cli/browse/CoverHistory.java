package io.canopy.cli.browse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.Merger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Records, for each filter that a neighbour is owed and does not hear of, one that covers it and of
 * which the neighbour does hear. That one is sent or is part of a merger, so the page can follow
 * any filter to what the neighbour holds. It changes far more seldom than the merger does.
 */
final class CoverHistory {
  /** A filter, and one that covers it. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Cover(int filter, int by) {}

  private final Catalogue catalogue;
  private final Differences<Cover> differences = new Differences<>();
  private final FilterIndex<Filter> index = FilterIndex.create();
  private Set<Filter> heard = Set.of();
  private Map<Filter, Filter> covers = Map.of();

  CoverHistory(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  Differences.Difference<Cover> next(
      Stream<Conjunction> owed, Set<Filter> held, List<Merger> mergers) {
    Set<Filter> now = new LinkedHashSet<>(held);
    mergers.forEach(merger -> now.remove(merger.filter()));
    mergers.forEach(
        merger -> Iterables.concat(merger.components(), merger.covered()).forEach(now::add));
    Sets.difference(heard, now).forEach(index::remove);
    Sets.difference(now, heard).forEach(filter -> index.put(filter, filter));
    heard = now;

    Map<Filter, Filter> before = covers;
    covers = new LinkedHashMap<>();
    owed.filter(filter -> !now.contains(filter))
        .forEach(
            filter ->
                Optional.ofNullable(before.get(filter))
                    .filter(now::contains)
                    .or(() -> index.anyCovering(filter, any -> true))
                    .ifPresent(by -> covers.put(filter, by)));
    Map<Integer, Cover> rows = new LinkedHashMap<>();
    covers.forEach(
        (filter, by) -> {
          Cover row = new Cover(catalogue.numberOf(filter), catalogue.numberOf(by));
          rows.put(row.filter(), row);
        });
    return differences.next(rows);
  }
}
