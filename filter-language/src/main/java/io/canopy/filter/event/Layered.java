package io.canopy.filter.event;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An event, or an object in it, with another laid over it. A name that the upper event has is
 * hidden in the lower one, however each divides it into keys. Neither is copied.
 */
public final class Layered implements Fields {
  private final Fields upperEvent;

  /** The dotted name of this object and a dot, or nothing for the whole event. */
  private final String prefix;

  private final @Nullable Fields upper;
  private final Fields lower;

  /** A list must be the same at every call, and so must the object that holds one. */
  private final Map<String, Object> made = new ConcurrentHashMap<>();

  public Layered(Fields upper, Fields lower) {
    this(upper, "", upper, lower);
  }

  private Layered(Fields upperEvent, String prefix, @Nullable Fields upper, Fields lower) {
    this.upperEvent = upperEvent;
    this.prefix = prefix;
    this.upper = upper;
    this.lower = lower;
  }

  @Override
  public @Nullable Object apply(String key) {
    Object above = upper == null ? null : upper.apply(key);
    Object below = above == null || above instanceof Fields ? lower.apply(key) : null;
    if (below instanceof Fields object) {
      return made.computeIfAbsent(
          key, unused -> new Layered(upperEvent, prefix + key + ".", (Fields) above, object));
    } else if (above != null || below == null || isHidden(key)) {
      return above;
    }
    return below instanceof ValueList
        ? made.computeIfAbsent(key, unused -> inList(below, key))
        : below;
  }

  private boolean isHidden(String key) {
    return (!prefix.isEmpty() || key.indexOf('.') >= 0)
        && !Name.of(prefix + key).values(upperEvent).isEmpty();
  }

  private @Nullable Object inList(Object content, String key) {
    if (content instanceof ValueList list) {
      return ValueList.of(list.elements().stream().map(element -> inList(element, key)).toList());
    }
    return content instanceof Fields object
        ? new Layered(upperEvent, prefix + key + ".", null, object)
        : content;
  }

  @Override
  public @Nullable Collection<String> keys() {
    Collection<String> above = upper == null ? List.of() : upper.keys();
    Collection<String> below = lower.keys();
    return above == null || below == null
        ? null
        : ImmutableSet.copyOf(Iterables.concat(below, above));
  }

  @Override
  public boolean hasAliases() {
    return upperEvent.hasAliases() || lower.hasAliases();
  }

  @Override
  public Fields lenient() {
    return new Layered(
        upperEvent.lenient(), prefix, upper == null ? null : upper.lenient(), lower.lenient());
  }
}
