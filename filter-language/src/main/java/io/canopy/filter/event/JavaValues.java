package io.canopy.filter.event;

import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Untyped;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns a caller's Java objects into the contents of an event. */
public final class JavaValues {
  private final int maxDepth;

  /** The keys from the top of the event to the object at hand, to name it in an error. */
  private final Deque<String> path = new ArrayDeque<>();

  private final boolean lenient;

  public JavaValues(int maxDepth) {
    this(maxDepth, false);
  }

  /** If it is lenient, what it would refuse becomes a value of no type. */
  JavaValues(int maxDepth, boolean lenient) {
    this.maxDepth = maxDepth;
    this.lenient = lenient;
  }

  /** Copies a whole event. */
  public Fields event(Map<?, ?> map) {
    return object(map, 1);
  }

  /** Copies the content of one field of an event; null if it comes to nothing. */
  public @Nullable Object field(String key, @Nullable Object java) {
    return field(key, java, 1);
  }

  /** Returns the value that a Java object stands for, or null if it is no single value. */
  public static @Nullable Object scalar(Object java) {
    if (java instanceof String || java instanceof Long || java instanceof Boolean) {
      return java;
    } else if (java instanceof Double number) {
      return Math.rint(number) == number ? Numbers.of(number) : number;
    } else if (java instanceof Integer || java instanceof Short || java instanceof Byte) {
      return ((Number) java).longValue();
    } else if (java instanceof Float) {
      return Numbers.of(Double.parseDouble(java.toString()));
    } else if (java instanceof BigDecimal number) {
      return Numbers.of(number);
    } else if (java instanceof BigInteger number) {
      return Numbers.of(number);
    } else if (java instanceof Untyped) {
      return java;
    } else if (java instanceof Enum<?> constant) {
      return constant.name();
    }
    boolean isItsString =
        java instanceof CharSequence
            || java instanceof Character
            || java instanceof UUID
            || java instanceof Instant
            || java instanceof LocalDate
            || java instanceof LocalDateTime
            || java instanceof OffsetDateTime;
    return isItsString ? java.toString() : null;
  }

  private Fields object(Map<?, ?> map, int depth) {
    FieldMap fields = new FieldMap();
    map.forEach(
        (key, java) -> {
          if (!(key instanceof String name)) {
            throw refusal("has the key " + key + ", which is not a string");
          }
          fields.add(name, field(name, java, depth));
        });
    return fields;
  }

  private @Nullable Object field(String key, @Nullable Object java, int depth) {
    path.addLast(key);
    try {
      return element(java, depth);
    } finally {
      path.removeLast();
    }
  }

  private @Nullable Object element(@Nullable Object java, int depth) {
    try {
      return content(java, depth);
    } catch (UnreadableValue unreadable) {
      if (lenient) {
        return Typeless.VALUE;
      }
      throw unreadable;
    }
  }

  private @Nullable Object content(@Nullable Object java, int depth) {
    Object value = java == null ? Null.VALUE : scalar(java);
    if (java == null || value != null) {
      return value;
    }
    if (java instanceof Optional<?> optional) {
      return optional.isEmpty() ? null : content(optional.get(), depth);
    }
    if (depth >= maxDepth) {
      throw new UnreadableValue(
          "'%s' is nested past the limit of %d levels".formatted(path.getFirst(), maxDepth));
    }
    if (java instanceof Map<?, ?> map) {
      return object(map, depth + 1);
    }
    List<@Nullable Object> elements = new ArrayList<>();
    if (java instanceof Collection<?> collection) {
      for (Object element : collection) {
        elements.add(element(element, depth + 1));
      }
    } else if (java.getClass().isArray() && !(java instanceof byte[] || java instanceof char[])) {
      for (int i = 0; i < Array.getLength(java); i++) {
        elements.add(element(Array.get(java, i), depth + 1));
      }
    } else {
      throw refusal("is a " + java.getClass().getTypeName() + ", which has no meaning in an event");
    }
    return ValueList.of(elements);
  }

  private IllegalArgumentException refusal(String cause) {
    String place = path.isEmpty() ? "the event" : "'" + String.join(".", path) + "'";
    return new UnreadableValue(place + " " + cause);
  }

  /** Is there and is not null, but equals nothing and lies in no range. */
  private enum Typeless {
    VALUE
  }
}
