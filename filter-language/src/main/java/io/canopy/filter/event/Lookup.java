package io.canopy.filter.event;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An event whose fields come from the caller's function, when they are asked for. */
public final class Lookup implements Fields {
  private final Function<String, ? extends @Nullable Object> function;
  private final int maxDepth;

  /** Lists and objects are copied once, which keeps their identity stable. */
  private final Map<String, Object> copied = new ConcurrentHashMap<>();

  private final boolean lenient;

  public Lookup(Function<String, ? extends @Nullable Object> function, int maxDepth) {
    this(function, maxDepth, false);
  }

  private Lookup(
      Function<String, ? extends @Nullable Object> function, int maxDepth, boolean lenient) {
    this.function = function;
    this.maxDepth = maxDepth;
    this.lenient = lenient;
  }

  /** Returns this event with a value of no type for each one that cannot be read. */
  public Lookup lenient() {
    return new Lookup(function, maxDepth, true);
  }

  @Override
  public @Nullable Object apply(String key) {
    Object java = function.apply(key);
    if (java == null) {
      return null;
    }
    Object value = JavaValues.scalar(java);
    return value != null ? value : copy(key, java);
  }

  private @Nullable Object copy(String key, Object java) {
    return copied.computeIfAbsent(
        key, unused -> new JavaValues(maxDepth, lenient).field(key, java));
  }

  @Override
  public @Nullable Collection<String> keys() {
    return null;
  }
}
