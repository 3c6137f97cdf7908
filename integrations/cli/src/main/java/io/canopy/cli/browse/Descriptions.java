package io.canopy.cli.browse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.canopy.cli.browse.Plane.Box;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.Merger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a page says of the things in its catalogue, which is the same at every step. */
final class Descriptions {
  /** The most filters listed as covering one, or as covered by it. */
  private static final int MOST_RELATIVES = 30;

  /**
   * A line of the filter file.
   *
   * @param position its place among all the lines, from 0
   * @param text null if it is that of its only conjunction
   * @param written as the file has it, or null if that is how it prints
   * @param conjunctions those that the page has
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SubscriptionEntry(
      int position,
      String name,
      String from,
      @Nullable String text,
      @Nullable String written,
      List<Integer> conjunctions,
      int matches) {
    Stream<String> texts() {
      return Stream.of(name, text, written).filter(Objects::nonNull);
    }
  }

  /**
   * A conjunction of the file, or a merger.
   *
   * @param above the file's conjunctions that cover it, among those that the page has
   * @param below those that it covers
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record FilterEntry(
      String text,
      int matches,
      Listing<Integer> above,
      Listing<Integer> below,
      @Nullable Box box) {}

  /** One way in which a filter came about as a merger. */
  record MergerEntry(
      int filter,
      Listing<Integer> components,
      Listing<Integer> covered,
      boolean perfect,
      int falsePositives) {}

  private final List<NamedFilter> lines;
  private final List<String> written;
  private final Catalogue catalogue;
  private final Detail detail;
  private final SortedSet<Integer> positions = new TreeSet<>();

  /** Holds the catalogue's filters that some line asks for, under their numbers. */
  private final FilterIndex<Integer> asked = FilterIndex.create();

  private final SampleCounts counts;

  /** Completes the catalogue with the parts of its mergers, and finds the lines behind it. */
  Descriptions(PageScenario scenario, Catalogue catalogue, Detail detail) {
    this.lines = scenario.filters();
    this.written = scenario.written();
    this.catalogue = catalogue;
    this.detail = detail;
    for (Merger merger : catalogue.mergers()) {
      listing(merger.components());
      listing(merger.covered());
    }
    findLines();
    Set<Filter> counted = new HashSet<>(catalogue.filters());
    positions.forEach(position -> counted.add(lines.get(position).filter()));
    counts = new SampleCounts(scenario.sample(), counted, catalogue.mergers());
  }

  private Listing<Integer> listing(List<Conjunction> filters) {
    return Listing.of(filters, detail.parts(), catalogue::numberOf);
  }

  private void findLines() {
    ListMultimap<Filter, Integer> askers = ArrayListMultimap.create();
    for (int position = 0; position < lines.size(); position++) {
      if (detail.whole()) {
        positions.add(position);
      }
      for (Conjunction conjunction : lines.get(position).filter().conjunctions()) {
        if (detail.whole() || catalogue.has(conjunction)) {
          askers.put(conjunction, position);
          asked.put(catalogue.numberOf(conjunction), conjunction);
        }
      }
    }
    // Lines are added and deleted in file order, so while any line of a filter is in the table, its
    // first or its last line is.
    for (Filter filter : askers.keySet()) {
      positions.add(askers.get(filter).get(0));
      positions.add(Iterables.getLast(askers.get(filter)));
    }
  }

  List<SubscriptionEntry> subscriptions(Timeline timeline) {
    List<SubscriptionEntry> entries = new ArrayList<>();
    for (int position : positions) {
      Filter filter = lines.get(position).filter();
      String printed = filter.toString();
      String typed = written.isEmpty() ? printed : written.get(position).strip();
      entries.add(
          new SubscriptionEntry(
              position,
              detail.cut(lines.get(position).name()),
              detail.cut(timeline.subscriberAt(position).label()),
              filter instanceof Conjunction ? null : detail.cut(printed),
              typed.equals(printed) ? null : detail.cut(typed),
              filter.conjunctions().stream()
                  .filter(catalogue::has)
                  .map(catalogue::numberOf)
                  .toList(),
              counts.matches(filter)));
    }
    return entries;
  }

  List<FilterEntry> filters(@Nullable Plane plane) {
    List<FilterEntry> entries = new ArrayList<>();
    for (Filter filter : catalogue.filters()) {
      entries.add(
          new FilterEntry(
              detail.cut(filter.toString()),
              counts.matches(filter),
              relatives(asked.covering(filter), filter),
              relatives(asked.coveredBy(filter), filter),
              plane == null ? null : plane.boxOf(filter)));
    }
    return entries;
  }

  private Listing<Integer> relatives(List<Integer> found, Filter self) {
    int own = catalogue.numberOf(self);
    return Listing.of(
        found.stream().filter(number -> number != own).toList(),
        Math.min(detail.listed(), MOST_RELATIVES),
        number -> number);
  }

  List<MergerEntry> mergers() {
    return catalogue.mergers().stream()
        .map(
            merger ->
                new MergerEntry(
                    catalogue.numberOf(merger.filter()),
                    listing(merger.components()),
                    listing(merger.covered()),
                    merger.perfect(),
                    counts.falsePositives(merger)))
        .toList();
  }
}
