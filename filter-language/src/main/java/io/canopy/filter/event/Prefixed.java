package io.canopy.filter.event;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event whose one field is another event. */
public record Prefixed(String prefix, Fields inner) implements Fields {
  @Override
  public @Nullable Object apply(String key) {
    return key.equals(prefix) ? inner : null;
  }

  @Override
  public @Nullable Collection<String> keys() {
    return inner.keys() == null ? null : List.of(prefix);
  }

  @Override
  public boolean hasAliases() {
    return inner.hasAliases();
  }

  @Override
  public Fields lenient() {
    return new Prefixed(prefix, inner.lenient());
  }
}
