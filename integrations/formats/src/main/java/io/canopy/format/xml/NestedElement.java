package io.canopy.format.xml;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.Scattered;
import io.canopy.filter.event.ValueList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An XML event, or one of the repeated elements in it, in which those are lists as in JSON. Like
 * any XML event, it answers to each ending of a value's path.
 */
final class NestedElement implements Fields {
  /** The values in no list, by the last word of their paths. */
  private final ListMultimap<String, XmlValues.Value> values = ArrayListMultimap.create(2, 1);

  /** The lists in no other, by the last word of each path that leads into them. */
  private final SetMultimap<String, ValueList> lists = LinkedHashMultimap.create(0, 1);

  private final Set<XmlPath> paths = new LinkedHashSet<>();

  /** Puts an event together as its elements open and close. */
  static final class Builder {
    private final Deque<Open> open = new ArrayDeque<>();
    private NestedElement closed = new NestedElement();

    private record Open(NestedElement own, ListMultimap<String, NestedElement> children) {}

    void enter() {
      open.push(new Open(new NestedElement(), LinkedListMultimap.create(2)));
    }

    void keep(XmlValues.Value value) {
      NestedElement owner = open.element().own;
      owner.values.put(XmlSelection.lastWord(value.path().step()), value);
      owner.paths.add(value.path());
    }

    void leave(XmlPath path) {
      Open element = open.pop();
      closed = element.own;
      element.children.asMap().values().forEach(alike -> closed.adopt(List.copyOf(alike)));
      if (!open.isEmpty()) {
        open.element().children.put(path.step(), closed);
      }
    }

    NestedElement build() {
      return closed;
    }
  }

  private void adopt(List<NestedElement> alike) {
    alike.forEach(child -> paths.addAll(child.paths));
    if (ValueList.of(alike) instanceof ValueList list) {
      for (NestedElement child : alike) {
        child.paths.forEach(path -> lists.put(XmlSelection.lastWord(path.step()), list));
      }
    } else {
      values.putAll(alike.get(0).values);
      lists.putAll(alike.get(0).lists);
    }
  }

  @Override
  public @Nullable Object apply(String key) {
    String word = XmlSelection.lastWord(key);
    List<Object> found = new ArrayList<>(1);
    for (XmlValues.Value value : values.get(word)) {
      if (value.path().endsWith(key)) {
        found.add(value.text());
      }
    }
    List<ValueList> holders = listsWith(key);
    if (holders.isEmpty() && found.size() <= 1) {
      return found.isEmpty() ? null : found.get(0);
    }
    return new Scattered(Name.of(key), found, holders);
  }

  /** Returns the outermost lists in which a name has a value. */
  List<ValueList> listsWith(String name) {
    Set<ValueList> candidates = lists.get(XmlSelection.lastWord(name));
    return candidates.isEmpty()
        ? List.of()
        : candidates.stream().filter(list -> holds(list, name)).toList();
  }

  private static boolean holds(ValueList list, String name) {
    return list.elements().stream()
        .flatMap(element -> ((NestedElement) element).paths.stream())
        .anyMatch(path -> path.endsWith(name));
  }

  @Override
  public boolean hasAliases() {
    return true;
  }

  @Override
  public Collection<String> keys() {
    return paths.stream().map(XmlPath::toString).distinct().toList();
  }
}
