package io.canopy.cli.compact;

import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Names each compacted filter after the first given one that is it, or has it as a conjunction.
 * Several from one filter are {@code name.1}, {@code name.2} and so on, less any names that other
 * filters have. Mergers are numbered likewise.
 */
final class CoverNames {
  private static final String MERGER_STEM = "merged";

  private final Set<String> taken = new HashSet<>();
  private final List<NamedFilter> named = new ArrayList<>();

  private CoverNames() {}

  /** Names filters, around others that are printed with them and have their names already. */
  static List<NamedFilter> name(
      Collection<Filter> compacted, List<NamedFilter> given, List<NamedFilter> others) {
    Set<String> reserved = new HashSet<>();
    others.forEach(filter -> reserved.add(filter.name()));
    CoverNames names = new CoverNames();
    names.taken.addAll(reserved);
    given.forEach(filter -> names.taken.add(filter.name()));
    Set<Filter> unnamed = new LinkedHashSet<>(compacted);
    for (NamedFilter filter : given) {
      List<Filter> own = takeOwn(filter.filter(), unnamed);
      if (own.size() == 1 && !reserved.contains(filter.name())) {
        names.named.add(new NamedFilter(filter.name(), own.get(0)));
      } else {
        names.number(filter.name(), own);
      }
    }
    names.number(MERGER_STEM, unnamed);
    return names.named;
  }

  private static List<Filter> takeOwn(Filter given, Set<Filter> unnamed) {
    if (unnamed.remove(given)) {
      return List.of(given);
    }
    List<Filter> own = new ArrayList<>();
    for (Filter conjunction : given.conjunctions()) {
      if (unnamed.remove(conjunction)) {
        own.add(conjunction);
      }
    }
    return own;
  }

  private void number(String stem, Iterable<Filter> filters) {
    int suffix = 0;
    for (Filter filter : filters) {
      do {
        suffix++;
      } while (!taken.add(stem + "." + suffix));
      named.add(new NamedFilter(stem + "." + suffix, filter));
    }
  }
}
