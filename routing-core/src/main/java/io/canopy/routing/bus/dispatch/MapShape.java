package io.canopy.routing.bus.dispatch;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.set.Line;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@code Map} by name, which is a nested object with any keys. */
record MapShape(Shape value) implements Shape {
  @Override
  public Object toPlain(Object java, int depth) {
    return convert(java, each -> value.write(each, depth + 1));
  }

  @Override
  public Object fromPlain(Object plain) {
    checkArgument(plain instanceof Map, "the value is no Map");
    return convert(plain, value::read);
  }

  private static Map<String, ?> convert(Object map, UnaryOperator<@Nullable Object> conversion) {
    Map<String, @Nullable Object> converted = new LinkedHashMap<>();
    ((Map<?, ?>) map)
        .forEach(
            (key, each) -> {
              checkArgument(key != null, "a Map in an event has the key null");
              converted.put((String) key, conversion.apply(each));
            });
    return Collections.unmodifiableMap(converted);
  }

  /** A key may hold dots, so it may end at any dot of the name, or be all of it. */
  @Override
  public @Nullable String objection(String name, Line line, @Nullable Object sought) {
    if (name.isEmpty()) {
      return "is a Map; name one of its keys after a dot";
    }
    String objection = value.objection("", line, sought);
    int dot = name.length();
    while (objection != null && (dot = name.lastIndexOf('.', dot - 1)) >= 0) {
      objection = value.objection(name.substring(dot + 1), line, sought);
    }
    return objection;
  }
}
