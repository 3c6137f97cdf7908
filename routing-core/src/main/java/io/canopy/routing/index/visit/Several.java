package io.canopy.routing.index.visit;

import io.canopy.routing.index.clue.Keys;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * All the values of a column in an event with lists. A filter is tried on each <i>flat tuple</i> of
 * such an event, which takes one element from each list.
 */
public final class Several {
  /** Stands for a calculation on lists, which may come to anything. It has no keys. */
  static final Several UNKNOWN = new Several();

  /** So many places are searched faster than they are hashed. */
  private static final int FEW = 8;

  private List<Object> places = new ArrayList<>();

  /** The places again, once they are more than a few. */
  private @Nullable Set<Object> hashed;

  private final LongArrayList orderKeys = new LongArrayList();
  private LongArrayList identityKeys = new LongArrayList();

  /** Returns the values, each once. The caller must not change them. */
  public List<Object> places() {
    return places;
  }

  public boolean has(Object place) {
    return hashed == null ? places.contains(place) : hashed.contains(place);
  }

  /** Takes a value with its keys. One that the column's line cannot read has no place. */
  void add(@Nullable Object place, long order, long identity) {
    if (place != null) {
      if (hashed == null ? places.contains(place) : !hashed.add(place)) {
        return;
      }
      places.add(place);
      hashed = hashed == null && places.size() > FEW ? new HashSet<>(places) : hashed;
    }
    orderKeys.add(order);
    identityKeys.add(identity);
  }

  /** Follows the last value. */
  void close() {
    add(null, Keys.MISSING, Keys.MISSING); // Some tuple may lack the attribute.
    orderKeys.sort(null);
    identityKeys.sort(null);
  }

  void clear() {
    places.clear();
    hashed = null;
    orderKeys.clear();
    identityKeys.clear();
  }

  /** Tells whether one of the keys of a kind may lie in a range. */
  boolean hasKeyIn(boolean identity, long low, long high) {
    LongArrayList keys = identity ? identityKeys : orderKeys;
    int found = Arrays.binarySearch(keys.elements(), 0, keys.size(), low);
    int first = found >= 0 ? found : -found - 1;
    return keys.isEmpty() || (first < keys.size() && keys.getLong(first) <= high);
  }

  /** Returns a view of this with other order keys for its places. */
  Several rekeyed(ToLongFunction<Object> keyOf) {
    Several view = new Several();
    view.places = places;
    view.hashed = hashed;
    view.identityKeys = identityKeys;
    view.orderKeys.addAll(orderKeys);
    view.orderKeys.removeIf((long key) -> key >= Keys.FIRST);
    places.forEach(place -> view.orderKeys.add(keyOf.applyAsLong(place)));
    view.orderKeys.sort(null);
    return view;
  }
}
