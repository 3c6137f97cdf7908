package io.canopy.filter.logic;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.ValueList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A flat tuple in the making: the elements picked so far from the lists of an event. */
final class Picks {
  private final Fields event;
  private final Map<Object, Object> picked = new HashMap<>();

  /**
   * A pick that is still to be made.
   *
   * @param key a {@link ValueList}, or a {@link Name} that the event spells in several ways
   */
  record Choice(Object key, List<Object> options) {}

  /** A list with no pick yet, and the rest of a name that leads from its elements to values. */
  record Source(ValueList list, @Nullable Name rest) {}

  Picks(Fields event) {
    this.event = event;
  }

  void pick(Choice choice, Object option) {
    picked.put(choice.key, option);
  }

  void undo(Choice choice) {
    picked.remove(choice.key);
  }

  /**
   * Returns the value of a name. It is void if the name depends on choices, which join {@code
   * open}.
   */
  @Nullable Object read(Name name, Map<Object, Choice> open) {
    if (picked.containsKey(name)) {
      return picked.get(name);
    }
    Reading reading = new Reading(open);
    name.find(event, reading);
    if (reading.values.size() > 1 && reading.sources.isEmpty()) {
      open.put(name, new Choice(name, reading.values));
    }
    return reading.values.isEmpty() ? null : reading.values.get(0);
  }

  /** Returns the open list that all values of a name come from, or null if there is no such one. */
  @Nullable Source soleSource(Name name) {
    Reading reading = new Reading(new HashMap<>());
    name.find(event, reading);
    return reading.values.isEmpty() && reading.sources.size() == 1 ? reading.sources.get(0) : null;
  }

  private final class Reading implements Name.Finder {
    final List<Source> sources = new ArrayList<>(0);
    final List<Object> values = new ArrayList<>(1);
    final Map<Object, Choice> open;

    Reading(Map<Object, Choice> open) {
      this.open = open;
    }

    @Override
    public void value(Object value) {
      values.add(value);
    }

    @Override
    public void list(ValueList list, @Nullable Name rest) {
      Object element = picked.get(list);
      if (element == null) {
        sources.add(new Source(list, rest));
        open.put(list, new Choice(list, list.elements()));
      } else {
        Name.descend(element, rest, this);
      }
    }
  }
}
