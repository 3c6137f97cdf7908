package io.canopy.cli.browse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.FilterIndex;
import io.canopy.routing.Merger;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How many events of a sample each filter matches, and how many false positives each merger has.
 */
final class SampleCounts {
  /** Each filter needs a bit for each event, so events are counted in batches of this size. */
  private static final int EVENTS_AT_ONCE = 4096;

  private static final BitSet NO_EVENTS = new BitSet();

  private final Multiset<Filter> matches = HashMultiset.create();
  private final Multiset<Merger> falsePositives = HashMultiset.create();

  SampleCounts(List<Notification> sample, Collection<Filter> filters, List<Merger> mergers) {
    if (sample.isEmpty()) {
      return;
    }
    Set<Filter> all = new HashSet<>(filters);
    for (Merger merger : mergers) {
      all.add(merger.filter());
      Iterables.addAll(all, partsOf(merger));
    }
    FilterIndex<Filter> index = FilterIndex.create();
    all.forEach(filter -> index.put(filter, filter));
    for (List<Notification> events : Lists.partition(sample, EVENTS_AT_ONCE)) {
      Map<Filter, BitSet> hits = hits(index, events);
      hits.forEach((filter, matched) -> matches.add(filter, matched.cardinality()));
      for (Merger merger : mergers) {
        BitSet unwanted = (BitSet) hits.getOrDefault(merger.filter(), NO_EVENTS).clone();
        partsOf(merger).forEach(part -> unwanted.andNot(hits.getOrDefault(part, NO_EVENTS)));
        falsePositives.add(merger, unwanted.cardinality());
      }
    }
  }

  private static Iterable<Filter> partsOf(Merger merger) {
    return Iterables.concat(merger.components(), merger.covered());
  }

  private static Map<Filter, BitSet> hits(FilterIndex<Filter> index, List<Notification> events) {
    Map<Filter, BitSet> hits = new HashMap<>();
    for (int i = 0; i < events.size(); i++) {
      for (Filter filter : index.match(events.get(i))) {
        hits.computeIfAbsent(filter, unused -> new BitSet()).set(i);
      }
    }
    return hits;
  }

  int matches(Filter filter) {
    return matches.count(filter);
  }

  /** Returns how many events match a merger, and none of its components and covered filters. */
  int falsePositives(Merger merger) {
    return falsePositives.count(merger);
  }
}
