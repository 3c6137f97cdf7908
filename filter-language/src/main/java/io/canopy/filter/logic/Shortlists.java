package io.canopy.filter.logic;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Sets;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.ValueList;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.logic.Picks.Choice;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the elements of an event's long lists by their values, once for all the formulas that are
 * tried on it. A search then picks only among the elements that meet one of its constraints, so a
 * list with a thousand matches is not read a thousand times. For one event and one thread.
 */
public final class Shortlists {
  /** A list of up to so many elements is read faster than it is looked up. */
  private static final int SHORT = 16;

  private final Map<Order, Sorted> known = new HashMap<>();

  /** A list, the rest of a name that leads from its elements to values, and how those are read. */
  private record Order(ValueList list, @Nullable Name rest, Line line) {}

  private record Placed(Object place, Object element) {}

  private record Sorted(Line line, List<Placed> all) {
    List<List<Placed>> within(ValueSet set) {
      List<List<Placed>> runs = new ArrayList<>();
      for (Interval interval : set.intervals()) {
        runs.add(all.subList(firstPast(interval.lower()), firstPast(interval.upper())));
      }
      return runs;
    }

    private int firstPast(Cut cut) {
      int low = 0;
      int high = all.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (cut.precedes(line, all.get(middle).place)) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    }
  }

  /** Returns the options of a choice, less some that cannot meet all of the parts. */
  Iterable<Object> options(Choice choice, List<Formula> parts, Picks picks) {
    Iterable<Object> fewest = choice.options();
    int least = choice.options().size();
    for (int i = 0; least > SHORT && i < parts.size(); i++) {
      if (parts.get(i) instanceof Constraint on
          && on.values().view() instanceof Line line
          && on.values().acceptsOnlyIntervals()
          && on.values().intervalCount() < least) {
        Picks.Source source = picks.soleSource(on.name());
        if (source != null && source.list().equals(choice.key())) {
          Order order = new Order(source.list(), source.rest(), line);
          List<List<Placed>> runs =
              known.computeIfAbsent(order, Shortlists::sort).within(on.values());
          int count = runs.stream().mapToInt(List::size).sum();
          if (count < least) {
            least = count;
            fewest = elementsOf(runs);
          }
        }
      }
    }
    return fewest;
  }

  /** An element with a list of its own may have several of the values, and is tried once. */
  private static Iterable<Object> elementsOf(List<List<Placed>> runs) {
    Set<Object> tried = Sets.newIdentityHashSet();
    return FluentIterable.concat(runs).transform(Placed::element).filter(tried::add);
  }

  private static Sorted sort(Order order) {
    List<Placed> all = new ArrayList<>();
    for (Object element : order.list.elements()) {
      for (Object value : Name.values(element, order.rest)) {
        Object place = order.line.read(value);
        if (place != null) {
          all.add(new Placed(place, element));
        }
      }
    }
    all.sort((a, b) -> order.line.compare(a.place, b.place));
    return new Sorted(order.line, all);
  }
}
