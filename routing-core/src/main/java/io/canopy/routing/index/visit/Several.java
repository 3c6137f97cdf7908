package io.canopy.routing.index.visit;

import io.canopy.routing.index.clue.Keys;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * All the values of a column in an event with lists. A filter is tried on each <i>flat tuple</i> of
 * such an event, which takes one element from each list.
 *
 * @param places the values, each once
 * @param orderKeys sorted, and with {@link Keys#MISSING}, since some tuple may lack the attribute
 * @param identityKeys likewise
 */
public record Several(Set<Object> places, LongArrayList orderKeys, LongArrayList identityKeys) {
  /** Stands for a calculation on lists, which may come to anything. */
  static final Several UNKNOWN = new Several(Set.of(), LongArrayList.of(), LongArrayList.of());

  /** Tells whether one of the keys of a kind may lie in a range. */
  boolean hasKeyIn(boolean identity, long low, long high) {
    LongArrayList keys = identity ? identityKeys : orderKeys;
    int found = Arrays.binarySearch(keys.elements(), 0, keys.size(), low);
    int first = found >= 0 ? found : -found - 1;
    return keys.isEmpty() || (first < keys.size() && keys.getLong(first) <= high);
  }

  /** Returns this with other order keys for its places. */
  Several rekeyed(ToLongFunction<Object> keyOf) {
    LongArrayList keys = new LongArrayList(orderKeys);
    keys.removeIf((long key) -> key >= Keys.FIRST);
    places.forEach(place -> keys.add(keyOf.applyAsLong(place)));
    keys.sort(null);
    return new Several(places, keys, identityKeys);
  }
}
