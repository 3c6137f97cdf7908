package io.canopy.routing.bus.dispatch;

import io.canopy.filter.set.Line;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An {@code Optional}, which is its content, or missing. */
record OptionalShape(Shape content) implements Shape {
  @Override
  public Object toPlain(Object java, int depth) {
    Optional<?> optional = (Optional<?>) java;
    return optional.isEmpty() ? optional : content.toPlain(optional.get(), depth);
  }

  @Override
  public Object fromPlain(Object plain) {
    return Optional.of(content.fromPlain(plain));
  }

  @Override
  public Object absent(boolean stated) {
    return Optional.empty();
  }

  @Override
  public @Nullable String objection(String name, Line line, @Nullable Object sought) {
    return content.objection(name, line, sought);
  }
}
