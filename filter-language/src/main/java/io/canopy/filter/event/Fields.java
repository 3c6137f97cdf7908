package io.canopy.filter.event;

import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object in an event. Its keys may hold dots. */
public interface Fields extends Function<String, @Nullable Object> {
  /**
   * Returns what is under exactly this key: a value, other {@code Fields}, a {@link ValueList},
   * {@link Scattered} values, or null. A list is the same instance at every call, because a search
   * tells lists apart by identity.
   */
  @Override
  @Nullable Object apply(String key);

  /** Returns all keys, or null if they cannot be listed. */
  @Nullable Collection<String> keys();

  /** Tells whether names that its keys do not spell may have values, as short names in XML do. */
  default boolean hasAliases() {
    return false;
  }

  /** Returns this with a value of no type in place of each {@link UnreadableValue}. */
  default Fields lenient() {
    return this;
  }
}
