package io.canopy.routing.bus.dispatch;

import io.canopy.filter.set.Line;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code List}, a {@code Set}, a {@code Collection} or an array. */
record ListShape(Class<?> type, Shape element) implements Shape {
  @Override
  public Object toPlain(Object java, int depth) {
    Stream<?> elements =
        java instanceof Collection<?> collection
            ? collection.stream()
            : IntStream.range(0, Array.getLength(java)).mapToObj(i -> Array.get(java, i));
    return elements.map(each -> element.write(each, depth + 1)).toList();
  }

  /** To a notification a list of one is its element, and an empty list is missing. */
  @Override
  public Object fromPlain(Object plain) {
    List<?> elements =
        (plain instanceof List<?> list ? list : List.of(plain))
            .stream().map(element::read).toList();
    if (!type.isArray()) {
      return type == Set.class
          ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
          : elements;
    }
    Object array = Array.newInstance(type.getComponentType(), elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Array.set(array, i, elements.get(i));
    }
    return array;
  }

  @Override
  public @Nullable Object absent(boolean stated) {
    return stated ? null : fromPlain(List.of());
  }

  @Override
  public @Nullable String objection(String name, Line line, @Nullable Object sought) {
    return element.objection(name, line, sought);
  }
}
