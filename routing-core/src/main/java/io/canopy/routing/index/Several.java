package io.canopy.routing.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Set;

/**
 * All the values of a column in an event with lists. A filter is tried on each <i>flat tuple</i> of
 * such an event, which takes one element from each list.
 *
 * @param places the values, each once
 * @param orderKeys sorted, and with {@link Keys#MISSING}, since some tuple may lack the attribute
 * @param identityKeys likewise
 */
record Several(Set<Object> places, LongArrayList orderKeys, LongArrayList identityKeys) {
  /** Tells whether one of the keys of a kind lies in a range. */
  boolean hasKeyIn(boolean identity, long low, long high) {
    LongArrayList keys = identity ? identityKeys : orderKeys;
    int found = Arrays.binarySearch(keys.elements(), 0, keys.size(), low);
    int first = found >= 0 ? found : -found - 1;
    return first < keys.size() && keys.getLong(first) <= high;
  }
}
