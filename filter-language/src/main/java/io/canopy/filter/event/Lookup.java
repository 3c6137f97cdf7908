package io.canopy.filter.event;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object of an event whose fields are fetched from the caller's when they are asked for. */
public final class Lookup implements Fields {
  private final Function<String, ? extends @Nullable Object> function;
  private final @Nullable Collection<String> keys;
  private final JavaValues values;

  /** Lists and objects are converted once, which keeps their identity stable. */
  private final Map<String, Object> converted = new ConcurrentHashMap<>();

  Lookup(
      Function<String, ? extends @Nullable Object> function,
      @Nullable Collection<String> keys,
      JavaValues values) {
    this.function = function;
    this.keys = keys;
    this.values = values;
  }

  /** Returns the event of a function, which gives null for what is missing. */
  public static Fields of(Function<String, ? extends @Nullable Object> function, int maxDepth) {
    return new Lookup(function, null, JavaValues.viewing(maxDepth));
  }

  @Override
  public Fields lenient() {
    return new Lookup(function, keys, values.lenient());
  }

  @Override
  public @Nullable Object apply(String key) {
    Object java = function.apply(key);
    if (java == null) {
      return null;
    }
    Object value = JavaValues.scalar(java);
    return value != null
        ? value
        : converted.computeIfAbsent(key, unused -> values.field(key, java));
  }

  @Override
  public @Nullable Collection<String> keys() {
    return keys;
  }
}
