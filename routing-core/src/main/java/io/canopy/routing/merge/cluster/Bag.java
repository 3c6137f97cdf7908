package io.canopy.routing.merge.cluster;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A set by identity from which an element can be drawn at random. */
final class Bag<T> {
  private final ObjectArrayList<T> elements = new ObjectArrayList<>();
  private final Object2IntOpenHashMap<T> indexes = new Object2IntOpenHashMap<>(2);

  void set(T element, boolean present) {
    if (present && !indexes.containsKey(element)) {
      indexes.put(element, elements.size());
      elements.add(element);
    } else if (!present && indexes.containsKey(element)) {
      int index = indexes.removeInt(element);
      T last = elements.pop();
      if (index < elements.size()) {
        elements.set(index, last);
        indexes.put(last, index);
      }
      elements.trim(4 * elements.size());
    }
  }

  /** Returns a view of the elements, in an order that is the same in every run. */
  List<T> elements() {
    return elements;
  }

  int size() {
    return elements.size();
  }

  T draw(SplittableRandom random) {
    return elements.get(random.nextInt(elements.size()));
  }
}
