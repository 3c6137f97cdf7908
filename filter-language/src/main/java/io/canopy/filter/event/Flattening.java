package io.canopy.filter.event;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes an event as plain maps and lists, with the names of nested objects joined by dots. */
public final class Flattening {
  private Flattening() {}

  /** Returns the fields by dotted name. A list holds values, such maps, and lists. */
  public static Map<String, Object> of(Fields object) {
    Map<String, List<Object>> found = new LinkedHashMap<>();
    collect("", object, found);
    Map<String, Object> flat = new LinkedHashMap<>();
    found.forEach((name, all) -> flat.put(name, all.size() == 1 ? all.get(0) : all));
    return flat;
  }

  /** Returns the dotted names that have a value in some flat tuple. */
  public static Set<String> names(Fields object) {
    Set<String> names = new LinkedHashSet<>();
    keys(object).forEach(key -> collectNames(key, object.apply(key), names));
    return names;
  }

  private static void collectNames(String name, @Nullable Object content, Set<String> names) {
    if (content instanceof Fields object) {
      for (String key : keys(object)) {
        collectNames(name + "." + key, object.apply(key), names);
      }
    } else if (content instanceof ValueList list) {
      for (Object element : list.elements()) {
        collectNames(name, element, names);
      }
    } else if (content != null) {
      names.add(name);
    }
  }

  private static void collect(String prefix, Fields object, Map<String, List<Object>> found) {
    for (String key : keys(object)) {
      Object content = object.apply(key);
      if (content instanceof Fields inner) {
        collect(prefix + key + ".", inner, found);
      } else if (content != null) {
        found.computeIfAbsent(prefix + key, name -> new ArrayList<>()).add(plain(content));
      }
    }
  }

  private static Object plain(Object content) {
    if (content instanceof ValueList list) {
      List<Object> elements = new ArrayList<>();
      for (Object element : list.elements()) {
        elements.add(plain(element));
      }
      return elements;
    } else if (content instanceof Scattered) {
      List<Object> values = Name.values(content, null);
      return values.size() == 1 ? values.get(0) : values;
    }
    return content instanceof Fields object ? of(object) : content;
  }

  private static Collection<String> keys(Fields object) {
    return Objects.requireNonNullElse(object.keys(), List.of());
  }
}
