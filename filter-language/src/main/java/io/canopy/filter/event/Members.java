package io.canopy.filter.event;

import io.canopy.filter.value.Null;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An object of the caller's, such as a record, whose values are fetched only when they are read.
 *
 * @param values gives what is under one of the keys: any Java object that {@link JavaValues} knows,
 *     which for a missing one is an empty {@code Optional}
 */
public record Members(Set<String> keys, Function<String, @Nullable Object> values) {
  /** Returns what is under any key: null if there is no such key, and else never. */
  @Nullable Object get(String key) {
    return keys.contains(key) ? Objects.requireNonNullElse(values.apply(key), Null.VALUE) : null;
  }
}
