package io.canopy.routing.index.posting;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lists by their keys. Those whose keys are cuts are kept in order. */
final class Shelf {
  private final Map<Object, Posting> hashed = new HashMap<>();
  private final NavigableMap<Cut, Posting> ordered;

  Shelf(Line line) {
    ordered = new TreeMap<>((a, b) -> Cut.compare(line, a, b));
  }

  void add(Object key, Posting.Posted entry) {
    Posting list = get(key);
    if (list == null) {
      list = key instanceof Cut cut ? newList(ordered, cut) : newList(hashed, key);
    }
    list.add(entry);
  }

  private static <K> Posting newList(Map<K, Posting> lists, K key) {
    Posting list = new Posting(() -> lists.remove(key));
    lists.put(key, list);
    return list;
  }

  private @Nullable Posting get(Object key) {
    return key instanceof Cut ? ordered.get(key) : hashed.get(key);
  }

  int sizeUnder(Object key) {
    Posting list = get(key);
    return list == null ? 0 : list.size();
  }

  /** Returns the one of some keys whose list is shortest, or none of none. */
  List<Object> rarest(Iterable<?> keys) {
    Object rarest = null;
    int least = Integer.MAX_VALUE;
    for (Iterator<?> each = keys.iterator(); least > 0 && each.hasNext(); ) {
      Object key = each.next();
      int size = sizeUnder(key);
      rarest = size < least ? key : rarest;
      least = Math.min(size, least);
    }
    return rarest == null ? List.of() : List.of(rarest);
  }

  List<Posting> under(List<?> keys) {
    List<Posting> found = new ArrayList<>(keys.size());
    for (Object key : keys) {
      Optional.ofNullable(hashed.get(key)).ifPresent(found::add);
    }
    return found;
  }

  Collection<Posting> within(Interval interval) {
    return ordered.subMap(interval.lower(), interval.upper()).values();
  }
}
