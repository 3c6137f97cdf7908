package io.canopy.cli.inspect;

import static java.util.Comparator.comparingLong;

import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.format.Problem;
import io.canopy.routing.FilterIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the filters that are invalid or needless, each once. Equal filters enter the index as one,
 * and a search stops at the first cover, so neither many copies nor a long chain is quadratic.
 */
final class Review {
  private final Map<Filter, Entry> distinct = new LinkedHashMap<>();
  private final List<Finding> findings = new ArrayList<>();
  private long size;

  private record Entry(long line, String name, Filter filter) {}

  void addInvalid(String name, Problem problem) {
    size++;
    findings.add(new Finding(name, Finding.Kind.INVALID, null, problem));
  }

  void add(long line, NamedFilter named) {
    size++;
    Entry entry = new Entry(line, named.name(), named.filter());
    if (entry.filter().conjunctions().isEmpty()) {
      Problem problem = new Problem(line, 0, entry.name() + " can never match", "");
      findings.add(new Finding(entry.name(), Finding.Kind.UNSATISFIABLE, null, problem));
      return;
    }
    Entry first = distinct.putIfAbsent(entry.filter(), entry);
    if (first != null) {
      findings.add(duplicate(entry, first));
    }
  }

  /** Returns how many filters were added, valid or not. */
  long size() {
    return size;
  }

  /** Returns the findings in file order. Deleting all the needless filters loses no event. */
  List<Finding> findings() {
    FilterIndex<Entry> index = FilterIndex.create();
    distinct.forEach((filter, entry) -> index.put(entry, filter));
    List<Finding> all = new ArrayList<>(findings);
    for (Entry entry : distinct.values()) {
      index
          .anyCovering(
              entry.filter(), other -> other.line() < entry.line() || !covers(entry, other))
          .map(other -> covers(entry, other) ? duplicate(entry, other) : covered(entry, other))
          .ifPresent(all::add);
    }
    all.sort(comparingLong(finding -> finding.problem().line()));
    return all;
  }

  private static boolean covers(Entry wide, Entry narrow) {
    return wide.line() == narrow.line() || wide.filter().covers(narrow.filter());
  }

  private static Finding duplicate(Entry entry, Entry by) {
    return needless(entry, Finding.Kind.DUPLICATE, "matches the same events as", by);
  }

  private static Finding covered(Entry entry, Entry by) {
    return needless(entry, Finding.Kind.COVERED, "matches only events that also match", by);
  }

  private static Finding needless(Entry entry, Finding.Kind kind, String relation, Entry by) {
    String reason = entry.name() + " " + relation + " " + by.name() + " (line " + by.line() + ")";
    return new Finding(entry.name(), kind, by.name(), new Problem(entry.line(), 0, reason, ""));
  }
}
